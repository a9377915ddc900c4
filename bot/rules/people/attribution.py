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
    ) -> None:
        """Read the answers. The network is not changed by them.

        claims: for each answered paper's key, whether it is the person's
        claimed: the answered papers that name the person, but are not in the network
        chosen: whether one person of this name is meant, or all
        loaded: whether the network holds the whole catalogue
        """
        self._network = network
        self._claims = claims
        self._chosen = chosen
        self._loaded = loaded
        answered = [network.papers[key] for key in sorted(claims) if key in network.papers]
        answered += map(network.traits_of, claimed)
        self._known = Circle(traits for traits in answered if claims[traits.key])
        self._rejected = Circle(traits for traits in answered if not claims[traits.key])
        self._profile = Profile(network, self._known.members, self._rejected.members)
        self._strangers = CoauthorEvidence(network, self._rejected)

    def judge(self, paper: Paper, *, same_spelling: bool) -> Judgement:
        if self._claims.get(paper.key) is True:
            return Judgement(Verdict.THEIRS, identity.ANSWERED, 1.0)
        if self._claims.get(paper.key) is False:
            return Judgement(Verdict.NOT, identity.ANSWERED, 0.0)
        if self._chosen and not self._known.members:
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
            return self._profile.judge(traits)
        if initials.contradicts(traits.signature, self._known):
            return Judgement(Verdict.NOT, "the name does not fit the one on their papers", 0.0)
        theirs = self._profile.circle_without(traits).members + self._closest_of_theirs(traits)
        return self._by_company(paper, traits, Circle(dict.fromkeys(theirs)))

    def _for_name(self, paper: Paper, same_spelling: bool) -> Judgement:
        """Every namesake is wanted, until an answer says otherwise."""
        is_rejected_team = self._strangers.reason(paper) is not None
        if same_spelling and not is_rejected_team:
            return BY_NAME
        traits = self._network.traits_of(paper)
        theirs = self._untainted
        if traits in theirs.members:  # a paper may not vouch for itself
            theirs = Circle(other for other in theirs.members if other is not traits)
        if self._is_written_out(traits, theirs) and not is_rejected_team:
            return BY_NAME
        return self._by_company(paper, traits, theirs)

    def _by_company(self, paper: Paper, traits: Traits, theirs: Circle) -> Judgement:
        """The verdict on a paper that the name alone does not settle."""
        if reason := CoauthorEvidence(self._network, theirs).reason(paper):
            return Judgement(Verdict.THEIRS, reason, _VOUCHED)
        if self._strangers.reason(paper):
            return Judgement(Verdict.NOT, identity.LIKE_REJECTED, 0.0)
        return initials.by_field(self._network, traits, theirs)

    def _is_written_out(self, traits: Traits, theirs: Circle) -> bool:
        """Whether initials are followed, and this paper has a full name that theirs have too."""
        if not self._network.bylines.owner.is_initials or traits.signature.is_initials:
            return False
        printed = traits.signature.printed
        return any(signatures.is_same(printed, own.printed) for own in theirs.signatures)

    def _closest_of_theirs(self, traits: Traits) -> list[Traits]:
        """The papers tied to this one that are the person's, though perhaps only by topic."""
        if traits.key in self._network.papers:  # it would be evidence for them, and so for itself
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
        return Circle(self._known.members + untainted)
