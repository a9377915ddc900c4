"""What a subscription covers: which papers, and how many people."""

from collections.abc import Sequence

from bot.rules import identity
from bot.rules.papers import subjects
from bot.rules.papers.periods import Period
from bot.rules.people.grouping import Namesake
from storage.models.subscriptions import Options, Subscription


def admits(options: Options, categories: Sequence[str], authors: Sequence[str]) -> bool:
    """Whether a paper with these categories and authors passes a subscription's filters."""
    return subjects.covers(options.category, categories) and not has_too_many(options, authors)


def tenure(options: Options) -> Period:
    """The time in which a paper must have been first submitted, to count for the place."""
    return Period(options.joined, options.left)


def has_too_many(options: Options, authors: Sequence[str]) -> bool:
    return options.max_authors is not None and len(authors) > options.max_authors


def needs_choice(subscription: Subscription) -> bool:
    """Whether it follows a name that is known to be shared, and nobody has said who is meant."""
    if not subscription.is_unchosen:
        return False
    person = subscription.author
    return is_known_shared(person.name, has_namesakes=person.has_namesakes)


def is_one_person(subscription: Subscription) -> bool:
    """Whether its sure papers are one person's, as congratulations and citation alerts need."""
    if not subscription.person or subscription.everyone:
        return False
    return not needs_choice(subscription)


SECOND_PERSON = 2  # papers; a single stray one is as often the same person with new co-authors


def is_shared(name: str, namesakes: Sequence[Namesake]) -> bool:
    """Whether the name's papers, by person with the largest first, call for a choice."""
    full_names = {namesake.full_name for namesake in namesakes if namesake.full_name}
    if len(full_names) > 1:  # initials that fit several
        return True
    if len(namesakes) > 1 and len(namesakes[1].keys) >= SECOND_PERSON:
        return True
    return bool(namesakes) and identity.is_common(name)


def is_known_shared(name: str, *, has_namesakes: bool) -> bool:
    """The same without a split: the name is common, or a split has been noted to show namesakes."""
    return has_namesakes or identity.is_common(name)
