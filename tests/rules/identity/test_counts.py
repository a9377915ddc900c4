"""How common a name is taken to be."""

import gzip
import random

import pytest

from bot.rules.identity import NameCounts, background, counts, is_common


def test_the_search_finds_the_first_the_last_and_any_other_entry():
    lines = gzip.decompress(background.packaged("names.tsv.gz")).decode().splitlines()
    for line in [lines[0], lines[-1], *random.Random(0).sample(lines, 300)]:
        entry, count = line.split("\t")
        assert NameCounts().count(entry) == int(count)


@pytest.mark.parametrize("entry", ["", "randulfsen solveig", "wang we", "zzzzzz z", "王 伟"])
def test_an_unlisted_entry_is_rarer_than_any_listed_one(entry):
    assert NameCounts().count(entry) < counts.FEWEST_LISTED


@pytest.mark.parametrize("name", ["Wei Wang", "Wang, Wei", "David Brown", "M. Smith"])
def test_common_names(name):
    assert is_common(name)


@pytest.mark.parametrize(
    "name", ["Changlong Yu", "Yoshua Bengio", "A. Randulfsen", "ATLAS Collaboration", "Plato", ":"]
)
def test_rare_names_prolific_authors_and_collaborations_are_not_common(name):
    assert not is_common(name)


def test_the_stream_moves_a_count_both_ways():
    total = round(NameCounts().count(counts.TOTAL))
    pooled = NameCounts({counts.TOTAL: total, "brandt ada": 500, "wang wei": 0})
    assert pooled.rarity("brandt ada") < NameCounts().rarity("brandt ada")
    assert pooled.count("wang wei") == NameCounts().count("wang wei") / 2
    assert pooled.count("zhang lei") == NameCounts().count("zhang lei")
