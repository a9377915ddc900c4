"""What a subscription covers: which papers, and how many people."""

from collections.abc import Sequence
from datetime import datetime

from bot.errors import UserError
from bot.rules import identity
from bot.rules.papers import subjects
from bot.rules.papers.periods import Period
from bot.rules.people.grouping import Namesake
from storage.models.destinations import Place, PlaceKind
from storage.models.matches import Outcome
from storage.models.occasions import Occasion
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription


def verb(place: Place) -> str:
    """The word for a subscription there, and its command. It takes "-ed", "-ing" and "un-"."""
    return "follow" if place.kind is PlaceKind.DM else "track"


def admits(options: Options, paper: Paper | Occasion) -> bool:
    """Whether a paper passes a subscription's filters and dates."""
    if has_too_many(options, paper.authors) or is_outside_tenure(options, paper.submitted):
        return False
    return subjects.covers(options.category, paper.categories)


def unless_filtered(outcome: Outcome, options: Options, paper: Paper | Occasion) -> Outcome:
    return outcome if admits(options, paper) else Outcome.FILTERED


def is_outside_tenure(options: Options, submitted: datetime | None) -> bool:
    if not submitted or not (options.joined or options.left):
        return False
    return submitted not in tenure(options)


def tenure(options: Options) -> Period:
    """The time in which a paper must have been first submitted, to count for the place."""
    return Period(options.joined, options.left)


def check_tenure(options: Options) -> None:
    """Raise UserError if the dates leave no day."""
    period = tenure(options)
    if period.start and period.end and period.start >= period.end:
        raise UserError(f"joined ({options.joined}) is later than left ({options.left}).")


def has_too_many(options: Options, authors: Sequence[str]) -> bool:
    return options.max_authors is not None and len(authors) > options.max_authors


def needs_choice(subscription: Subscription) -> bool:
    """Whether it follows a name that is known to be shared, and nobody has said who is meant."""
    return subscription.is_unchosen and has_shared_name(subscription.author)


def is_one_person(subscription: Subscription) -> bool:
    """Whether its sure papers are one person's, as congratulations and citation alerts need."""
    if not subscription.person or subscription.everyone:
        return False
    if subscription.is_unchosen and any(map(identity.is_common, subscription.author.other_names)):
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


def has_shared_name(person: Person) -> bool:
    return is_known_shared(person.name, has_namesakes=person.has_namesakes)
