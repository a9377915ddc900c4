"""What a subscription covers: which papers, and how many people."""

from collections.abc import Sequence

from bot.rules.papers import subjects
from bot.rules.people import sharing
from storage.models.subscriptions import Options, Subscription


def admits(options: Options, categories: Sequence[str], authors: Sequence[str]) -> bool:
    """Whether a paper with these categories and authors passes a subscription's filters."""
    return subjects.covers(options.category, categories) and not has_too_many(options, authors)


def has_too_many(options: Options, authors: Sequence[str]) -> bool:
    return options.max_authors is not None and len(authors) > options.max_authors


def needs_choice(subscription: Subscription) -> bool:
    """Whether it follows a name that is known to be shared, and nobody has said who is meant."""
    if not subscription.is_unchosen:
        return False
    person = subscription.author
    return sharing.is_known_shared(person.name, has_namesakes=person.has_namesakes)


def is_one_person(subscription: Subscription) -> bool:
    """Whether its sure papers are one person's, as congratulations and citation alerts need."""
    if not subscription.person or subscription.everyone:
        return False
    return not needs_choice(subscription)
