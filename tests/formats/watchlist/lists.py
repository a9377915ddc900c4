"""Small lists, and ways to read them, for the tests of this folder."""

from bot.formats import watchlist

PEOPLE = ["Nora Quist", "Inés Peña", "Joost van Dam", "Xiao-Yu Tan"]
HALVES = [name.split(" ", 1) for name in PEOPLE]
TURNED = [f"{family}, {given}" for given, family in HALVES]


def read(content, signed=()):
    """`signed` are the names that arXiv's records hold."""
    file = watchlist.read(content if isinstance(content, bytes) else content.encode(), "list.txt")
    return watchlist.settled(file, signed)


def names_in(content, signed=()):
    found = read(content, signed)
    assert found.problems == []
    return [entry.name for entry in found.entries]


def lines(form, people=PEOPLE):
    return "".join(form.format(name=name, n=n) + "\n" for n, name in enumerate(people, 1))
