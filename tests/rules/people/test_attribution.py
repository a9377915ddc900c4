"""What a subscription announces, given the answers of its server."""

from itertools import count

import pytest

from bot.rules.identity import Network, Verdict
from bot.rules.people.attribution import PersonJudge
from storage.models.paper import Paper

PARSING = ("Parsing low-resource languages with treebank transfer", "cs.CL")
MAGNETS = ("Magnon bands of a honeycomb antiferromagnet", "cond-mat.str-el")
_numbers = count(1)


def paper(*authors, about=PARSING):
    return Paper(f"2501.{next(_numbers):05}", about[0], authors, categories=about[1:])


LINGUIST = [paper("Wei Wang", "Ada Brandt", "Omar Sesay") for _ in range(6)]
PHYSICIST = [paper("Wei Wang", "Ilse Varga", "Tomas Quist", about=MAGNETS) for _ in range(6)]


def wang(*, yes=(), no=(), more=(), loaded=True):
    claims = {own.key: True for own in yes} | {other.key: False for other in no}
    return PersonJudge(
        Network("Wei Wang", [*LINGUIST, *PHYSICIST, *more]), claims, chosen=bool(yes), loaded=loaded
    )


def verdict(person_judge, new, name="Wei Wang"):
    return person_judge.judge(new, same_spelling=name in new.authors).verdict


def test_a_name_alone_announces_every_namesake():
    assert verdict(wang(), paper("Wei Wang", "Zoe Kettering", about=MAGNETS)) is Verdict.THEIRS


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (paper("Ada Brandt", "Wei Wang", "Nils Okoro"), Verdict.THEIRS),
        (paper("Wei Wang", "Zoe Kettering", "Hal Nakagawa"), Verdict.UNSURE),
        (paper("Wei Wang", "Ilse Varga", about=MAGNETS), Verdict.NOT),
        (paper("W. Wang", "A. Brandt", "O. Sesay"), Verdict.THEIRS),
        (paper("W. Wang", "I. Varga", "T. Quist", about=MAGNETS), Verdict.NOT),
    ],
)
@pytest.mark.parametrize("stored", [False, True])
def test_a_chosen_person_is_told_from_namesakes(new, expected, stored):
    assert verdict(wang(yes=LINGUIST[2:3], more=[new] * stored), new) is expected


def following(name, listed, claimed=()):
    """A chosen person if a paper is claimed, and otherwise everyone of the name."""
    claims = {own.key: True for own in claimed}
    unlisted = [own for own in claimed if own not in listed]
    return PersonJudge(Network(name, listed), claims, unlisted, chosen=bool(claimed), loaded=True)


@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize(
    ("name", "new", "expected"),
    [
        (
            "Annika Lindqvist",
            paper("A. Lindqvist", "A. Brandt", "O. Sesay", about=MAGNETS),
            Verdict.THEIRS,
        ),
        ("Annika Lindqvist", paper("A. Lindqvist", "I. Varga"), Verdict.UNSURE),
        (
            "Annika Lindqvist",
            paper("A. Lindqvist", "I. Varga", about=("Sorting networks", "cs.DS")),
            Verdict.UNSURE,
        ),
        ("Annika Lindqvist", paper("A. Lindqvist", "I. Varga", about=MAGNETS), Verdict.NOT),
        ("Wei Wang", paper("W. Wang", "I. Varga"), Verdict.NOT),
        ("Mary Smith", paper("M. Smith", "I. Varga"), Verdict.NOT),
    ],
)
def test_initials_need_a_coauthor_or_else_a_rare_name_in_its_field(name, new, expected, chosen):
    hers = [paper(name, "Ada Brandt", "Omar Sesay") for _ in range(3)]
    person_judge = following(name, hers, hers[:1] if chosen else [])
    assert verdict(person_judge, new, name) is expected


def test_rare_initials_must_fit_the_middle_name_on_their_papers():
    person_judge = following("Annika Lindqvist", [paper("Annika M. Lindqvist", "Ada Brandt")])
    assert verdict(person_judge, paper("A. M. Lindqvist", "I. Varga")) is Verdict.UNSURE
    assert verdict(person_judge, paper("A. K. Lindqvist", "I. Varga")) is Verdict.NOT


def test_held_back_initials_are_likelier_in_their_field():
    near, far = (paper("W. Wang", "Z. Kettering", about=about) for about in (PARSING, MAGNETS))
    person_judge = wang(yes=LINGUIST[:1])
    assert (
        person_judge.judge(near, same_spelling=False).likelihood
        > person_judge.judge(far, same_spelling=False).likelihood
    )


def test_initials_count_among_a_team_that_is_theirs_by_topic():
    name = "Annika Lindqvist"
    hers = [paper(name, "Ada Brandt"), paper(name, "Zoe Kettering", "Hal Nakagawa")]
    new = paper("A. Lindqvist", "Z. Kettering", "H. Nakagawa")
    assert verdict(following(name, hers, hers[:1]), new, name) is Verdict.THEIRS


def test_followed_initials_take_the_full_name_on_their_papers():
    hers = [paper("Annika Lindqvist", "Ada Brandt")]
    new = paper("Annika Lindqvist", "Ilse Varga", about=MAGNETS)
    assert verdict(following("A. Lindqvist", hers), new, "A. Lindqvist") is Verdict.THEIRS


@pytest.mark.parametrize(
    ("printed", "expected"), [("Mary Smith", Verdict.THEIRS), ("Mark Smith", Verdict.NOT)]
)
def test_someone_chosen_under_initials_keeps_their_given_name(printed, expected):
    person_judge = following("M. Smith", [], claimed=[paper("Mary Smith", "Ada Brandt")])
    assert verdict(person_judge, paper(printed, "Ada Brandt"), "M. Smith") is expected


def test_answers_outrank_evidence():
    person_judge = wang(yes=[LINGUIST[0], PHYSICIST[0]], no=[LINGUIST[1]])
    assert verdict(person_judge, PHYSICIST[0]) is Verdict.THEIRS
    assert verdict(person_judge, LINGUIST[1]) is Verdict.NOT


@pytest.mark.parametrize("yes", [LINGUIST[:1], []], ids=["chosen", "by name"])
def test_not_them_keeps_the_same_coauthors_out(yes):
    doubtful, later = (paper("Wei Wang", "Zoe Kettering", "Hal Nakagawa") for _ in range(2))
    person_judge = wang(yes=yes, no=[doubtful], more=[doubtful, later])
    assert verdict(person_judge, later) is Verdict.NOT
    assert "Not them" in person_judge.judge(later, same_spelling=True).reason
    assert (
        verdict(person_judge, paper("Wei Wang", "Ada Brandt", "Omar Sesay", "Zoe Kettering"))
        is Verdict.THEIRS
    )


def test_yes_brings_in_that_papers_coauthors():
    person_judge = wang(yes=[LINGUIST[0], PHYSICIST[0]])
    assert verdict(person_judge, paper("Wei Wang", "Tomas Quist", about=MAGNETS)) is Verdict.THEIRS


def test_an_answer_holds_even_before_the_catalogue_has_loaded():
    assert (
        verdict(wang(yes=LINGUIST[:1], no=LINGUIST[1:2], loaded=False), LINGUIST[1]) is Verdict.NOT
    )


def test_no_paper_is_judged_someone_elses_until_the_catalogue_has_loaded():
    person_judge = wang(yes=LINGUIST[:1], loaded=False)
    assert verdict(person_judge, paper("Wei Wang", "Ilse Varga", about=MAGNETS)) is Verdict.UNSURE
    assert verdict(person_judge, paper("Wei Wang", "Ada Brandt")) is Verdict.THEIRS


def test_all_is_doubtful_while_the_identifying_paper_is_missing():
    assert (
        verdict(wang(yes=[paper("Wei Wang", "Ada Brandt")]), paper("Wei Wang", "Ada Brandt"))
        is Verdict.UNSURE
    )
