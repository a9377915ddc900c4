"""Announcements, lists and digests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import AMBER, MAX_BUTTONS, MAX_CONTENT, MAX_OPTIONS, SLATE, TEAL, Control, Reply, button, menu
from bot.rules import subjects, tex
from bot.rules.wording import capitalised, counted, joined
from storage.models.matches import Kind
from storage.models.posts import Cause, Notice, Post, PostStyle

MAX_DESCRIPTION, MAX_EMBED_TEXT = 4096, 6000
MOST_WITH_BUTTONS = 3  # authors on a card; more get menus
MOST_ANSWERS = 2 * MAX_OPTIONS  # two menus for each answer


def render(post: Post, *, plain: bool = False) -> Reply:
    pings = " ".join(f"<@&{role}>" for role in post.pings)
    if plain:
        return Reply(content=f"{pings}\n{_plain(post)}".strip())
    reply = _card(post.notices[0]) if post.style is PostStyle.CARD else Reply(_list_embeds(post), _menus(post.notices))
    return replace(reply, content=pings or None)


def fits(post: Post) -> bool:
    return (
        len(_answerable(post.notices)) <= MOST_ANSWERS
        and markdown.size(render(post, plain=True).content or "") <= MAX_CONTENT
        and sum(markdown.size(f"{e.title or ''}{e.description}") for e in _list_embeds(post)) <= MAX_EMBED_TEXT
    )


def thread_name(post: Post, *, plain: bool) -> str:
    notice = post.notices[0]
    if post.style is not PostStyle.CARD:
        return _title(post)
    name = f"arXiv:{notice.paper.id}" if plain else tex.readable(notice.paper.title)
    return (
        markdown.clipped(": ".join(filter(None, ("" if notice.sure else "Possibly", _update(notice), name))), 100)
        or "Paper"
    )


def _update(notice: Notice) -> str:
    """What happened to the paper, unless it is simply new."""
    return {
        Kind.NEW: "",
        Kind.ADDED: "Added as an author",
        Kind.VERSION: f"New version (v{notice.detail})",
        Kind.PUBLICATION: "Published",
        Kind.WITHDRAWAL: "Withdrawn",
    }[notice.kind]


def _whose(causes: Sequence[Cause], by: str = "by ") -> str:
    """ "by Ada Brandt, possibly by Wei Wang, on “kagome”" """
    parts = {
        by: [cause.subject for cause in causes if cause.printed and cause.sure],
        f"possibly {by}": [cause.subject for cause in causes if not cause.sure],
        "on ": [markdown.quoted(cause.subject) for cause in causes if not cause.printed],
    }
    return ", ".join(word + joined(found) for word, found in parts.items() if found)


def _headline(notice: Notice) -> str:
    whose = _whose(notice.causes)
    if notice.kind is Kind.ADDED:
        return capitalised(f"{_whose(notice.causes, by='')} added as an author")
    if notice.sure:
        return f"New paper {whose}" if notice.kind is Kind.NEW else f"{_update(notice)}: a paper {whose}"
    return " · ".join(filter(None, (capitalised(whose), _update(notice))))


def _card(notice: Notice) -> Reply:
    paper, full = notice.paper, notice.sure and notice.kind in (Kind.NEW, Kind.ADDED)
    bold = {cause.printed for cause in notice.causes if cause.printed}
    embed = paper_cards.embed(paper, notice.url, bold=bold, abstract=2500 if full else 0 if notice.sure else 200)
    embed.set_author(name=markdown.clipped(_headline(notice), 256))
    labels = [subjects.label(code) for code in paper.categories[:1]]
    embed.set_footer(text=markdown.clipped(" · ".join([*labels, *paper.categories[1:]]), 200) or None)
    doubts = [markdown.plain(f"{c.subject}: {c.reason}.", 250) for c in notice.causes if not c.sure]
    fields = {"Why Byline is unsure": markdown.lines(doubts, 600)}
    if notice.kind is Kind.PUBLICATION:
        fields |= paper_cards.publication(paper)
    elif notice.kind in (Kind.VERSION, Kind.WITHDRAWAL):
        fields["Comment"] = markdown.prose(paper.comment, 500)
    for name, value in fields.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    if not notice.sure or notice.kind is Kind.WITHDRAWAL:
        embed.colour = discord.Colour(AMBER)
    elif not full:
        embed.colour = discord.Colour(SLATE)  # so that new papers stand out among updates
    return Reply([embed], _card_controls(notice))


def _card_controls(notice: Notice) -> list[list[Control]]:
    causes, cite = [cause for _, cause in _answerable([notice])], paper_cards.cite_button(notice.paper)
    if len(causes) > MOST_WITH_BUTTONS:
        return [[cite], *_menus([notice])]
    rows = []
    for cause in causes:
        who, target = f": {cause.subject}" if len(causes) > 1 else "", (cause.subscription, notice.paper.key)
        yes = [] if cause.sure else [button(f"Yes{who}", "yes", *target, style=ButtonStyle.success)]
        rows.append([*yes, button(f"Not them{who}", "no", *target)])
    together = [cite, *chain.from_iterable(rows)]
    return [together] if len(together) <= MAX_BUTTONS else [[cite], *rows]


def _answerable(notices: Sequence[Notice]) -> list[tuple[Notice, Cause]]:
    found = {(n.paper.id, cause.subscription): (n, cause) for n in notices for cause in n.causes if cause.printed}
    return list(found.values())


def _menus(notices: Sequence[Notice]) -> list[list[Control]]:
    every = _answerable(notices)[:MOST_ANSWERS]
    doubtful = [(notice, cause) for notice, cause in every if not cause.sure]
    rows = []
    for action, placeholder, pairs in (("yes", "Yes, it is theirs…", doubtful), ("no", "Not them…", every)):
        options = [(f"{c.subscription}:{n.paper.key}", tex.readable(n.paper.title), c.subject) for n, c in pairs]
        rows.append(menu(placeholder, options[:MAX_OPTIONS], action))
        rows.append(menu(f"{placeholder} (more)", options[MAX_OPTIONS:], f"{action}+"))
    return rows


def _title(post: Post) -> str:
    name = "Digest" if post.style is PostStyle.DIGEST else "New on arXiv"
    return f"{name}, continued" if post.continued else f"{name}: {counted(post.total, 'paper')}"


def _list_embeds(post: Post) -> list[discord.Embed]:
    bodies = [""]
    for block in _blocks(post.notices):
        if markdown.size(bodies[-1] + block) > MAX_DESCRIPTION:
            bodies.append("")
        bodies[-1] += block
    embeds = [discord.Embed(description=body.strip(), colour=TEAL) for body in bodies]
    embeds[0].title = _title(post)
    return embeds


def _blocks(notices: Sequence[Notice]) -> Iterator[str]:
    for whose, group in groupby(notices, lambda notice: _whose(notice.causes)):
        heading = f"\n**{markdown.plain(capitalised(whose.removeprefix('by ')), 600)}**\n"
        for notice in group:
            paper, update = notice.paper, _update(notice)
            title = markdown.title(paper.title, 250)
            title = markdown.link(title, notice.url) or f"{title} · [{paper.id}]({notice.url})"
            facts = [title, *(markdown.plain(code, 30) for code in paper.categories[:1])]
            yield f"{heading}- {update and f'*{update}:* '}{' · '.join(facts)}\n"
            heading = ""


def _plain(post: Post) -> str:
    """Nothing of arXiv's text, since that may be what Discord's filters refused."""
    if post.style is PostStyle.CARD:
        return f"{markdown.plain(_headline(post.notices[0]), 1000)}\n<{post.notices[0].url}>"
    return "\n".join([_title(post), *(f"{'' if n.sure else 'Possibly: '}<{n.url}>" for n in post.notices)])
