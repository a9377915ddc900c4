"""Answer the namesake scorer's tasks: JSON Lines in, predictions out. See docs/namesakes.md."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.rules import identity
from bot.rules.attribution import Dossier
from storage.models.paper import Paper

Record = dict[str, Any]


def papers_of(records: Iterable[Record]) -> list[Paper]:
    """The records are not from arXiv, so each gets an arXiv id that says nothing but its place in the list."""
    return [
        Paper(f"2501.{number:05}", record["title"], tuple(record["authors"]), record.get("abstract") or "")
        for number, record in enumerate(records, 1)
    ]


def replay(name: str, known: Sequence[Paper], stream: Sequence[Paper]) -> Iterator[str]:
    """Judge each paper as the bot does, afresh from the papers stored before it."""
    claims = {paper.key: True for paper in known}
    for seen, paper in enumerate(stream):
        dossier = Dossier(name, chosen=True, claims=claims, papers=[*known, *stream[:seen]], loaded=True)
        yield dossier.judge(paper, same_spelling=True).verdict.value


def clusters(name: str, papers: Sequence[Paper]) -> list[int]:
    person_of = {paper.id: number for number, own in enumerate(identity.split(name, papers)) for paper in own}
    return [person_of[paper.id] for paper in papers]


def answer(task: Record) -> Record:
    if "block" in task:
        return {"block": task["block"], "clusters": clusters(task["name"], papers_of(task["papers"]))}
    papers, known = papers_of(task["known"] + task["stream"]), len(task["known"])
    return {"task": task["task"], "decisions": list(replay(task["name"], papers[:known], papers[known:]))}


def main() -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(answer(json.loads(line))))


if __name__ == "__main__":
    main()
