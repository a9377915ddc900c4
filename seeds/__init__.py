"""The bibliographic facts of one author's papers, so that a new install has a list to show."""

import json
from importlib.resources import files
from typing import TypedDict

AUTHOR = "Changlong Yu"
COAUTHOR = "Tuo Zhao"  # of a few of them


class Seed(TypedDict):
    id: str
    published: str
    categories: list[str]
    title: str
    authors: list[str]


def read() -> list[Seed]:
    """Newest first."""
    records: list[Seed] = json.loads((files(__name__) / "papers.json").read_text(encoding="utf-8"))
    return records
