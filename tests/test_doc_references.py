"""The pages, headings, files, functions and tables that the docs point to exist."""

import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from storage.database import open_database

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
STEPS = re.findall(r"^\| \d+\. .* \| `(.+)` \| `(.+)\.py` \|(.*)\|$", ARCHITECTURE, re.MULTILINE)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_between_the_pages_is_broken(page):
    without_code = re.sub(r"`[^`]*`", "", prose(page))
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', without_code)
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_files_that_the_architecture_names_exist():
    paths = re.findall(r"`((?:bot|storage|tests|docs)/[a-z_/.]*)`", ARCHITECTURE)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_each_step_of_the_walk_names_a_function_in_its_file():
    assert len(STEPS) == len(re.findall(r"^\| \d+\. ", ARCHITECTURE, re.MULTILINE)) > 0
    for function, file, _ in STEPS:
        module = import_module(file.replace("/", "."))
        assert attrgetter(function)(module).__module__ == module.__name__


async def test_the_tables_of_the_walk_exist(tmp_path):
    named = {table for *_, tables in STEPS for table in re.findall(r"\w+", tables)}
    async with open_database(tmp_path / "byline.db") as db:
        rows = await db.read.all("SELECT name FROM sqlite_schema WHERE type = 'table'")
    assert named
    assert named <= {row["name"] for row in rows}
