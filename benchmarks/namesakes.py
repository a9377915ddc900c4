"""Answer the namesake scorer's tasks: JSON Lines in, predictions out.

See docs/development/namesakes.md.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from bot.rules import identity, names
from bot.rules.identity import Judgement, Network, Verdict
from bot.rules.names import Likeness, signatures
from bot.rules.people.attribution import MOST_POSTED, PersonJudge
from storage.models.paper import Paper

Record = dict[str, Any]


class Question(NamedTuple):
    """A paper to judge. The network holds the name's papers up to this one."""

    network: Network
    known: list[Paper]
    paper: Paper
    likeness: Likeness  # of the followed name and the paper's author who is most like it


def papers_of(records: Sequence[Record], first: int = 1) -> list[Paper]:
    """Each record gets an arXiv id that says nothing but its place in the list."""
    return [
        Paper(
            id=f"2501.{number:05}",
            title=record["title"],
            authors=tuple(record["authors"]),
            abstract=record.get("abstract") or "",
            categories=tuple(record.get("categories") or ()),
        )
        for number, record in enumerate(records, first)
    ]


def likeness(name: str, paper: Paper) -> Likeness:
    printed = signatures.signature(name, paper.authors)
    return names.compare(name, printed) if printed else Likeness.DIFFERENT


def catalogue(name: str, papers: Sequence[Paper]) -> list[Paper]:
    """The name's papers as the bot lists them: other spellings need a usual co-author."""
    same = [paper for paper in papers if likeness(name, paper) is Likeness.SAME]
    possible = [paper for paper in papers if likeness(name, paper) is Likeness.POSSIBLE]
    if not possible:
        return same
    return same + list(compress(possible, identity.vouch(name, same, possible)))


def replay(task: Record) -> Iterator[Question]:
    """Feed the stream to a network, and pause at each paper that the task asks about."""
    name = task["name"]
    earlier = papers_of(task.get("earlier", []))
    known = papers_of(task["known"], first=len(earlier) + 1)
    stream = papers_of(task["stream"], first=len(earlier) + len(known) + 1)
    network = Network(name, catalogue(name, earlier + known))
    seen = 0
    for index in task.get("asked", range(len(stream))):
        arrived = stream[seen : index + 1]
        network.extend(paper for paper in arrived if likeness(name, paper) is Likeness.SAME)
        seen = index + 1
        yield Question(network, known, stream[index], likeness(name, stream[index]))


def judgements(task: Record) -> Iterator[Judgement]:
    """What a poll would say of each paper that the task asks about. Nobody answers its posts."""
    posted: list[Paper] = []  # under other spellings
    for network, known, paper, spelling in replay(task):
        if spelling is Likeness.DIFFERENT:
            yield Judgement(Verdict.NOT, "another name", 0.0)
            continue
        claims = {own.key: True for own in known}
        unlisted = [own for own in known if own.key not in network.papers]
        person_judge = PersonJudge(
            network, claims, unlisted, chosen=True, loaded=True, posted=posted
        )
        judgement = person_judge.judge(paper, same_spelling=spelling is Likeness.SAME)
        if spelling is Likeness.POSSIBLE and judgement.verdict is not Verdict.NOT:
            posted = [*posted, paper][-MOST_POSTED:]
        yield judgement


def clusters(name: str, papers: Sequence[Paper]) -> list[int]:
    people = identity.split(name, papers)
    person_of = {paper.id: number for number, own in enumerate(people) for paper in own}
    return [person_of[paper.id] for paper in papers]


def answer(task: Record) -> Record:
    if "block" in task:
        papers = papers_of(task["papers"])
        return {"block": task["block"], "clusters": clusters(task["name"], papers)}
    decisions = [judgement.verdict.value for judgement in judgements(task)]
    return {"task": task["task"], "decisions": decisions}


def main() -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(answer(json.loads(line))))


if __name__ == "__main__":
    main()
