"""The words that say what a post is about, and why it is there. None of them are escaped."""

from collections.abc import Sequence
from operator import attrgetter

from more_itertools import map_reduce

from bot.chat import markdown
from bot.rules import names
from bot.rules.people.authors import distinct_label
from bot.rules.text.wording import capitalised, counted, joined
from storage.models.matches import ACCEPTED, DEPOSITED, Kind
from storage.models.posts import Cause, Notice, PaperPost, PostStyle

_UPDATES = {
    Kind.NEW: "",
    Kind.ADDED: "Added as an author",
    Kind.VERSION: "New version (v{detail})",
    Kind.PUBLICATION: "Published",
    Kind.WITHDRAWAL: "Withdrawn",
}
_PUBLICATIONS = {ACCEPTED: "Accepted", DEPOSITED: "New DOI or reference"}
_LIST_NAMES = {
    PostStyle.LIST: "New on arXiv",
    PostStyle.DIGEST: "Digest",
    PostStyle.DOUBTS: "Possibly theirs",
}


def update(kind: Kind, detail: str) -> str:
    """What happened to the paper, or "" if it is simply new."""
    return _PUBLICATIONS.get(detail) or _UPDATES[kind].format(detail=detail)


def whose(causes: Sequence[Cause], *, by: str = "by ", spellings: bool = False) -> str:
    """Such as "by Ada Brandt, possibly by Wei Wang (as W. Wang), on “kagome”"."""
    parts: dict[str, list[str]] = {
        by: [],
        f"possibly {by}": [],
        f"not {by}": [],
        "on ": [],
        "in ": [],
    }
    by_name = map_reduce(causes, attrgetter("subject"))
    for cause in causes:
        name = distinct_label(cause, by_name[cause.subject])
        if spellings and (spelling := other_spelling(cause)):
            name += f" (as {spelling})"
        if not cause.subject:
            parts["in "].append(cause.category)
        elif cause.is_topic:
            parts["on "].append(markdown.quoted(cause.subject))
        elif cause.sure:
            parts[by].append(name)
        elif cause.is_doubtful:
            parts[f"possibly {by}"].append(name)
        else:
            parts[f"not {by}"].append(name)
    return ", ".join(word + joined(subjects) for word, subjects in parts.items() if subjects)


def other_spelling(cause: Cause) -> str:
    """The name as the paper prints it, or "" if that is how it is followed."""
    printed = names.shown_name(cause.printed)
    return "" if printed.casefold() == cause.subject.casefold() else printed


def of_card(notice: Notice, *, spellings: bool = True) -> str:
    has_denial = any(cause.answer is False for cause in notice.causes)
    if notice.kind is Kind.ADDED and not has_denial:
        people = whose(notice.causes, by="", spellings=spellings)
        return capitalised(f"{people} added as an author")
    people = whose(notice.causes, spellings=spellings)
    if notice.kind is Kind.NEW:
        return f"New paper {people}" if notice.sure else capitalised(people)
    change = update(notice.kind, notice.detail)
    if notice.sure:
        return f"{change}: a paper {people}"
    return f"{capitalised(people)} · {change}"


def of_list(post: PaperPost) -> str:
    name = _LIST_NAMES[post.style]
    if post.continued:
        return f"{name}, continued"
    return f"{name}: {counted(post.total, 'paper')}"
