"""Derive `bot/rules/identity/background.json`: how common names and words are on arXiv.

python -m benchmarks.count_background papers-*.jsonl.gz
"""

import gzip
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.rules import names
from bot.rules.identity import background
from storage.paper import Paper

ENTRIES = 2500  # of each kind; whatever is rarer needs no count to be known as rare
LONGEST_LIST = 50  # one large collaboration would make all its members' names look common
FEWEST_BEARERS = 3  # and so would one prolific author


def read_corpus(paths: Iterable[Path]) -> Iterator[Paper]:
    """Read gzipped JSON Lines of arXiv records."""
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                authors, categories = tuple(record["authors"]), tuple(record.get("categories", ()))
                yield Paper(record["id"], record["title"], authors, record.get("abstract", ""), categories)


def _table(counts: Counter[str], total: int) -> dict[str, object]:
    by_count: defaultdict[int, list[str]] = defaultdict(list)
    for entry, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:ENTRIES]:
        by_count[int(float(f"{count:.2g}"))].append(entry)
    return {"total": total, "counts": {count: " ".join(sorted(entries)) for count, entries in by_count.items()}}


def _name_table(pairs: Counter[tuple[str, str]]) -> dict[str, object]:
    """Count the first half of each (part, rest of the name) pair."""
    bearers = Counter(part for part, _ in pairs)
    counts: Counter[str] = Counter()
    for (part, _), count in pairs.items():
        if bearers[part] >= FEWEST_BEARERS and part and " " not in part:
            counts[part] += count
    return _table(counts, pairs.total())


def main(paths: Iterable[Path]) -> None:
    papers = list(read_corpus(paths))
    printed = [name for paper in papers if len(paper.authors) <= LONGEST_LIST for name in paper.authors]
    people = Counter(background.name_parts(name) for name in printed if not names.is_group(name))
    words = Counter(word for paper in papers for word in set(background.stems(f"{paper.title} {paper.abstract}")))
    tables = {
        "family": _name_table(people),
        "given": _name_table(Counter({(given, family): n for (family, given), n in people.items() if given[1:]})),
        "word": _table(words, len(papers)),
    }
    Path(background.__file__).with_suffix(".json").write_text(json.dumps(tables, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
