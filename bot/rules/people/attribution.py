"""Whether a paper that carries a followed name is to be announced."""

import heapq
from collections.abc import Iterable, Mapping
from functools import cached_property

from bot.rules import identity
from bot.rules.identity import CoauthorEvidence, Judgement, Network, Profile, Verdict, initials
from bot.rules.identity.circle import Circle
from bot.rules.identity.network import LIKELY
from bot.rules.identity.traits import Traits
from bot.rules.names import signatures
from storage.models.paper import Paper

BY_NAME = Judgement(Verdict.THEIRS, "", 1.0)
MOST_POSTED = 100  # the newest papers under other spellings that lend their co-authors

_ANOTHER_NAME = Judgement(Verdict.NOT, "the name does not fit the one on their papers", 0.0)
_REJECTED_SPELLING = Judgement(
    Verdict.NOT, "has the middle initial of a paper answered with “Not them”", 0.0
)
_LIKE_THEIR_WORK = Judgement(
    Verdict.UNSURE, "the initials fit many people, but the paper is much like their others"
)
_VOUCHED = 0.95
_CLOSEST_PAPERS = 3


class PersonJudge:
    """A followed name's shared network, with the answers of one server or user."""

    def __init__(
        self,
        network: Network,
        claims: Mapping[int, bool],
        claimed: Iterable[Paper] = (),
        *,
        chosen: bool,
        loaded: bool,
        posted: Iterable[Paper] = (),
    ) -> None:
        """Read the answers. The network is not changed by them.

        claims: for each answered paper's key, whether it is the person's
        claimed: the answered papers that name the person, but are not in the network
        chosen: whether one person of this name is meant, or all
        loaded: whether the network holds the whole catalogue
        posted: unanswered papers outside the network that were posted as theirs, or as possibly
            theirs; none of them may be judged, since it would speak for itself
        """
        self._network = network
        self._claims = claims
        self._chosen = chosen
        self._loaded = loaded
        answered = [network.papers[key] for key in sorted(claims) if key in network.papers]
        answered += map(network.traits_of, claimed)
        self._known = Circle(traits for traits in answered if claims[traits.key])
        self._rejected = Circle(traits for traits in answered if not claims[traits.key])
        self._posted = list(map(network.traits_of, posted))
        self._strangers = CoauthorEvidence(network, self._rejected)

    def judge(self, paper: Paper, *, same_spelling: bool) -> Judgement:
        if self._claims.get(paper.key) is True:
            return Judgement(Verdict.THEIRS, identity.ANSWERED, 1.0)
        if self._claims.get(paper.key) is False:
            return Judgement(Verdict.NOT, identity.ANSWERED, 0.0)
        if self._chosen and not self._known.papers:
            reason = "the paper that identifies them has not loaded, or does not name them"
            return Judgement(Verdict.UNSURE, reason)
        weigh = self._for_person if self._chosen else self._for_name
        judgement = weigh(paper, same_spelling)
        if judgement.verdict is Verdict.NOT and not self._loaded:
            reason = "their earlier papers have not loaded yet"
            return Judgement(Verdict.UNSURE, reason, judgement.likelihood)
        return judgement

    def _for_person(self, paper: Paper, same_spelling: bool) -> Judgement:
        traits = self._network.traits_of(paper)
        if same_spelling or self._is_written_out(traits, self._known):
            return self._under_their_name(traits)
        if _does_not_fit(traits, self._known):
            return _ANOTHER_NAME
        circle = self._profile.circle_without(traits)
        theirs = Circle(dict.fromkeys(circle.papers + self._closest_of_theirs(traits)))
        if judgement := self._by_company(paper, traits, theirs) or self._by_known_spelling(traits):
            return judgement
        if initials.has_other_middle_name(traits.signature, theirs):
            return _ANOTHER_NAME
        return self._under_new_spelling(traits, theirs)

    def _under_their_name(self, traits: Traits) -> Judgement:
        judgement = self._profile.judge(traits)
        if not signatures.middle_initials(traits.signature.printed):  # spares finding the circle
            return judgement
        circle = self._profile.circle_without(traits)
        if not initials.has_other_middle_name(traits.signature, circle):
            return judgement
        if judgement.verdict is Verdict.THEIRS and self._profile.features(traits).is_tied:
            return Judgement(Verdict.UNSURE, "has their co-authors, but another middle initial")
        return _ANOTHER_NAME

    def _under_new_spelling(self, traits: Traits, theirs: Circle) -> Judgement:
        """The verdict on a possible spelling that nothing has confirmed."""
        by_field = initials.by_field(self._network, traits, theirs)
        signature = traits.signature
        if not initials.is_familiar(signature, theirs) or not initials.is_in_field(traits, theirs):
            return by_field
        judgement = self._profile.judge(traits)
        is_unique = initials.are_unique(self._network, signature, theirs)
        if is_unique and judgement.verdict is Verdict.THEIRS:
            return judgement
        # Nearly every long roll has someone with common initials, so there they say nothing.
        may_be_theirs = signature.is_initials and not traits.is_collaboration
        if by_field.verdict is Verdict.NOT and may_be_theirs and judgement.likelihood > LIKELY:
            return _LIKE_THEIR_WORK
        return by_field

    def _for_name(self, paper: Paper, same_spelling: bool) -> Judgement:
        """Every namesake is wanted, until an answer says otherwise."""
        is_rejected_team = self._strangers.reason(paper) is not None
        if same_spelling and not is_rejected_team:
            return BY_NAME
        traits = self._network.traits_of(paper)
        theirs = self._untainted
        if traits in theirs.papers:  # a paper may not vouch for itself
            theirs = Circle(other for other in theirs.papers if other is not traits)
        # Confirmed initials go to the model instead: they also fit names that nobody asked for.
        signature = traits.signature
        is_their_name = not signature.is_initials and initials.is_used(signature, self._known)
        if not is_rejected_team and (is_their_name or self._is_written_out(traits, theirs)):
            return BY_NAME
        if judgement := self._by_company(paper, traits, theirs) or self._by_known_spelling(traits):
            return judgement
        by_name = initials.by_name(self._network.bylines.owner.printed, [signature.printed])
        return by_name or initials.by_field(self._network, traits, theirs)

    def _by_company(self, paper: Paper, traits: Traits, theirs: Circle) -> Judgement | None:
        """What co-authors and rejected papers say of a possible spelling, if anything."""
        if reason := CoauthorEvidence(self._network, theirs).reason(paper):
            return Judgement(Verdict.THEIRS, reason, _VOUCHED)
        if self._strangers.reason(paper):
            return Judgement(Verdict.NOT, identity.LIKE_REJECTED, 0.0)
        is_rejected = initials.is_used(traits.signature, self._rejected)
        if is_rejected and not initials.is_familiar(traits.signature, theirs):
            return _REJECTED_SPELLING
        return None

    def _by_known_spelling(self, traits: Traits) -> Judgement | None:
        """The model's verdict if a known paper has this spelling, which makes it their name.

        Not is left to the rules for other spellings, so that a Yes never hides a later paper.
        """
        if not initials.is_used(traits.signature, self._known):
            return None
        judgement = self._profile.judge(traits)
        return None if judgement.verdict is Verdict.NOT else judgement

    def _is_written_out(self, traits: Traits, theirs: Circle) -> bool:
        """Whether initials are followed, and the paper has a full name that their papers have."""
        if not self._network.bylines.owner.is_initials or traits.signature.is_initials:
            return False
        printed = traits.signature.printed
        return any(signatures.is_same(printed, own.printed) for own in theirs.signatures)

    def _closest_of_theirs(self, traits: Traits) -> list[Traits]:
        """The papers best tied to this one that are judged theirs, if only for their topic."""
        # A paper in the network is evidence for those papers, so it would vouch for itself.
        if traits.key in self._network.papers:
            return []
        ties = self._network.ties(traits)
        tied = [other for other in ties if ties[other] > LIKELY and other.key not in self._claims]
        closest = heapq.nlargest(_CLOSEST_PAPERS, tied, key=ties.__getitem__)
        return [other for other in closest if self._profile.judge(other).verdict is Verdict.THEIRS]

    @cached_property
    def _untainted(self) -> Circle:
        """The name's papers, less those that were rejected or have such a paper's co-authors."""
        listed = self._network.papers.values()
        unanswered = [traits for traits in listed if traits.key not in self._claims]
        tainted = self._strangers.among(unanswered)
        untainted = [traits for traits in unanswered if traits not in tainted]
        theirs = self._known.papers + untainted
        return Circle(theirs + self._vouched_by(theirs))

    @cached_property
    def _profile(self) -> Profile:
        known = self._known.papers
        profile = Profile(self._network, known, self._rejected.papers)
        if self._posted and (vouched := self._vouched_by(profile.circle.papers)):
            return Profile(self._network, known, self._rejected.papers, vouched)
        return profile

    def _vouched_by(self, theirs: list[Traits]) -> list[Traits]:
        """The posted papers that co-authors tie to these, directly or through one another."""
        waiting = set(self._posted) - self._strangers.among(self._posted)
        vouched: list[Traits] = []
        while waiting:
            found = CoauthorEvidence(self._network, Circle(theirs + vouched)).among(waiting)
            if not found:
                break
            vouched += sorted(found, key=lambda traits: traits.key)
            waiting -= found
        return vouched


def _does_not_fit(traits: Traits, known: Circle) -> bool:
    signature = traits.signature
    return initials.contradicts(signature, known) or initials.has_other_middle_name(
        signature, known
    )
