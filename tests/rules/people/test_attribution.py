"""What a subscription announces, given the answers of its server."""

from itertools import count

import pytest

from bot.rules.identity import Network, Verdict
from bot.rules.people.attribution import PersonJudge
from storage.models.paper import Paper

PARSING = ("Parsing low-resource languages with treebank transfer", "cs.CL")
MAGNETS = ("Magnon bands of a honeycomb antiferromagnet", "cond-mat.str-el")
SORTING = ("Sorting networks", "cs.DS")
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


def following(name, listed, claimed=(), *, chosen=None, posted=()):
    """By default a chosen person if a paper is claimed, and otherwise everyone of the name."""
    chosen = bool(claimed) if chosen is None else chosen
    claims = {own.key: True for own in claimed}
    unlisted = [own for own in claimed if own not in listed]
    return PersonJudge(
        Network(name, listed), claims, unlisted, chosen=chosen, loaded=True, posted=posted
    )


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
        ("Annika Lindqvist", paper("A. Lindqvist", "I. Varga", about=SORTING), Verdict.UNSURE),
        ("Annika Lindqvist", paper("A. Lindqvist", "I. Varga", about=MAGNETS), Verdict.NOT),
        ("Wei Wang", paper("W. Wang", "I. Varga", about=SORTING), Verdict.NOT),
        ("Mary Smith", paper("M. Smith", "I. Varga", about=SORTING), Verdict.NOT),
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


@pytest.mark.parametrize(
    ("name", "printed", "expected"),
    [
        ("Mirela Kasparavicius", "M. Kasparavicius", Verdict.THEIRS),
        ("Mirela Kasparavicius", "M. K. Kasparavicius", Verdict.UNSURE),
        ("Ada Brandt", "A. Brandt", Verdict.UNSURE),
        ("Wei Wang", "W. Wang", Verdict.UNSURE),
        ("Wei Wang", "W. K. Wang", Verdict.NOT),
        ("Wei Wang", "Wang Wei", Verdict.NOT),
    ],
)
def test_a_new_spelling_on_their_own_topic_counts_for_more_the_rarer_it_is(name, printed, expected):
    hers = [paper(name, "Ida Holm") for _ in range(3)]
    assert verdict(following(name, hers, hers), paper(printed, "I. Varga"), name) is expected


def test_common_initials_in_a_long_roll_say_nothing():
    crowd = [f"A. Crowd{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]
    assert verdict(wang(yes=LINGUIST), paper(*crowd, "W. Wang")) is Verdict.NOT


@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize(
    ("name", "printed", "expected"),
    [
        ("Tobias Wrenfield", "Tobias Quill Wrenfield", Verdict.THEIRS),
        ("Ada Brandt", "A. Brandt", Verdict.THEIRS),
        ("Mary Smith", "M. J. Smith", Verdict.THEIRS),
        ("Wei Wang", "W. Wang", Verdict.UNSURE),
    ],
)
def test_the_spelling_on_a_known_paper_is_their_name(name, printed, expected, chosen):
    person_judge = following(name, [], [paper(printed, "Ida Holm")], chosen=chosen)
    assert verdict(person_judge, paper(printed, "Ilse Varga"), name) is expected


def test_yes_under_common_initials_does_not_bring_all_who_sign_so():
    person_judge = following("Wei Wang", [], [paper("W. Wang", "Ida Holm")], chosen=False)
    assert verdict(person_judge, paper("W. Wang", "I. Varga", about=MAGNETS)) is Verdict.NOT


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (paper("Tobias Wrenfield", "Ilse Varga"), Verdict.THEIRS),
        (paper("Tobias D. Wrenfield", "Ilse Varga"), Verdict.THEIRS),
        (paper("Tobias R. Wrenfield", "Ilse Varga"), Verdict.NOT),
        (paper("T. R. Wrenfield", "Ilse Varga"), Verdict.NOT),
        (paper("Tobias R. Wrenfield", "Ada Brandt"), Verdict.UNSURE),
    ],
)
def test_the_middle_initial_on_any_of_their_papers_counts(new, expected):
    his = [paper("Tobias Wrenfield", "Ada Brandt"), paper("Tobias D. Wrenfield", "Ada Brandt")]
    person_judge = following("Tobias Wrenfield", his, his[:1])
    same_spelling = new.authors[0].startswith("Tobias")
    assert person_judge.judge(new, same_spelling=same_spelling).verdict is expected


@pytest.mark.parametrize(
    ("name", "listed", "printed", "expected"),
    [
        ("Tobias Wrenfield", "Tobias P. Wrenfield", "Tobias Quill Wrenfield", Verdict.UNSURE),
        ("Wei Wang", "Wei Wang", "Wei Ming Wang", Verdict.NOT),
    ],
)
def test_a_namesake_does_not_silence_a_rare_name_with_its_middle_name(
    name, listed, printed, expected
):
    person_judge = following(name, [paper(listed, "Ada Brandt", about=MAGNETS)])
    assert verdict(person_judge, paper(printed), name) is expected


@pytest.mark.parametrize("printed", ["W. Wang", "Wei Wang"])
def test_posted_papers_under_initials_bring_their_coauthors_if_coauthors_confirm_them(printed):
    first, second = ("H. Okonkwo", "Z. Kettering"), ("P. Oyelaran", "L. Marchetti")
    confirmed = paper("W. Wang", "A. Brandt", "O. Sesay", *first)
    bridge = paper("W. Wang", *first, *second)
    new = paper(printed, *second, about=MAGNETS)

    def judged(*posted):
        return verdict(following("Wei Wang", LINGUIST, LINGUIST[:1], posted=posted), new)

    assert judged(bridge, confirmed) is Verdict.THEIRS
    assert judged(bridge) is Verdict.NOT


@pytest.mark.parametrize("chosen", [False, True])
def test_not_them_on_another_middle_initial_is_asked_only_once(chosen):
    name = "Annika Lindqvist"
    hers, rejected = paper(name, "Ada Brandt"), paper("A. K. Lindqvist", "Z. Kettering")
    claims = {hers.key: True, rejected.key: False}
    person_judge = PersonJudge(
        Network(name, [hers]), claims, [rejected], chosen=chosen, loaded=True
    )
    assert verdict(person_judge, paper("A. K. Lindqvist", "I. Varga")) is Verdict.NOT
    assert verdict(person_judge, paper("A. M. Lindqvist", "I. Varga")) is Verdict.UNSURE


def test_a_namesake_on_the_same_paper_does_not_hide_them():
    hers = [paper("Annika M. Lindqvist", "Ada Brandt", "Omar Sesay")]
    new = paper("A. B. Lindqvist", "A. M. Lindqvist", "A. Brandt", "O. Sesay")
    assert verdict(following("Annika Lindqvist", hers, hers), new) is Verdict.THEIRS
