"""The examples in docs/names.md are true."""

import re
from pathlib import Path

import pytest

from bot.rules import names

PAGE = (Path(__file__).parents[3] / "docs" / "names.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    found = [
        line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")
    ]
    assert found
    return found


def taken(typed, signed=()):
    return names.only_person(names.settle(names.read_typed(typed), signed))


@pytest.mark.parametrize(("examples", "name"), rows("What may be typed as a name"))
def test_what_may_be_typed(examples, name):
    assert {taken(typed) for typed in re.findall("`(.+?)`", examples)} == {name}


@pytest.mark.parametrize(("example", "usual", "signed"), rows("Texts with two meanings"))
def test_texts_with_two_meanings(example, usual, signed):
    typed = example.strip("`")
    assert taken(typed) == usual
    assert taken(typed, [signed]) == signed
