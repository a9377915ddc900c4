"""A post about several papers: a list, a digest, or one poll's doubts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import discord

from bot.chat import markdown
from bot.chat.cards import answers, headlines
from bot.chat.reply import AMBER, MAX_BUTTONS, TEAL, Control, Reply
from bot.rules import names, posting
from bot.rules.wording import capitalised, joined
from bot.rules.wrapping import one_line
from storage.models.posts import Notice, Post, PostStyle

MAX_DESCRIPTION = 4096
MAX_EMBED_TEXT = 6000  # across all embeds of a message
COAUTHORS_SHOWN = 2  # of a doubtful paper, to judge it by
ROOM_FOR_MARKS = 2 * posting.MAX_LIST_LENGTH
BULLET = "- "
_MARKED_BULLET = re.compile(f"^{BULLET}[{''.join(answers.MARKS.values())}] ", re.MULTILINE)


def listing(post: Post) -> Reply:
    return Reply(_embeds(post), controls(post.notices))


def fits(post: Post) -> bool:
    """Whether one message can hold the list, with room to spare for its answers."""
    if len(answers.asked_in(post.notices)) > answers.MAX_QUESTIONS:
        return False
    if len(controls(post.notices)) >= answers.MAX_ROWS:
        return False
    return _size(_embeds(post)) + ROOM_FOR_MARKS <= MAX_EMBED_TEXT


def controls(notices: Sequence[Notice]) -> list[list[Control]]:
    rows = answers.menus(answers.asked_in(notices))
    if picks := answers.pick_buttons(notices, MAX_BUTTONS):
        rows.append(picks)
    return rows[: answers.MAX_ROWS]


def marked(embeds: Sequence[discord.Embed], notices: Sequence[Notice]) -> list[discord.Embed]:
    """A sent list, with a mark before each answered paper if there is room. No link is touched."""
    with_marks = [_with_marks(embed, notices) for embed in embeds]
    longest = max((markdown.size(embed.description or "") for embed in with_marks), default=0)
    if longest <= MAX_DESCRIPTION and _size(with_marks) <= MAX_EMBED_TEXT:
        return with_marks
    return [_with_marks(embed, []) for embed in embeds]


def _with_marks(embed: discord.Embed, notices: Sequence[Notice]) -> discord.Embed:
    lines = _MARKED_BULLET.sub(BULLET, embed.description or "").split("\n")
    for notice in notices:
        links = (f"]({notice.paper.url})", f"]({notice.paper.url}#")
        for number, line in enumerate(lines):
            if any(link in line for link in links):
                lines[number] = line.replace(BULLET, BULLET + _mark(notice), 1)
    copy = embed.copy()
    copy.description = "\n".join(lines)
    return copy


def _mark(notice: Notice) -> str:
    given = {cause.answer for cause in notice.causes if not cause.is_topic}
    if True in given:
        return f"{answers.MARKS[True]} "
    if given == {False}:
        return f"{answers.MARKS[False]} "
    return ""


def _size(embeds: Sequence[discord.Embed]) -> int:
    return sum(markdown.size(f"{embed.title or ''}{embed.description}") for embed in embeds)


def _embeds(post: Post) -> list[discord.Embed]:
    bodies = [""]
    for block in _blocks(post.notices):
        if markdown.size(bodies[-1] + block) + ROOM_FOR_MARKS > MAX_DESCRIPTION:
            bodies.append("")
        bodies[-1] += block
    colour = AMBER if post.style is PostStyle.DOUBTS else TEAL
    embeds = [discord.Embed(description=body.strip(), colour=colour) for body in bodies]
    embeds[0].title = headlines.of_list(post)
    return embeds


def _blocks(notices: Sequence[Notice]) -> Iterator[str]:
    """Each paper's line. A group's first comes with its heading, so that they stay together."""
    for heading, (first, *others) in groupby(notices, _heading):
        yield f"\n{heading}\n{_line(first)}\n"
        for notice in others:
            yield f"{_line(notice)}\n"


def _heading(notice: Notice) -> str:
    whose = capitalised(headlines.whose(notice.causes).removeprefix("by "))
    heading = f"**{markdown.plain(whose, 600)}**"
    if posting.shared_names(notice.causes):
        heading += " · a shared name, with no person chosen"
    return heading


def _line(notice: Notice) -> str:
    paper = notice.paper
    title = markdown.title(paper.title, 250)
    title = markdown.link(title, notice.url) or f"{title} · [{paper.id}]({notice.url})"
    if update := headlines.update(notice):
        title = f"*{update}:* {title}"
    facts = list(paper.categories[:1])
    if spellings := joined(filter(None, map(headlines.other_spelling, notice.causes))):
        facts.append(f"as {spellings}")
    if not notice.sure and (coauthors := _coauthors(notice)):
        facts.append(f"with {coauthors}")
    escaped = [markdown.plain(one_line(fact), 60) for fact in facts]
    return f"{BULLET}{' · '.join([title, *escaped])}"


def _coauthors(notice: Notice) -> str:
    followed = {cause.printed for cause in notice.causes}
    others = [author for author in notice.paper.authors if author not in followed]
    shown = names.shown_authors(others[: 5 * COAUTHORS_SHOWN])  # a roll may have thousands
    text = ", ".join(shown[:COAUTHORS_SHOWN])
    return f"{text}, …" if len(shown) > COAUTHORS_SHOWN else text
