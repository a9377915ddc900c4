"""Counts and venues in every format."""

import csv
import io
import json
from dataclasses import replace
from datetime import UTC, datetime

import bibtexparser
import pytest

from bot.formats import bibtex
from bot.formats.exports import ExportFormat
from bot.formats.works import Work
from storage.models.citations import CitationStats
from storage.models.paper import Paper
from tests.formats.rendering import render

PAPER = Paper("2401.00001", "Foam", ("Ada Brandt",))
UNKNOWN = Paper("2402.00001", "Lava", ("Ada Brandt",))
STATS = CitationStats(377, datetime(2027, 3, 9, tzinfo=UTC), "Foam Letters", doi="10.1234/foam.7")
KNOWN = {PAPER.key: STATS}


def text_of(papers, form, stats=KNOWN):
    return render(papers, form, title="Papers", stats=stats).decode("utf-8-sig")


@pytest.mark.parametrize("form", ExportFormat)
def test_the_figures_come_with_their_source_and_date(form):
    text = text_of([PAPER], form)
    for fact in ("377", "Foam Letters", "10.1234/foam.7", "Semantic Scholar", "2027-03-09"):
        assert fact in text
    assert "Scholar" not in text_of([UNKNOWN], form, {})


@pytest.mark.parametrize("form", ExportFormat)
def test_arxivs_own_reference_comes_first(form):
    text = text_of([replace(PAPER, journal_ref="Lava Review 3", doi="10.9/lava")], form)
    assert ("Lava Review 3" in text, "10.9/lava" in text) == (True, True)
    assert ("Foam Letters" in text, "foam.7" in text) == (False, False)


def test_new_columns_come_last_and_unknown_is_not_zero():
    old_rows = csv.reader(io.StringIO(text_of([PAPER, UNKNOWN], ExportFormat.csv, None)))
    rows = list(csv.reader(io.StringIO(text_of([PAPER, UNKNOWN], ExportFormat.csv))))
    assert [row[:-5] for row in rows] == list(old_rows)
    assert [row[-3] for row in rows] == ["citations", "377", ""]
    assert [
        each["citations"] for each in json.loads(text_of([PAPER, UNKNOWN], ExportFormat.json))
    ] == [377, None]


def test_bibtex_keeps_its_fields_and_a_venue_is_not_tex():
    stats = replace(STATS, venue=r"\input{x} $5 & $6 }")
    (before,) = bibtexparser.loads(bibtex.entry(Work.of_paper(PAPER))).entries
    (after,) = bibtexparser.loads(bibtex.entry(Work.of_paper(PAPER, stats))).entries
    assert before.items() < after.items()
    assert (
        after["note"]
        == r"\textbackslash{}input\textbraceleft{}x\textbraceright{} \$5 \& \$6 \textbraceright{}"
    )
