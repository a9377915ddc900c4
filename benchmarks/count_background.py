"""Derive the tables of names, words and topics in `bot/rules/identity/`.

python -m benchmarks.count_background CORPUS NAME_COUNTS

CORPUS is a folder of arXiv records. NAME_COUNTS is a gzipped file whose lines hold an author
string, a tab, and its number of papers among those of at most 50 authors.
"""

import gzip
import json
import sys
from base64 import b64encode
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks import corpus
from bot.rules import names
from bot.rules.identity import background, counts

LISTED_STEMS = 2500  # whatever is rarer needs no count to be known as rare
TOPIC_STEMS = 4000
FOLDER = Path(background.__file__).parent


def name_table(path: Path) -> bytes:
    """The counts in the form that `bot.rules.identity.counts` searches."""
    entries: Counter[str] = Counter()
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            printed, _, papers = line.rpartition("\t")
            family, _, given = counts.key_of(printed).partition(" ")
            if given and not names.is_collaboration(printed):
                parts = (f"{family} ", f" {given}", f" {given[0]}")
                counted = {counts.TOTAL, f"{family} {given}", *parts}
                entries.update(dict.fromkeys(counted, int(papers)))
    listed = [entry for entry, count in entries.items() if count >= counts.FEWEST_LISTED]
    lines = [f"{entry}\t{entries[entry]}\n".encode() for entry in listed]
    return gzip.compress(b"".join(sorted(lines)), mtime=0)


def word_table(stems: Counter[str], papers: int) -> dict[str, object]:
    """The commonest stems, grouped by their count to two digits."""
    by_count: defaultdict[int, list[str]] = defaultdict(list)
    for stem in _commonest(stems, LISTED_STEMS):
        by_count[int(float(f"{stems[stem]:.2g}"))].append(stem)
    grouped = {count: " ".join(sorted(listed)) for count, listed in by_count.items()}
    return {"total": papers, "counts": grouped}


def topic_table(texts: list[set[str]], stems: Counter[str]) -> dict[str, str]:
    """Latent semantic analysis: each stem's place on the main axes of the TF-IDF vectors."""
    listed = sorted(_commonest(stems, TOPIC_STEMS))
    column_of = {stem: index for index, stem in enumerate(listed)}
    rarity = np.log(len(texts) / np.array([stems[stem] for stem in listed]))
    together = np.zeros((len(listed), len(listed)))
    for text in texts:
        if columns := [column_of[stem] for stem in text if stem in column_of]:
            weights = rarity[columns]
            together[np.ix_(columns, columns)] += np.outer(weights, weights) / (weights**2).sum()
    # The last eigenvector is only the average paper.
    axes = np.linalg.eigh(together)[1][:, -1 - background.TOPIC_AXES : -1]
    packed = np.rint(127 * axes / np.linalg.norm(axes, axis=1, keepdims=True)).astype(np.int8)
    return {stem: b64encode(packed[column_of[stem]].tobytes()).decode() for stem in listed}


def _commonest(stems: Counter[str], limit: int) -> list[str]:
    return sorted(stems, key=lambda stem: (-stems[stem], stem))[:limit]


def _write(filename: str, content: object) -> None:
    (FOLDER / filename).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")


def main(corpus_folder: Path, name_counts: Path) -> None:
    (FOLDER / "names.tsv.gz").write_bytes(name_table(name_counts))
    papers = corpus.read(corpus_folder)
    texts = [set(background.stems(f"{paper.title} {paper.abstract}")) for paper in papers]
    stems = Counter(stem for text in texts for stem in text)
    _write("words.json", word_table(stems, len(texts)))
    _write("topics.json", topic_table(texts, stems))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
