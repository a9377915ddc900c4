"""Which bearer of a name a list points to."""

from bot.rules.people.colleagues import Suggestion, Tie, suggest

PEOPLE = [[1, 2, 3], [4, 5], [6]]


def ties(colleague, *papers, authors=4, certain=True):
    return [Tie(colleague, paper, authors, certain) for paper in papers]


def test_one_joint_paper_with_one_colleague_is_enough():
    assert suggest(PEOPLE, ties("Ada Brandt", 6)) == Suggestion(2, ["Ada Brandt"])


def test_more_colleagues_outweigh_more_papers_and_the_closest_is_named_first():
    evidence = ties("Ada Brandt", 1, 2, 3) + ties("Mia Kent", 4) + ties("Omar Sesay", 4, 5)
    assert suggest(PEOPLE, evidence) == Suggestion(1, ["Omar Sesay", "Mia Kent"])


def test_a_draw_suggests_nobody():
    assert suggest(PEOPLE, ties("Ada Brandt", 1, 2) + ties("Mia Kent", 4)) is None
    assert suggest(PEOPLE, ties("Ada Brandt", 1, 2, 3) + ties("Mia Kent", 4)).person == 0


def test_a_common_name_or_a_long_author_list_counts_only_if_repeated_with_one_person():
    for weak in ({"certain": False}, {"authors": 300}):
        assert suggest(PEOPLE, ties("Yang Liu", 4, **weak)) is None
        assert suggest(PEOPLE, ties("Yang Liu", 1, 4, 5, **weak)) is None
        assert suggest(PEOPLE, ties("Yang Liu", 4, 5, **weak)) == Suggestion(1, ["Yang Liu"])
        assert suggest(PEOPLE, ties("Yang Liu", 4, 5, **weak) + ties("Ada Brandt", 6)).person == 2
