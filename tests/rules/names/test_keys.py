"""Stored keys, and the prefixes that autocomplete looks up."""

import pytest

from bot.rules import names

PINNED = {
    "Changlong Yu": ("changlongyu", "yu changlong", "yu c"),
    "Chang-Long Yu": ("changlongyu", "yu changlong", "yu c"),
    "C. -L. Yu": ("cyu", "yu c", "yu c"),
    "Lei Xue": ("leixue", "xue lei", "xue l"),
    "Björn K. Mueller Jr": ("bjornmuller", "muller bjorn", "muller b"),
    "Joost van der Meer": ("joostvandermeer", "vandermeer joost", "vandermeer j"),
    "Xiao Di Wang": ("xiaodiwang", "wang xiaodi", "wang x"),
    "Ana Vega-Muñoz": ("anavegamunoz", "vegamunoz ana", "vegamunoz a"),
    "Weinan E": ("weinane", "e weinan", "e w"),
    "The H1 Collaboration": ("h1collaboration", "h1collaboration", "h1collaboration"),
    "Sukarno": ("sukarno", "sukarno", "sukarno"),
    "3}": ("", "", ""),
}


def test_keys_change_only_with_the_rule_version():
    reminder = "Databases hold the old keys: raise RULE_VERSION, then update this test."
    assert {
        name: (names.key(name), names.family_key(name), names.block(name)) for name in PINNED
    } == PINNED, reminder
    assert names.watch_keys("Annika Holm") == {"annikaholm", "holmannika", "aholm.", "annholm~"}, (
        reminder
    )
    assert names.watch_keys("A. Holm") == {"aholm", "holma"}, reminder
    assert names.RULE_VERSION == 1


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("changl", "Chang-Long Yu"),
        ("Changlong Y", "Changlong Yu"),
        ("Dr. Ida M. Ho", "Ida Holm"),
        ("Ida M.", "Ida M. Holm"),
        ("c. y", "C. Yu"),
        ("Joe", "Jörg Holm"),
        ("the aur", "Aurora Collaboration"),
    ],
)
def test_a_half_typed_name_leads_to_its_key(typed, name):
    prefix, _ = names.prefixes(typed)
    assert prefix
    assert names.key(name).startswith(prefix)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Yu, Chang", "Changlong Yu"),
        ("yu chang", "Changlong Yu"),
        ("Du Xi", "Xin Du"),
        ("Muñ", "Ana Munoz"),
        ("mue", "Ida Müller"),
        ("van der m", "Joost van der Meer"),
        ("van der Meer, J", "Joost van der Meer"),
        ("Vega-Mu", "Ana Vega-Muñoz"),
    ],
)
def test_a_half_typed_family_name_leads_to_its_family_key(typed, name):
    _, prefix = names.prefixes(typed)
    assert prefix
    assert names.family_key(name).startswith(prefix)


def test_a_comma_ends_the_family_name():
    assert names.prefixes("Yu,") == ("", "yu ")


@pytest.mark.parametrize("typed", ["", " ", "%", ", Ida"])
def test_text_without_a_name_has_no_prefix(typed):
    assert names.prefixes(typed) == ("", "")
