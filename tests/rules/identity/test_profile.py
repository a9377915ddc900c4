"""Judging the papers of a name for one person."""

from dataclasses import replace
from itertools import count, product

import pytest

from bot.rules.identity import Network, Profile, Verdict
from storage.models.paper import Paper

PARSING = {
    "title": "Parsing low-resource languages with treebank transfer",
    "abstract": "A multilingual parser learns syntax from annotated sentences and translates its grammar.",
    "categories": ("cs.CL",),
}
MAGNETS = {
    "title": "Magnon bands of a honeycomb antiferromagnet",
    "abstract": "Inelastic neutron spectra of the crystal show gapped spin waves below the ordering temperature.",
    "categories": ("cond-mat.str-el",),
}
CATEGORIES = ("cs.CL", "cs.DS", "cond-mat.str-el")
_numbers = count(1)


def paper(*authors, about=PARSING):
    return Paper(f"2501.{next(_numbers):05}", authors=authors, **about)


class Person:
    """A profile that is asked about papers."""

    def __init__(self, name, known, rejected=(), others=()):
        self.network = Network(name, [*known, *rejected, *others])
        read = self.network.traits_of
        self.profile = Profile(self.network, list(map(read, known)), list(map(read, rejected)))
        self.known = list(known)
        self.others = others

    def judge(self, new):
        return self.profile.judge(self.network.traits_of(new))

    def features(self, new):
        return self.profile.features(self.network.traits_of(new))

    @property
    def papers(self):
        return self.known + [
            other for other in self.others if self.judge(other).verdict is Verdict.THEIRS
        ]


@pytest.fixture
def linguist():
    return [paper("Wei Wang", "Ada Brandt", "Omar Sesay") for _ in range(6)]


@pytest.fixture
def physicist():
    return [paper("Wei Wang", "Ilse Varga", "Tomas Quist", about=MAGNETS) for _ in range(6)]


@pytest.fixture
def wang(linguist, physicist):
    return Person("Wei Wang", linguist[:1], others=linguist[1:] + physicist)


def test_one_known_paper_finds_the_others_by_that_person(wang, linguist):
    assert wang.papers == linguist


def test_a_shared_coauthor_makes_a_paper_theirs_on_any_topic(wang):
    judgement = wang.judge(paper("Ada Brandt", "Wei Wang", "Nils Okoro", about=MAGNETS))
    assert (judgement.verdict, judgement.reason) == (
        Verdict.THEIRS,
        "shares a co-author: Ada Brandt",
    )


def test_coauthors_printed_as_initials_count(wang):
    assert wang.judge(paper("Wei Wang", "A. Brandt", "O. Sesay")).verdict is Verdict.THEIRS


def test_a_namesake_in_another_field_is_someone_else(wang):
    judgement = wang.judge(paper("Wei Wang", "Ilse Varga", about=MAGNETS))
    assert judgement.verdict is Verdict.NOT
    assert "categories are far" in judgement.reason


def test_the_same_topic_with_strangers_is_doubtful_for_a_common_name(wang):
    judgement = wang.judge(paper("Wei Wang", "Zoe Kettering", "Hal Nakagawa"))
    assert judgement.verdict is Verdict.UNSURE
    assert "topic is close" in judgement.reason


def test_the_same_topic_with_strangers_is_enough_for_a_rare_name():
    profile = Person("Annika Lindqvist", [paper("Annika Lindqvist", "Ada Brandt")])
    assert profile.judge(paper("Annika Lindqvist", "Zoe Kettering")).verdict is Verdict.THEIRS


def test_a_rare_name_in_another_field_is_still_shown():
    profile = Person("Annika Lindqvist", [paper("Annika Lindqvist", "Ada Brandt")])
    assert (
        profile.judge(paper("Annika Lindqvist", "Ilse Varga", about=MAGNETS)).verdict
        is not Verdict.NOT
    )


def test_one_common_coauthor_name_does_not_prove_a_common_name():
    profile = Person("Wei Wang", [paper("Wei Wang", "Lei Zhang", "Ada Brandt", "Omar Sesay")])
    found = profile.judge(
        paper("Wei Wang", "Lei Zhang", "Ilse Varga", "Tomas Quist", about=MAGNETS)
    )
    assert found.verdict is not Verdict.THEIRS
    assert "only common co-author names" in found.reason


def test_a_profile_grows_through_coauthors_in_any_order():
    first, bridge = paper("Wei Wang", "Ada Brandt"), paper("Wei Wang", "Ada Brandt", "Nils Okoro")
    far = paper("Wei Wang", "Nils Okoro", about=MAGNETS)
    for others in ([bridge, far], [far, bridge]):
        assert Person("Wei Wang", [first], others=others).papers == [first, *others]


def test_a_paper_accepted_for_its_topic_lends_no_coauthors():
    name = "Annika Lindqvist"
    known, alike = paper(name, "Ada Brandt"), paper(name, "Zoe Kettering")
    profile = Person(name, [known], others=[alike])
    assert profile.papers == [known, alike]
    assert "Kettering" not in profile.judge(paper(name, "Zoe Kettering")).reason


@pytest.mark.parametrize("team", [("Zoe Kettering", "Hal Nakagawa"), ("Lei Zhang",)])
def test_after_not_them_the_same_coauthors_are_someone_else(linguist, team):
    profile = Person("Wei Wang", linguist, rejected=[paper("Wei Wang", *team)])
    assert profile.judge(paper("Wei Wang", *team)).verdict is Verdict.NOT
    assert profile.judge(paper("Wei Wang", "Ada Brandt", "Omar Sesay")).verdict is Verdict.THEIRS


def test_not_them_reaches_further_through_coauthors(linguist):
    rejected, next_one = (
        paper("Wei Wang", "Zoe Kettering"),
        paper("Wei Wang", "Zoe Kettering", "Hal Nakagawa"),
    )
    profile = Person("Wei Wang", linguist, [rejected], [next_one])
    assert profile.papers == linguist
    assert profile.judge(paper("Wei Wang", "Hal Nakagawa")).verdict is Verdict.NOT


def test_not_them_does_not_turn_their_own_coauthor_against_them(linguist):
    profile = Person(
        "Wei Wang",
        linguist,
        rejected=[paper("Wei Wang", "Ada Brandt", "Zoe Kettering", "Hal Nakagawa")],
    )
    assert profile.judge(paper("Wei Wang", "Ada Brandt")).verdict is Verdict.THEIRS
    assert (
        profile.judge(paper("Wei Wang", "Ada Brandt", "Zoe Kettering", "Hal Nakagawa")).verdict
        is Verdict.UNSURE
    )


@pytest.mark.parametrize(
    "team", [("Ada Brandt", "Nils Okoro"), ("Zoe Kettering",), ("Ilse Varga",), ()]
)
def test_a_stored_paper_is_no_evidence_for_itself(linguist, physicist, team):
    new = paper("Wei Wang", *team)
    before, after = (
        Person("Wei Wang", linguist, others=others) for others in (physicist, [*physicist, new])
    )
    assert after.features(new) == pytest.approx(before.features(new))


def test_another_spelling_of_their_own_name_is_no_coauthor():
    profile = Person("Wei Wang", [paper("Wang Wei", "Ada Brandt")])
    assert "shares" not in profile.judge(paper("Wang Wei", "Ilse Varga", about=MAGNETS)).reason


def test_junk_and_empty_fields_link_nothing():
    bare = replace(paper("Wei Wang", ":", "", "\\"), title="", abstract="", categories=())
    judgement = Person("Wei Wang", [bare]).judge(replace(bare, id="2502.00001", title="磁性"))
    assert judgement.verdict is not Verdict.THEIRS
    assert judgement.reason.startswith("no co-author in common")


def test_a_new_team_on_their_topic_is_shown_among_thousands_of_namesakes(linguist):
    namesakes = [paper("Wei Wang", about=MAGNETS) for _ in range(3000)]
    person = Person("Wei Wang", linguist, others=namesakes)
    about = {
        "title": "Cross-lingual syntax in pretrained models",
        "abstract": "We probe how sentences of many languages are parsed, using annotated corpora.",
        "categories": ("cs.CL", "cs.AI"),
    }
    new = paper("Wei Wang", "Zoe Kettering", "Hal Nakagawa", about=about)
    assert person.judge(new).verdict is Verdict.UNSURE


def test_one_chance_coauthor_does_not_bring_in_a_namesakes_circle(linguist, physicist):
    his = paper("Wei Wang", "Ada Brandt", "Omar Sesay", "Yong Liu")
    hers = paper("Wei Wang", "Ilse Varga", "Tomas Quist", "Yong Liu", about=MAGNETS)
    person = Person("Wei Wang", linguist[:1], others=[*linguist[1:], his, *physicist, hers])
    assert person.papers == [*linguist, his]


def test_not_them_cuts_off_a_circle_that_a_shared_colleague_brought_in(linguist, physicist):
    his = paper("Wei Wang", "Ada Brandt", "Nils Okoro")
    hers = paper("Wei Wang", "Ilse Varga", "Nils Okoro", about=MAGNETS)
    person = Person("Wei Wang", linguist, physicist[:1], [his, hers, *physicist[1:]])
    new = paper("Wei Wang", "Tomas Quist", about=MAGNETS)
    assert person.judge(new).verdict is Verdict.NOT
    assert person.judge(his).verdict is Verdict.THEIRS


def test_likelihood_orders_papers_as_their_verdicts_do(wang):
    teams = [("Ada Brandt", PARSING), ("Zoe Kettering", PARSING), ("Ilse Varga", MAGNETS)]
    sure, doubtful, foreign = (
        wang.judge(paper("Wei Wang", other, about=about)) for other, about in teams
    )
    assert 1 >= sure.likelihood > doubtful.likelihood > foreign.likelihood >= 0


def test_one_servers_answers_leave_no_trace_in_the_network(linguist, physicist):
    network = Network("Wei Wang", linguist + physicist)
    new = network.traits_of(paper("Wei Wang", "Ilse Varga", about=MAGNETS))
    known = [network.traits_of(linguist[0])]
    before = Profile(network, known).judge(new)
    bridge = network.traits_of(paper("W. Wang", "Ada Brandt", "Ilse Varga"))
    assert Profile(network, [*known, bridge]).judge(new).verdict is Verdict.THEIRS
    assert Profile(network, known).judge(new) == before


def test_a_stranger_in_another_archive_is_never_sure():
    name = "Tobias Wrenfield"
    person = Person(name, [paper(name, "Ada Brandt")])
    elsewhere = PARSING | {"categories": ("stat.ML",)}
    assert person.judge(paper(name, "Ilse Varga", about=elsewhere)).verdict is Verdict.UNSURE
    assert person.judge(paper(name, "Ada Brandt", about=elsewhere)).verdict is Verdict.THEIRS


def test_a_place_in_an_alphabetical_list_says_nothing():
    def place(*authors):
        return Network("Wei Wang").traits_of(paper(*authors)).place

    assert place("Omar Sesay", "Ada Brandt", "Wei Wang") == 1
    assert place("Ada Brandt", "Omar Sesay", "Wei Wang") == 0.5
    assert place("Wei Wang", "Ida Young", "Bo Zander") == 0.5


def test_no_reason_serves_both_a_doubtful_and_a_held_back_paper():
    reasons = {verdict: set() for verdict in Verdict}
    texts = [text | {"categories": (code,)} for text in (PARSING, MAGNETS) for code in CATEGORIES]
    for name in ("Wei Wang", "David Brown", "Annika Lindqvist"):
        person = Person(name, [paper(name, "Lei Zhang", "Ada Brandt")])
        for about, other in product(texts, ("Lei Zhang", "Ilse Varga")):
            judgement = person.judge(paper(name, other, "Omar Sesay", about=about))
            reasons[judgement.verdict].add(judgement.reason)
    assert len(reasons[Verdict.UNSURE]) > 1
    assert len(reasons[Verdict.NOT]) > 1
    assert reasons[Verdict.UNSURE].isdisjoint(reasons[Verdict.NOT])
