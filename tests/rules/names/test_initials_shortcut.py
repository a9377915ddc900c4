"""The quick comparison of a full name with initials agrees with the general rule."""

from itertools import product

from bot.rules.names import likeness

GIVEN = (
    "Xiaoming",
    "Xinan",
    "Wei",
    "Mei-Lin",
    "Minjun",
    "Annika",
    "Joerg",
    "Anna M.",
    "Yu",
    "Prof",
    "TK",
)
FAMILY = ("Tao", "Kim", "Nguyen", "Li", "Xue", "Mueller", "Brandt", "Van", "Collaboration", "Jr")


def test_it_agrees_with_the_general_rule(monkeypatch):
    quick = {}
    for given, family, second in product(GIVEN, FAMILY, ("", "M. ", "N. ", "A. ", "J. ", "L. ")):
        pair = f"{given} {family}", f"{given[0]}. {second}{family}"
        if result := likeness._compare_with_initials(*pair):
            quick[pair] = result
    assert set(quick.values()) == {likeness.Likeness.POSSIBLE, likeness.Likeness.DIFFERENT}
    monkeypatch.setattr(likeness, "_compare_with_initials", lambda *_: None)
    assert {pair: likeness.compare(*pair) for pair in quick} == quick
