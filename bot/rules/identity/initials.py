"""What the spelling of a name says about a paper, and the verdict where no co-author helps."""

from collections.abc import Sequence

from bot.rules import names
from bot.rules.identity.bylines import LARGE_AUTHOR_LIST, AuthorName
from bot.rules.identity.circle import Circle
from bot.rules.identity.counts import RARE_INITIALS, is_common
from bot.rules.identity.network import Network
from bot.rules.identity.traits import Traits, dot
from bot.rules.identity.verdicts import Judgement, Verdict
from bot.rules.names.signatures import is_same, is_with_middle_name, middle_initials

_NO_COAUTHOR = "the name is spelled differently, and no usual co-author confirms it"
_RARE_IN_FIELD = "no usual co-author confirms the spelling, but it is rare and in their field"
UNCONFIRMED = Judgement(Verdict.NOT, _NO_COAUTHOR, 0.0)
_MIDDLE_NAME_ADDED = Judgement(Verdict.UNSURE, "the name is rare, but has a middle name here")

_SAME_TOPIC = 0.5
_MOST_LIKELY = 0.7
_OTHER_FIELD_DISCOUNT = 0.1
_NEWEST_PAPERS = 50  # enough to tell a person's topic
_UNIQUE_INITIALS = 1.0  # an expected count
_SAME_MIDDLE_INITIAL = 0.1  # the share of a name's bearers who have any one middle initial


def contradicts(signature: AuthorName, theirs: Circle) -> bool:
    """Whether the spelling fits none of the person's, as Mark Kent does not fit Mary Kent."""
    in_full = [own.printed for own in theirs.signatures if not own.is_initials]
    spellings = in_full or [own.printed for own in theirs.signatures]
    return bool(spellings) and not names.is_among(signature.printed, spellings)


def has_other_middle_name(signature: AuthorName, theirs: Circle) -> bool:
    """Whether both sides print a middle name or initial, and they differ."""
    if not middle_initials(signature.printed):
        return False
    spellings = [own.printed for own in theirs.signatures if middle_initials(own.printed)]
    return bool(spellings) and not names.is_among(signature.printed, spellings)


def is_familiar(signature: AuthorName, theirs: Circle) -> bool:
    """Whether the spelling has no middle initial that the person's papers lack."""
    middle = middle_initials(signature.printed)
    return not middle or any(middle in middle_initials(own.printed) for own in theirs.signatures)


def is_used(signature: AuthorName, theirs: Circle) -> bool:
    """Whether one of these papers has this spelling. A. Kent and A. J. Kent are two."""
    printed = signature.printed
    spellings = (own.printed for own in theirs.signatures)
    return any(
        is_same(printed, own) and middle_initials(own) == middle_initials(printed)
        for own in spellings
    )


def expected(network: Network, signature: AuthorName, theirs: Circle) -> float:
    """The expected count of the initials, which the person's own middle initial makes rarer."""
    count = max(map(network.counts.expected_initials, (network.bylines.owner.key, signature.key)))
    if middle_initials(signature.printed) and is_familiar(signature, theirs):
        return count * _SAME_MIDDLE_INITIAL
    return count


def are_unique(network: Network, signature: AuthorName, theirs: Circle) -> bool:
    """Whether the spelling has the person's initial and family name, and hardly anyone else has."""
    is_own = signature.block == network.bylines.owner.block
    return is_own and expected(network, signature, theirs) <= _UNIQUE_INITIALS


def by_name(name: str, authors: Sequence[str]) -> Judgement | None:
    """Unsure if an author adds a middle name to a rare name, and otherwise None.

    This is for those who follow everyone of a name, so it needs no earlier paper and no field.
    """
    if len(authors) > LARGE_AUTHOR_LIST:
        return None
    if any(is_with_middle_name(name, author) for author in authors) and not is_common(name):
        return _MIDDLE_NAME_ADDED
    return None


def by_field(network: Network, traits: Traits, theirs: Circle) -> Judgement:
    """Unsure for rare initials in the person's own field, and otherwise Not."""
    if not theirs.papers or contradicts(traits.signature, theirs):
        return UNCONFIRMED
    others = network.counts.expected_initials(network.bylines.owner.key)
    likelihood = _MOST_LIKELY * RARE_INITIALS / (RARE_INITIALS + others)
    if not is_in_field(traits, theirs):
        return Judgement(Verdict.NOT, _NO_COAUTHOR, likelihood * _OTHER_FIELD_DISCOUNT)
    if others > RARE_INITIALS:
        return Judgement(Verdict.NOT, _NO_COAUTHOR, likelihood)
    return Judgement(Verdict.UNSURE, _RARE_IN_FIELD, likelihood)


def is_in_field(traits: Traits, theirs: Circle) -> bool:
    if not theirs.archives.isdisjoint(traits.subjects):
        return True
    return dot(traits.topic, Circle(theirs.papers[-_NEWEST_PAPERS:]).topic) > _SAME_TOPIC
