"""What a subscription announces, given the answers of its server."""

from itertools import count

import pytest

from bot.rules.attribution import Dossier
from bot.rules.identity import Verdict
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
    return Dossier("Wei Wang", bool(yes), claims, [*LINGUIST, *PHYSICIST, *more], loaded)


def verdict(dossier, new):
    return dossier.judge(new, same_spelling=dossier.name in new.authors).verdict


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


def test_initials_count_with_evidence_only():
    hers = [paper("Annika Lindqvist", "Ada Brandt", "Omar Sesay") for _ in range(3)]
    usual, strange = paper("A. Lindqvist", "A. Brandt", "O. Sesay"), paper("A. Lindqvist", "I. Varga")
    dossier = Dossier("Annika Lindqvist", False, {}, hers, loaded=True)
    assert (verdict(dossier, usual), verdict(dossier, strange)) == (Verdict.THEIRS, Verdict.NOT)


@pytest.mark.parametrize("yes", [LINGUIST[:1], []], ids=["chosen", "by name"])
def test_not_them_keeps_the_same_coauthors_out(yes):
    doubtful, later = (paper("Wei Wang", "Zoe Kettering", "Hal Nakagawa") for _ in range(2))
    dossier = wang(yes=yes, no=[doubtful], more=[doubtful, later])
    assert verdict(dossier, later) is Verdict.NOT
    assert "Not them" in dossier.judge(later, same_spelling=True).reason
    assert verdict(dossier, paper("Wei Wang", "Ada Brandt", "Omar Sesay", "Zoe Kettering")) is Verdict.THEIRS


def test_yes_brings_in_that_papers_coauthors():
    dossier = wang(yes=[LINGUIST[0], PHYSICIST[0]])
    assert verdict(dossier, paper("Wei Wang", "Tomas Quist", about=MAGNETS)) is Verdict.THEIRS


def test_an_answer_holds_even_before_the_catalogue_has_loaded():
    assert verdict(wang(yes=LINGUIST[:1], no=LINGUIST[1:2], loaded=False), LINGUIST[1]) is Verdict.NOT


def test_no_paper_is_judged_someone_elses_until_the_catalogue_has_loaded():
    dossier = wang(yes=LINGUIST[:1], loaded=False)
    assert verdict(dossier, paper("Wei Wang", "Ilse Varga", about=MAGNETS)) is Verdict.UNSURE
    assert verdict(dossier, paper("Wei Wang", "Ada Brandt")) is Verdict.THEIRS


def test_all_is_doubtful_while_the_identifying_paper_is_missing():
    assert verdict(wang(yes=[paper("Wei Wang", "Ada Brandt")]), paper("Wei Wang", "Ada Brandt")) is Verdict.UNSURE
