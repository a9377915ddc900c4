import struct
import subprocess
import sys

import pytest

from bot.formats import chart
from storage.models.paper import Paper


def paper(year, *categories):
    return Paper(f"{year % 100:02}06.00001", "Title", ("Tom Hale",), categories=categories)


def test_a_paper_counts_once_under_its_primary_subject():
    papers = [paper(2020, "cs.AI", "cs.CL"), paper(2021, "cs.CL"), paper(2019, "cs.CL")]
    assert list(chart.counts(papers).items()) == [
        ("cs.CL", {2019: 1, 2021: 1}),
        ("cs.AI", {2020: 1}),
    ]


def test_rare_and_missing_subjects_are_other_and_come_last():
    common = [paper(2020, code) for code in ("cs.AI", "cs.CL", "cs.CV", "cs.IR", "cs.LG")] * 2
    counts = chart.counts(
        [paper(2018), paper(2018), paper(2018, "math.AG"), paper(2019, "hep-th"), *common]
    )
    assert list(counts.items())[5:] == [("other", {2018: 3, 2019: 1})]


def test_the_alt_text_gives_the_figures():
    assert chart.describe({"cs.CL": {2019: 1, 2021: 2}, "other": {2021: 1}}) == (
        "Bar chart of papers per year, stacked by subject: 4 papers from 2019 to 2021. "
        "By subject: cs.CL 3, other 1. By year: 2019: 1, 2021: 3."
    )
    assert "1 paper in 2020." in chart.describe({"gr-qc": {2020: 1}})


def test_the_alt_text_fits_discords_limit():
    assert len(chart.describe({"cs.CL": dict.fromkeys(range(1900, 2100), 100)})) <= 1024


@pytest.mark.parametrize(
    "counts",
    [
        {},
        {"cs.CL": {2024: 1}},
        {r"$\frac$": {2020: 2}, "other": dict.fromkeys(range(1992, 2027), 140)},
    ],
    ids=["no year", "one year", "35 years"],
)
def test_the_picture_is_a_png_of_one_size(counts):
    picture = chart.draw(counts)
    assert picture.startswith(b"\x89PNG")
    assert struct.unpack(">II", picture[16:24]) == (960, 640)


@pytest.mark.parametrize(
    ("subjects", "columns"),
    [
        ("hep-ex nucl-ex physics.ins-det", ["hep-ex", "nucl-ex", "physics.ins-det"]),
        ("cs.CL cs.LG cs.AI cs.IR cs.CV other", ["cs.CL cs.IR", "cs.LG cs.CV", "cs.AI other"]),
        (
            "cond-mat.mes-hall cond-mat.supr-con other",
            ["cond-mat.mes-hall other", "cond-mat.supr-con"],
        ),
    ],
)
def test_the_legend_reads_across_and_wraps_evenly(subjects, columns):
    assert [" ".join(column) for column in chart._legend_columns(subjects.split())] == columns


def test_counting_does_not_load_matplotlib():
    code = "import sys; from bot.formats import chart; chart.describe(chart.counts([])); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout
    assert "matplotlib" not in loaded
