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
    "Xiaoming J",
    "Mei-Lin A.",
    "Li-Van",
    "Jian -M. L.",
    "Yu",
    "Prof",
    "TK",
)
FAMILY = ("Tao", "Kim", "Nguyen", "Li", "Xue", "Mueller", "Brandt", "Van", "Collaboration", "Jr")
INITIALS = ("", "M. ", "-M. ", "N. ", "-A. ", "J. ", "L. ")


def test_it_agrees_with_the_general_rule(monkeypatch):
    quick = {}
    for given, family, second, third in product(GIVEN, FAMILY, INITIALS, INITIALS):
        pair = f"{given} {family}", f"{given[0]}. {second}{third}{family}"
        if result := likeness._compare_with_initials(*pair):
            quick[pair] = result
    assert set(quick.values()) == {likeness.Likeness.POSSIBLE, likeness.Likeness.DIFFERENT}
    monkeypatch.setattr(likeness, "_compare_with_initials", lambda *_: None)
    assert {pair: likeness.compare(*pair) for pair in quick} == quick
