import random

from bot.rules.names import bylines, signatures
from storage.models.paper import Paper

NAMES = [
    "Ada Brandt",
    "A. Brandt",
    "Anton Brandt",
    "Omar Sesay",
    "O. Sesay",
    "Inés Roca",
    "Mia Kent",
]


def test_the_finder_agrees_with_the_plain_rule():
    chance = random.Random(1)
    people = ["Ada Brandt", "Omar Sesay", "Ines Roca"]
    finder = bylines.SignatureFinder(people)
    for _ in range(200):
        authors = chance.sample(NAMES, chance.randint(0, 5))
        wanted = chance.sample(people, 2)
        assert finder.find(wanted, authors) == {
            signatures.signature(name, authors) for name in wanted
        } - {None}


def test_a_sole_author_is_first_and_stray_entries_hold_no_place():
    lists = [
        ("Ada Brandt",),
        ("A. Brandt", "Mia Kent"),
        ("Mia Kent", "A. Brandt", "et al"),
        ("Mia Kent", "Ada Brandt", "O. Sesay"),
    ]
    papers = [Paper("2401.00001", "Foam", authors) for authors in lists]
    assert bylines.signing("Ada Brandt", papers) == bylines.Signing(
        [("A. Brandt", 2)], first=2, last=1
    )
