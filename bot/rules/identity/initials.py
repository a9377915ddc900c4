"""Judging initials, and other spellings that only may be the name, where no co-author helps."""

from bot.rules import names
from bot.rules.identity.bylines import AuthorName
from bot.rules.identity.circle import Circle
from bot.rules.identity.counts import RARE_INITIALS
from bot.rules.identity.network import Network
from bot.rules.identity.traits import ARCHIVE, Traits, dot
from bot.rules.identity.verdicts import Judgement, Verdict

_NO_COAUTHOR = "the name is spelled differently, and no usual co-author confirms it"
_RARE_IN_FIELD = "no usual co-author confirms the spelling, but it is rare and in their field"
UNCONFIRMED = Judgement(Verdict.NOT, _NO_COAUTHOR, 0.0)

_SAME_TOPIC = 0.5
_MOST_LIKELY = 0.7
_OTHER_FIELD_DISCOUNT = 0.1
_NEWEST_PAPERS = 50  # enough to tell a person's topic


def contradicts(signature: AuthorName, theirs: Circle) -> bool:
    """Whether the spelling fits none of the person's: Mark is not Mary, nor M. K. Mary J."""
    in_full = [own.printed for own in theirs.signatures if not own.is_initials]
    spellings = in_full or [own.printed for own in theirs.signatures]
    return bool(spellings) and not names.is_among(signature.printed, spellings)


def by_field(network: Network, traits: Traits, theirs: Circle) -> Judgement:
    """Unsure for rare initials in the person's own field, and otherwise Not."""
    if not theirs.members or contradicts(traits.signature, theirs):
        return UNCONFIRMED
    key = network.bylines.owner.key
    others = network.counts.expected_initials(key)
    likelihood = _MOST_LIKELY * RARE_INITIALS / (RARE_INITIALS + others)
    if not _is_in_field(traits, theirs):
        return Judgement(Verdict.NOT, _NO_COAUTHOR, likelihood * _OTHER_FIELD_DISCOUNT)
    if not network.counts.has_rare_initials(key):
        return Judgement(Verdict.NOT, _NO_COAUTHOR, likelihood)
    return Judgement(Verdict.UNSURE, _RARE_IN_FIELD, likelihood)


def _is_in_field(traits: Traits, theirs: Circle) -> bool:
    shared = traits.subjects.keys() & theirs.subjects.keys()
    if any(level.startswith(ARCHIVE) for level in shared):
        return True
    return dot(traits.topic, Circle(theirs.members[-_NEWEST_PAPERS:]).topic) > _SAME_TOPIC
