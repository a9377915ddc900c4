"""Answer the namesake scorer's tasks: JSON Lines in, predictions out.

See docs/development/namesakes.md.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.rules import identity
from bot.rules.identity import Network
from bot.rules.people.attribution import PersonJudge
from storage.models.paper import Paper

Record = dict[str, Any]


class Question(NamedTuple):
    """A paper to judge. The network holds the name's papers up to this one."""

    network: Network
    known: list[Paper]
    paper: Paper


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


def replay(task: Record) -> Iterator[Question]:
    """Feed the stream to a network, and pause at each paper that the task asks about."""
    earlier = papers_of(task.get("earlier", []))
    known = papers_of(task["known"], first=len(earlier) + 1)
    stream = papers_of(task["stream"], first=len(earlier) + len(known) + 1)
    network = Network(task["name"], earlier + known)
    seen = 0
    for index in task.get("asked", range(len(stream))):
        network.extend(stream[seen : index + 1])
        seen = index + 1
        yield Question(network, known, stream[index])


def decide(question: Question) -> str:
    claims = {paper.key: True for paper in question.known}
    person_judge = PersonJudge(question.network, claims, chosen=True, loaded=True)
    return person_judge.judge(question.paper, same_spelling=True).verdict.value


def clusters(name: str, papers: Sequence[Paper]) -> list[int]:
    people = identity.split(name, papers)
    person_of = {paper.id: number for number, own in enumerate(people) for paper in own}
    return [person_of[paper.id] for paper in papers]


def answer(task: Record) -> Record:
    if "block" in task:
        papers = papers_of(task["papers"])
        return {"block": task["block"], "clusters": clusters(task["name"], papers)}
    return {"task": task["task"], "decisions": list(map(decide, replay(task)))}


def main() -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(answer(json.loads(line))))


if __name__ == "__main__":
    main()
