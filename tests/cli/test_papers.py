"""`byline papers`, `byline demo` and `byline --help`, as real processes."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.cli.host import byline
from tests.rig import BYLINE, old

ANNIKA = "Annika Lindqvist"


@pytest.fixture
def papers():
    return [
        old("2401.00007", ANNIKA, title=r"On $\alpha$-decay [red]", categories=["nucl-th"]),
        old("2502.00007", "Oskar Brandt", ANNIKA),
        old("2503.00007", "Annika Falk", "Tove Lindqvist"),
    ]


async def test_a_list_is_fetched_and_then_known_offline(rig):
    table = await rig.cli("papers", "lindqvist, annika")
    assert (table.status, table.err) == (0, "")
    assert "2 papers" in table.out
    assert "On α-decay [red]" in table.out
    asked = len(rig.arxiv.requests)
    found = json.loads((await rig.cli("papers", ANNIKA, "--offline", "--format", "json")).out)
    assert [paper["id"] for paper in found] == ["2502.00007", "2401.00007"]
    assert len(rig.arxiv.requests) == asked


async def test_a_name_needs_no_quotes(rig):
    assert "2 papers" in (await rig.cli("papers", "Annika", "Lindqvist", "--format", "table")).out


async def test_the_table_marks_a_withdrawal_and_shows_only_real_authors(rig):
    authors = ["Ada Brandt", ":", "On behalf of the CMS Collaboration"]
    rig.arxiv.announce(
        old("2404.00007", *authors, comment="This paper has been withdrawn by the authors")
    )
    table = (await rig.cli("papers", "Ada Brandt")).out
    assert "[Withdrawn] Notes on problem" in table
    assert "Ada Brandt, CMS Collaboration" in table


async def test_an_empty_list_is_explained(rig):
    assert "Leave out --offline" in (await rig.cli("papers", ANNIKA, "--offline")).err
    assert "matches 1999" in (await rig.cli("papers", ANNIKA, "--year", "1999")).err


@pytest.mark.parametrize(
    ("encoding", "arguments"),
    [("cp1252", ["papers", ANNIKA]), ("cp437", ["demo"]), ("ascii", ["--help"])],
)
async def test_output_in_a_legacy_code_page_is_no_failure(rig, encoding, arguments):
    result = await byline(rig, *arguments, PYTHONIOENCODING=encoding)
    assert (result.status, result.err) == (0, "")
    assert result.out


def test_the_version_is_the_packages():
    assert (
        subprocess.check_output([BYLINE, "--version"], text=True)
        == f"byline {version('byline-bot')}\n"
    )


async def test_filters_and_formats_combine(rig):
    result = await rig.cli("papers", ANNIKA, "--category", "NUCL-TH", "--format", "BibTeX")
    assert result.out.count("@misc") == 1
    assert "2401.00007" in result.out


async def test_with_arxiv_down_the_seeds_are_called_incomplete_and_an_unknown_name_fails(rig):
    rig.arxiv.down = True
    seeded, unknown = await rig.cli("papers", "Changlong Yu"), await rig.cli("papers", ANNIKA)
    assert seeded.status == 0
    assert "at least 18 papers" in seeded.out
    assert "may be incomplete" in seeded.err
    assert (unknown.status, unknown.out) == (1, "")
    assert "arXiv" in unknown.err
    assert "no papers" not in unknown.err


async def test_a_misspelt_name_gets_a_suggestion(rig):
    result = await rig.cli("papers", "Changlog Yu", "--year", "2025", "--format", "json")
    assert (result.status, json.loads(result.out)) == (0, [])
    assert "Did you mean Changlong Yu" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["x" * 101], "100"),
        ([ANNIKA, "--category", "cooking"], "cooking"),
        (["arxiv.org/abs/2401.00007"], "a paper"),
    ],
    ids=["name", "category", "link"],
)
async def test_a_wrong_call_exits_2_with_the_cause(rig, arguments, cause):
    result = await rig.cli("papers", *arguments)
    assert (result.status, result.out, rig.arxiv.requests) == (2, "", [])
    assert cause in result.err


async def test_the_demo_replays_one_paper_and_leaves_no_trace(rig):
    result = await rig.cli("demo", token="")
    assert (result.status, result.err) == (0, "")
    assert "replay" in result.out
    assert result.out.count("New paper by Changlong Yu") == 1
    assert result.out.partition("5. /picks")[2].count("Like “") == 3
    assert (list(rig.folder.iterdir()), rig.arxiv.requests, rig.discord.requests) == ([], [], [])


def test_help_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", BYLINE, "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"discord", "matplotlib", "numpy", "aiohttp"})
