"""Derive `background.json` and `topics.json` in `bot/rules/identity/` from a corpus of arXiv records.

python -m benchmarks.count_background CORPUS
"""

import json
import sys
from base64 import b64encode
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks import corpus
from bot.rules import names
from bot.rules.identity import background

ENTRIES = 2500  # of each kind; whatever is rarer needs no count to be known as rare
TOPIC_STEMS = 4000
LONGEST_LIST = 50  # one large collaboration would make all its members' names look common
FEWEST_BEARERS = 3  # and so would one prolific author


def _commonest(counts: Counter[str], limit: int) -> list[str]:
    return sorted(counts, key=lambda entry: (-counts[entry], entry))[:limit]


def _table(counts: Counter[str], total: int) -> dict[str, object]:
    by_count: defaultdict[int, list[str]] = defaultdict(list)
    for entry in _commonest(counts, ENTRIES):
        by_count[int(float(f"{counts[entry]:.2g}"))].append(entry)
    return {"total": total, "counts": {count: " ".join(sorted(entries)) for count, entries in by_count.items()}}


def _name_table(pairs: Counter[tuple[str, str]]) -> dict[str, object]:
    """Count the first half of each (part, rest of the name) pair."""
    bearers = Counter(part for part, _ in pairs)
    counts: Counter[str] = Counter()
    for (part, _), count in pairs.items():
        if bearers[part] >= FEWEST_BEARERS and part and " " not in part:
            counts[part] += count
    return _table(counts, pairs.total())


def _topics(texts: list[set[str]], counts: Counter[str]) -> dict[str, str]:
    """Latent semantic analysis: each stem's place on the main axes of the papers' TF-IDF vectors."""
    stems = sorted(_commonest(counts, TOPIC_STEMS))
    column = {stem: index for index, stem in enumerate(stems)}
    rarity = np.log(len(texts) / np.array([counts[stem] for stem in stems]))
    together = np.zeros((len(stems), len(stems)))
    for text in texts:
        if found := [column[stem] for stem in text if stem in column]:
            together[np.ix_(found, found)] += np.outer(rarity[found], rarity[found]) / (rarity[found] ** 2).sum()
    # The last eigenvector is only the average paper.
    axes = np.linalg.eigh(together)[1][:, -1 - background.TOPIC_AXES : -1]
    packed = np.rint(127 * axes / np.linalg.norm(axes, axis=1, keepdims=True)).astype(np.int8)
    return {stem: b64encode(row.tobytes()).decode() for stem, row in zip(stems, packed, strict=True)}


def _write(filename: str, content: object) -> None:
    Path(background.__file__).with_name(filename).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")


def main(folder: Path) -> None:
    papers = list(corpus.read(folder))
    printed = [name for paper in papers if len(paper.authors) <= LONGEST_LIST for name in paper.authors]
    people = Counter(background.name_parts(name) for name in printed if not names.is_group(name))
    texts = [set(background.stems(f"{paper.title} {paper.abstract}")) for paper in papers]
    words = Counter(stem for text in texts for stem in text)
    tables = {
        "family": _name_table(people),
        "given": _name_table(Counter({(given, family): n for (family, given), n in people.items() if given[1:]})),
        "word": _table(words, len(papers)),
    }
    _write("background.json", tables)
    _write("topics.json", _topics(texts, words))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
