"""Any number of papers, made of the corpus's real texts and a long tail of names.

Each paper has the title, abstract, subjects and number of authors of a real record, so the
vocabulary is the corpus's. Each author is drawn by rank, with a weight of 1/(rank + 400), from
three million names: the corpus's own, commonest first, and then its given and family names
recombined.
"""

import json
import math
import random
import textwrap
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from benchmarks import corpus
from storage.models.paper import Paper

NAMES = 3_000_000
FLATNESS = 400  # at three million papers, the commonest names then have several thousand each
PROLIFIC = "Wei Wang"
PROLIFIC_PAPERS = 5000  # at any size of index
FIRST_YEAR = 2015
MONTHS = 120


class Population:
    def __init__(self, folder: Path) -> None:
        self.records = list(corpus.read(folder))
        random.Random(0).shuffle(self.records)
        counts = Counter(name for paper in self.records for name in paper.authors)
        del counts[PROLIFIC]
        self.real_names = [name for name, _ in counts.most_common() if " " in name]

    def name(self, rank: int) -> str:
        real = self.real_names
        if rank < len(real):
            return real[rank]
        lap, place = divmod(rank, len(real))
        given = real[place].rpartition(" ")[0]
        family = real[(place + 7919 * lap) % len(real)].rpartition(" ")[2]
        return f"{given} {family}"

    def draw(self, chance: random.Random) -> str:
        return self.name(int(FLATNESS * (NAMES / FLATNESS) ** chance.random()) - FLATNESS)

    def write_snapshot(self, path: Path, size: int) -> None:
        """Write that many papers in the format of arXiv's JSON snapshot."""
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(record) + "\n" for record in self._snapshot(size))

    def _snapshot(self, size: int) -> Iterator[dict[str, object]]:
        chance = random.Random(size)
        a_month = math.ceil(size / MONTHS)
        prolific = set(chance.sample(range(size), min(PROLIFIC_PAPERS, size)))
        for number in range(size):
            model = self.records[number % len(self.records)]
            months, place = divmod(number, a_month)
            years, month = divmod(months, 12)
            day = datetime(FIRST_YEAR + years, 1 + month, 1 + 28 * place // a_month, tzinfo=UTC)
            authors = [self.draw(chance) for _ in model.authors]
            if number in prolific:
                authors[0] = PROLIFIC
            yield _record(f"{day:%y%m}.{place + 1:05}", day, model, authors)


def _record(paper_id: str, day: datetime, model: Paper, authors: list[str]) -> dict[str, object]:
    return {
        "id": paper_id,
        "submitter": authors[0],
        "authors": ", ".join(authors),
        "title": model.title,
        "comments": model.comment or None,
        "journal-ref": model.journal_ref or None,
        "doi": model.doi or None,
        "report-no": None,
        "categories": " ".join(model.categories),
        "license": None,
        "abstract": _wrapped(model.abstract),
        "versions": [{"version": "v1", "created": f"{day:%a, %d %b %Y} 12:00:00 GMT"}],
        "update_date": f"{day:%F}",
        "authors_parsed": [_parsed(name) for name in authors],
    }


def _parsed(name: str) -> list[str]:
    given, _, family = name.rpartition(" ")
    return [family, given, ""]


@cache
def _wrapped(abstract: str) -> str:
    return f"  {textwrap.fill(abstract, 79, break_on_hyphens=False, break_long_words=False)}\n"
