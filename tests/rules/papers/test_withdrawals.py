"""Reading a withdrawal from a paper's own words."""

from dataclasses import replace

import pytest

from bot.rules.papers.withdrawals import is_withdrawn
from storage.models.paper import Paper

LONG = " We measure the film that is left behind." * 10


def paper(comment="", abstract=""):
    return Paper("2401.00001", "Foam", ("Ada Brandt",), abstract, comment=comment)


@pytest.mark.parametrize(
    "comment",
    [
        "This paper has been withdrawn: Lemma 2 is false",
        "WITHDRAWN",
        "Error in Lemma 2, paper withdrawn",
        "Due to a gap in the proof, withdrawn",
        "The proof has an error, so we withdraw.",
        "We need to withdraw and repeat the experiments",
        "This thesis has since been withdrawn",
        "This comment has been withdrawn",
        "Withdrawal requested by a co-author",
        "Reason for withdrawal: the main theorem is false",
        "This paper, arXiv:2401.00001, has been withdrawn",
        "12 pages, withdrawn by the authors",
        "12 pages; withdrawn, see arXiv:2402.00002",
        "Paper withdrawn. The bound is known",
        "Retracted due to a gap",
        "The manuscript is\n  temporarily withdrawn",
        "Superseded by arXiv:2402.00002. This submission has been withdrawn",
        "We found a bug, so we are withdrawing the paper from arXiv",
        "I request the withdrawal of this preprint arXiv:2401.00001",
        "The paper rests on a false lemma and is therefore withdrawn",
        "The proof is wrong, so it has been withdrawn",
        "arXiv admin note: This version has been removed by arXiv administrators",
    ],
)
def test_a_withdrawal_is_read(comment):
    assert is_withdrawn(paper(comment))


@pytest.mark.parametrize(
    "comment",
    [
        "",
        "Supersedes arXiv:2301.00002, which has been withdrawn",
        "Replaces the withdrawn paper hep-th/9901001",
        "Extends arXiv:2301.00002 (withdrawn)",
        "Merges our previous paper. It has been withdrawn",
        "An earlier version of this paper was withdrawn",
        "The claim in Section 3 of the paper has been withdrawn",
        "We withdraw our conjecture; the rest stands",
        "We withdraw the paper arXiv:2301.00002 in favour of this one",
        "We withdraw the paper's second claim",
        "Withdrawn from the workshop",
        "This paper was withdrawn by the authors from the journal",
        "This paper has not been withdrawn",
        "This paper was withdrawn in May, and is now reinstated",
        "v2 was withdrawn; v3 repairs the proof",
        "Withdrawn claims are listed in the appendix",
        "A study of opioid withdrawal",
        "Withdrawal symptoms dataset, 10 pages",
        "Submitted to PRL; withdrawn and resubmitted to PRB",
        "Appendix B is gone; it was withdrawn at the referee's request",
        "The claim of Theorem 2 was wrong and we withdraw it",
        "We retract the study of Section 3",
    ],
)
def test_a_mention_of_a_withdrawal_is_none(comment):
    assert not is_withdrawn(paper(comment))


@pytest.mark.parametrize(("version", "withdrawn"), [(2, True), (3, False)])
def test_a_note_on_one_version_holds_until_the_next(version, withdrawn):
    assert is_withdrawn(replace(paper("v2: withdrawn"), version=version)) is withdrawn


def test_an_abstract_may_be_the_notice_or_open_with_it():
    assert is_withdrawn(paper(abstract="Withdrawn by the author."))
    assert is_withdrawn(paper(abstract="This paper has been withdrawn." + LONG))


def test_an_abstract_about_withdrawing_something_is_none():
    assert not is_withdrawn(paper(abstract="A plate is coated as it is withdrawn." + LONG))
