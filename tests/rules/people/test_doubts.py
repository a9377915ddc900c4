"""Which papers a list counts as doubtful, and how it words and batches them."""

import pytest

from bot.rules.identity import Judgement, Verdict
from bot.rules.people import doubts
from storage.models.paper import Paper


def paper(number, *coauthors, category="astro-ph.SR"):
    return Paper(f"2401.{number:05}", "Stars", ("M. Holm", *coauthors), categories=(category,))


@pytest.mark.parametrize(
    ("verdict", "likelihood", "category", "is_counted"),
    [
        (Verdict.UNSURE, 0.0, "math.NT", True),
        (Verdict.NOT, 0.05, "astro-ph.GA", True),
        (Verdict.NOT, 0.01, "astro-ph.GA", False),
        (Verdict.NOT, 0.05, "math.NT", False),
        (Verdict.NOT, 0.15, "math.NT", True),
    ],
)
def test_a_paper_in_their_field_needs_less_to_be_counted(verdict, likelihood, category, is_counted):
    judgement = Judgement(verdict, "", likelihood)
    assert doubts.may_be_theirs(judgement, paper(1, category=category), {"astro-ph"}) is is_counted


def test_only_papers_that_share_coauthors_are_one_team():
    team = ("Hideo Nakagawa", "Perpetua Okonkwo")
    papers = [paper(1, *team), paper(2, "Zoltan Kettering"), paper(3, *team), paper(4)]
    (batch,) = doubts.by_team("Mirela Holm", papers)
    assert (sorted(batch.keys), set(batch.coauthors)) == ([papers[0].key, papers[2].key], set(team))


def test_rare_spellings_are_summed_up():
    spellings = ["M. Holm", "M. Holm", *(f"M. {initial}. Holm" for initial in "ABCDE")]
    assert doubts.left_out(dict(enumerate(spellings))) == (
        "Not listed: 7 papers that may be theirs, signed M. Holm (2), M. A. Holm (1), "
        "M. B. Holm (1), M. C. Holm (1) and in 2 other ways."
    )
