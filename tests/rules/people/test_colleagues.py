"""Which bearer of a name a list points to."""

import pytest

from bot.rules.people.colleagues import Suggestion, Tie, leads, suggest

PEOPLE = [[1, 2, 3], [4, 5], [6]]


def ties(colleague, *papers, authors=4, certain=True):
    return [Tie(colleague, paper, authors, certain) for paper in papers]


def team(size, *papers):
    return [tie for number in range(size) for tie in ties(f"Colleague {number}", *papers)]


def test_one_joint_paper_with_one_colleague_is_enough_among_few_namesakes():
    assert suggest(PEOPLE, ties("Ada Brandt", 6)) == Suggestion(2, ["Ada Brandt"], is_safe=True)


@pytest.mark.parametrize(("namesakes", "needed"), [(5, 1), (6, 2), (30, 2), (31, 3), (900, 3)])
def test_the_more_namesakes_the_more_colleagues_it_takes_to_be_more_than_a_hint(namesakes, needed):
    people = [[paper] for paper in range(namesakes)]
    for colleagues in (1, 2, 3):
        assert suggest(people, team(colleagues, 0)).is_safe is (colleagues >= needed)


def test_a_second_colleague_outweighs_a_second_paper_and_the_closest_is_named_first():
    evidence = ties("Ada Brandt", 1, 2) + ties("Mia Kent", 4) + ties("Omar Sesay", 4, 5)
    assert suggest(PEOPLE, evidence) == Suggestion(1, ["Omar Sesay", "Mia Kent"], is_safe=True)


@pytest.mark.parametrize("colleagues", [1, 3, 20])
def test_ten_joint_papers_outweigh_one(colleagues):
    evidence = ties("Ada Brandt", *range(10)) + team(colleagues, 10)
    assert suggest([range(10), [10]], evidence).person == 0


def test_a_draw_suggests_nobody_but_keeps_both_in_the_lead():
    draw = ties("Ada Brandt", 1, 2) + ties("Mia Kent", 4)
    assert suggest(PEOPLE, draw) is None
    assert [lead.person for lead in leads(PEOPLE, draw)] == [0, 1]
    assert suggest(PEOPLE, draw + ties("Ada Brandt", 3)).person == 0


@pytest.mark.parametrize("weak", [{"certain": False}, {"authors": 30}])
def test_a_common_name_or_a_long_author_list_counts_only_if_repeated_with_one_person(weak):
    assert suggest(PEOPLE, ties("Yang Liu", 1, 2, **weak)) is None
    assert suggest(PEOPLE, ties("Yang Liu", 1, 2, 3, 4, 5, **weak)) is None
    assert suggest(PEOPLE, ties("Yang Liu", 1, 2, 3, **weak)).person == 0
    assert suggest(PEOPLE, ties("Yang Liu", 4, **weak) + ties("Ada Brandt", 6)).person == 2
