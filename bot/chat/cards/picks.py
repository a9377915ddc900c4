"""Picks, as a post and as the reply to /picks; similar papers; and the replies to answers.

A pick links its paper by `pick_url`, and only names the paper that it is like.
"""

from collections.abc import Sequence

import discord

from bot.chat import markdown
from bot.chat.cards import menus, ranked
from bot.chat.cards import paper as paper_cards
from bot.chat.command_links import clickable
from bot.chat.reply import Control, Reply, button, menu, note
from bot.rules import names
from bot.rules.people.following import verb
from bot.rules.text.wording import counted, joined
from bot.rules.text.wrapping import one_line
from bot.services.picks.picks import Answered, Similar, Week
from storage.models.destinations import PicksMode, Place, PlaceKind
from storage.models.paper import Paper
from storage.models.picks import Origin, PickedPaper, PicksPost, Reason, pick_url

BLUE = 0x4C8FD6
MORE = "picks-more"
LESS = "picks-less"
UNDO = "picks-undo"
WEEKLY = "picks-weekly"
# An answer as a button's id holds it, for Undo.
ANSWERS = {"more": True, "less": False, "none": None}

# Ten entries of these lengths, with their links, fit the 6,000 characters of a message.
TITLE = 125
AUTHORS = 60
ABSTRACT = 105
LIKE_TITLE = 65
PERSON = 30
PHRASES = 70

_ORIGINS = {Origin.SAVED: "from the reading list", Origin.LIKED: "which a reader liked"}
_OUTCOMES = {
    True: "Picks {where} will have more like this.",
    False: "Picks {where} will leave it out, and have less like it.",
    None: "Your answer is taken back.",
}


def render(post: PicksPost, *, plain: bool = False) -> Reply:
    title = thread_name(post, plain=plain)
    if plain:  # with none of arXiv's text, since that may be what Discord's filters refused
        return Reply(content="\n".join([title, *(f"<{link}>" for link in post.links)]))
    return Reply(_embeds(title, post.picks), _controls(post.picks, post.place))


def fits(post: PicksPost) -> bool:
    return True  # it has at most five entries, and each is clipped


def thread_name(post: PicksPost, *, plain: bool) -> str:
    return f"Picks: {counted(len(post.picks), 'paper')} that you may want to see"


def week(shown: Week) -> Reply:
    offer = [weekly_button(shown.place)] if shown.mode is PicksMode.OFF else []
    if not shown.has_interests:
        return note(_too_little(shown), colour=BLUE)
    if not shown.picks:
        text = f"There is nothing new to pick {_where(shown.place)} from the last week's papers."
        advice = clickable("Each paper saved with /reading add widens the interests.")
        return note(f"{text} {advice}", offer, colour=BLUE)
    embeds = _embeds("The week's picks", shown.picks)
    return Reply(embeds, [*_controls(shown.picks, shown.place), offer])


def weekly_button(place: Place) -> Control:
    return button("Post picks weekly", WEEKLY, place.id, place.kind)


def _where(place: Place) -> str:
    return "for you" if place.kind is PlaceKind.DM else f"in <#{place.id}>"


def _too_little(shown: Week) -> str:
    text = clickable(
        f"Picks {_where(shown.place)} have too little to go on. "
        f"/{verb(shown.place)} someone who has papers on arXiv, "
        "or save three papers with /reading add."
    )
    if not shown.unchosen:
        return text
    shared = markdown.plain(joined(shown.unchosen), 300)
    remedy = clickable("until you choose one person in /review")
    return f"{text}\nPicks learn nothing from {shared} {remedy}."


def _embeds(title: str, picks: Sequence[PickedPaper]) -> list[discord.Embed]:
    entries = [_entry(pick.paper, pick_url(pick.paper.key), why(pick.reason)) for pick in picks]
    return ranked.embeds(title, entries, BLUE)


def _entry(paper: Paper, url: str, remark: str) -> str:
    title = markdown.title(paper.title, TITLE)
    headline = markdown.link(title, url) or f"{title} · [{paper.id}]({url})"
    lines = (
        f"**{headline}**",
        markdown.small(markdown.authors(names.shown_authors(paper.authors), AUTHORS)),
        markdown.prose(paper.abstract, ABSTRACT).replace("\n", " "),
        markdown.small(remark),
    )
    return "\n" + "\n".join(filter(None, lines))


def why(reason: Reason) -> str:
    """As in: Like “Parsing with less” by Ada Brandt · treebanks, dependency parsing."""
    origin = _ORIGINS.get(reason.origin) or f"by {markdown.plain(one_line(reason.author), PERSON)}"
    like = f"Like “{markdown.title(reason.title, LIKE_TITLE)}” {origin}"
    return markdown.dotted(like, _phrases(reason.phrases))


def _phrases(phrases: Sequence[str]) -> str:
    return markdown.plain(one_line(", ".join(phrases)), PHRASES)


def _controls(picks: Sequence[PickedPaper], place: Place) -> list[list[Control]]:
    options = [menus.option(pick.paper.key, pick.paper) for pick in picks]
    return [
        *menus.to_open(options),
        *menus.to_save(options),
        menu("More like this…", options, MORE, place.id, place.kind),
        menu("Not for us…", options, LESS, place.id, place.kind),
    ]


def similar(found: Similar) -> Reply:
    title = f"Similar to “{markdown.title(found.paper.title, 200)}”"
    if not found.others:
        return note("No other stored paper is like this one.", colour=BLUE)
    entries = []
    for paper, phrases in found.others:
        facts = (paper_cards.withdrawal_mark(paper), str(paper.submitted.year), _phrases(phrases))
        entries.append(_entry(paper, paper.url, markdown.dotted(*facts)))
    options = [menus.option(paper.key, paper) for paper, _ in found.others]
    rows = [*menus.to_open(options), *menus.to_save(options)]
    return Reply(ranked.embeds(title, entries, BLUE), rows)


def receipt(done: Answered, *, can_undo: bool) -> Reply:
    title, _ = paper_cards.headline(done.paper, 300)
    text = f"**{title}**\n{_OUTCOMES[done.answer].format(where=_where(done.place))}"
    if not can_undo:
        return note(text, colour=BLUE)
    # Undo brings back the earlier answer. If that was the same, it takes the answer back.
    earlier = None if done.before == done.answer else done.before
    (word,) = [word for word, answer in ANSWERS.items() if answer is earlier]
    undo = button("Undo", UNDO, done.place.id, done.place.kind, done.paper.key, word)
    return note(text, [undo], colour=BLUE)
