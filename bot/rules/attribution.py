"""Whether a paper that carries a followed name is to be announced."""

import heapq
from collections.abc import Iterable, Mapping
from functools import cached_property

from bot.rules import identity, names
from bot.rules.identity import CoauthorEvidence, Judgement, Network, Profile, Verdict, initials
from bot.rules.identity.circle import Circle
from bot.rules.identity.network import LIKELY
from bot.rules.identity.traits import Traits
from storage.models.paper import Paper

BY_NAME = Judgement(Verdict.THEIRS, "", 1.0)

_VOUCHED = 0.95
_CLOSEST_PAPERS = 3


class Dossier:
    """What one server or user knows about a followed name: its shared network, and their answers."""

    def __init__(
        self,
        network: Network,
        claims: Mapping[int, bool],
        claimed: Iterable[Paper] = (),
        *,
        chosen: bool,
        loaded: bool,
    ) -> None:
        """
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
        traits = self._network.traits_of(paper)
        theirs = self._untainted
        if traits in theirs.members:  # a paper may not vouch for itself
            theirs = Circle(other for other in theirs.members if other is not traits)
        is_the_name = same_spelling or self._is_written_out(traits, theirs)
        if is_the_name and not self._strangers.reason(paper):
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
        """Whether initials are followed, and the paper has a full name that their papers have too."""
        if not self._network.bylines.owner.is_initials or traits.signature.is_initials:
            return False
        printed = traits.signature.printed
        return any(names.compare(printed, own.printed) is names.Likeness.SAME for own in theirs.signatures)

    def _closest_of_theirs(self, traits: Traits) -> list[Traits]:
        """The papers tied to this one that are the person's, though perhaps only by topic."""
        ties = self._network.ties(traits)
        closest = heapq.nlargest(_CLOSEST_PAPERS, ties, key=ties.__getitem__)
        return [
            other
            for other in closest
            if ties[other] > LIKELY
            and other.key not in self._claims
            and traits.key not in self._network.papers
            and self._profile.judge(other).verdict is Verdict.THEIRS
        ]

    @cached_property
    def _untainted(self) -> Circle:
        """The name's papers, less those that were rejected or have such a paper's co-authors."""
        unanswered = [traits for traits in self._network.papers.values() if traits.key not in self._claims]
        tainted = self._strangers.among(unanswered)
        return Circle(self._known.members + [traits for traits in unanswered if traits not in tainted])
