"""The papers that may be a person's: which they are, and how they can be answered in bulk."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from bot.rules.identity import Judgement, Network, Verdict
from bot.rules.identity.network import LIKELY
from bot.rules.papers.subjects import archive_of
from bot.rules.people import grouping
from bot.rules.text.wording import counted, joined
from storage.models.paper import Paper

# A post interrupts people, so it needs good odds. A list only counts a paper, so it needs far less.
WORTH_COUNTING = 0.02
WORTH_COUNTING_ELSEWHERE = 0.1  # in an archive where they have no paper
SHOWN_SPELLINGS = 4


@dataclass(frozen=True)
class Batch:
    """Papers that one answer can settle, because they share a spelling or a team."""

    keys: list[int]
    spelling: str = ""
    coauthors: Sequence[str] = ()

    @property
    def mark(self) -> int:
        """A menu names the batch by this, so an answer covers only the papers that it counted."""
        return zlib.crc32(str(sorted(self.keys)).encode())


def may_be_theirs(judgement: Judgement, paper: Paper, their_archives: Set[str]) -> bool:
    """Whether a list must count a paper that is not surely theirs."""
    if judgement.verdict is Verdict.UNSURE:
        return True
    if their_archives.isdisjoint(map(archive_of, paper.categories)):
        return judgement.likelihood >= WORTH_COUNTING_ELSEWHERE
    return judgement.likelihood >= WORTH_COUNTING


def by_spelling(doubtful: Mapping[int, str]) -> list[Batch]:
    """A batch for each spelling, the largest first."""
    return [
        Batch([key for key in doubtful if doubtful[key] == spelling], spelling)
        for spelling, _ in Counter(doubtful.values()).most_common()
    ]


def by_team(name: str, papers: Sequence[Paper]) -> list[Batch]:
    """A batch for each set of papers that co-authors tie together, the largest first."""
    network = Network(name, papers)
    waiting = {paper.key: paper for paper in papers}
    teams = []
    while waiting:
        reached = network.reach([network.papers[max(waiting)]], weakest=LIKELY)
        team = [waiting.pop(traits.key) for traits in reached if traits.key in waiting]
        if len(team) > 1:
            usual = grouping.coauthors(name, team, grouping.SHOWN_COAUTHORS)
            coauthors = [coauthor for coauthor, _ in usual]
            teams.append(Batch([paper.key for paper in team], coauthors=coauthors))
    return sorted(teams, key=lambda team: len(team.keys), reverse=True)


def signed(spellings: Iterable[str]) -> str:
    """The commonest spellings in words: "signed M. Holm (3) and M. K. Holm (1)"."""
    counts = Counter(spellings).most_common()
    if len(counts) == 1:
        return f"signed {counts[0][0]}"
    shown = [f"{spelling} ({count:,})" for spelling, count in counts[:SHOWN_SPELLINGS]]
    if rest := counts[SHOWN_SPELLINGS:]:
        shown.append(f"in {counted(len(rest), 'other way')}")
    return f"signed {joined(shown)}"


def left_out(doubtful: Mapping[int, str]) -> str:
    """What a list says about the papers that may be theirs, or "" if there are none."""
    if not doubtful:
        return ""
    papers = counted(len(doubtful), "paper")
    return f"Not listed: {papers} that may be theirs, {signed(doubtful.values())}."
