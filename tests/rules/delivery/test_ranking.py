"""Which papers lead, and who is congratulated."""

from dataclasses import replace

import pytest

from bot.rules.delivery import ranking
from bot.rules.delivery.ranking import Tier
from bot.rules.identity import ANSWERED
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.posts import Cause, Notice

ADA = Cause(1, "Ada Brandt", "Ada Brandt", True, "", None)
OMAR = Cause(2, "Omar Sesay", "Omar Sesay", True, "", None)
TOPIC = Cause(3, "kagome", "", True, "", None)
MEMBER = replace(ADA, has_member=True)
WEI = Cause(4, "Wei Wang", "Wei Wang", True, "", None, unchosen=True)
YANG = Cause(5, "Yang Liu", "Yang Liu", True, "", None, unchosen=True)
UNCHOSEN_MEMBER = replace(WEI, has_member=True)


@pytest.mark.parametrize(
    ("causes", "tier"),
    [
        ([OMAR, MEMBER], Tier.MEMBERS),
        ([ADA, OMAR], Tier.SEVERAL_PEOPLE),
        ([ADA, replace(ADA, subscription=9, subject="A. Brandt")], Tier.ONE_PERSON),
        ([OMAR, replace(MEMBER, sure=False), TOPIC], Tier.ONE_PERSON),
        ([UNCHOSEN_MEMBER], Tier.SHARED_NAMES),
        ([WEI, YANG], Tier.SHARED_NAMES),
        ([WEI, YANG, ADA], Tier.ONE_PERSON),
        ([WEI, TOPIC], Tier.TOPICS),
        ([replace(WEI, answer=True)], Tier.ONE_PERSON),
        ([replace(WEI, reason=ANSWERED)], Tier.ONE_PERSON),
        ([replace(WEI, sure=False)], Tier.DOUBTS),
        ([replace(ADA, sure=False), TOPIC], Tier.TOPICS),
        ([replace(MEMBER, sure=False)], Tier.DOUBTS),
        ([replace(ADA, sure=False, answer=False)], Tier.UNWANTED),
        ([], Tier.UNWANTED),
    ],
)
def test_a_papers_tier_comes_from_its_sure_causes(causes, tier):
    assert ranking.tier(causes) is tier


def test_only_a_new_paper_or_a_publication_is_congratulated_on():
    paper = Paper("2401.00001", "Trees", ("Ada Brandt",), "", ("cs.CL",))
    kinds = {
        kind for kind in Kind if ranking.congratulated([Notice(1, kind, "", paper, (MEMBER,))])
    }
    assert kinds == {Kind.NEW, Kind.ADDED, Kind.PUBLICATION}


def test_a_name_is_shared_only_while_it_is_common_unchosen_and_alone():
    common = Cause(1, "Wei Wang", "Wei Wang", True, "", None, unchosen=True)
    rare = replace(common, subject="Ottoline Przybylski")
    assert ranking.shared_names([common])
    assert ranking.shared_names([replace(rare, has_namesakes=True)])
    for causes in (
        [rare],
        [common, rare],
        [replace(common, unchosen=False)],
        [replace(common, answer=True)],
    ):
        assert not ranking.shared_names(causes)
