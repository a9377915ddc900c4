import random
from itertools import count

import numpy as np
import pytest

from bot.rules.picks import phrases, taste, terms, turns
from bot.rules.picks.background import Background
from bot.rules.picks.model import Interests, Known, Unwanted
from bot.rules.picks.vectors import Vectors
from storage.models.paper import Text
from tests.subjects import on

keys = count(1)


def text(title, abstract="", categories=""):
    return Text(next(keys), title, abstract, categories)


def about(subject, number=0, categories=None):
    fields = on(subject, number)
    return text(fields["title"], fields["abstract"], categories or fields["categories"][0])


def babble(chance, words=40):
    return " ".join(f"w{int(3000 ** chance.random())}x" for _ in range(words))


@pytest.fixture(scope="module")
def background():
    """A third of its papers share one fashionable theme."""
    chance = random.Random(0)
    theme = ["large language model reasoning benchmark", "", ""]
    return Background.of(
        [text(babble(chance, 6), f"{theme[n % 3]}. {babble(chance)}") for n in range(300)]
    )


def taste_of(encoder, known, unwanted=None, members=()):
    """`known` and `unwanted` give each person's texts."""
    unwanted = unwanted or {}
    interests = Interests(
        tuple(Known(each.key, who, who in members) for who in known for each in known[who]),
        tuple(Unwanted(each.key, who) for who in unwanted for each in unwanted[who]),
    )
    texts = {each.key: each for some in (*known.values(), *unwanted.values()) for each in some}
    return taste.Taste(
        encoder, interests, *([texts[key] for key in some] for some in taste.considered(interests))
    )


def picked(liking, candidates, limit=5):
    return [match.key for match in turns.best(liking, liking.match(candidates), limit)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Merging galaxies", "merged galaxy"),
        (r"Schr\"odinger", "Schrödinger"),
        ("MoS$_2$", "MoS2"),
        ("spin-orbit", "spin orbit"),
        ("kagome https://example.org/code", "the kagome"),
    ],
)
def test_spellings_of_one_thing_have_the_same_terms(one, other):
    assert (
        terms.count([text(one)]).terms.tolist() == terms.count([text(other)]).terms.tolist() != []
    )


def test_no_pair_reaches_across_punctuation_an_empty_word_or_two_papers():
    counts = terms.count([text("", "spin, orbit of torque"), text("", "magnet")])
    assert counts.rows.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("seed", range(5))
def test_cosines_are_those_of_the_plain_vectors(background, seed):
    chance = random.Random(seed)
    vectors = background.encode(
        [text("", babble(chance, chance.randrange(30))) for _ in range(130)]
    )
    vocabulary, columns = np.unique(vectors.terms, return_inverse=True)
    sparse = np.zeros((len(vectors), len(vocabulary)))
    sparse[np.repeat(np.arange(len(vectors)), vectors.sizes), columns] = vectors.weights
    plain = np.hstack([vectors.dense, sparse])
    rows = np.array(chance.sample(range(130), 20))
    np.testing.assert_allclose(
        vectors.cosines(vectors.take(rows)), plain @ plain[rows].T, atol=1e-5
    )
    assert set(np.linalg.norm(plain, axis=1).round(4)) <= {0, 1}


def test_a_common_theme_is_discounted_and_a_rare_subject_is_not(background):
    vectors = background.encode([text("large language model reasoning benchmark"), about("kagome")])
    common, rare = vectors.explained(vectors).diagonal()
    assert common > 0.1
    assert rare < 0.01


def test_only_papers_on_a_known_subject_pass_and_each_names_its_nearest(background):
    known = [about("kagome"), about("parsing")]
    matches = taste_of(background, {"ada": known}).match(
        [about("parsing", 1), about("kagome", 1), about("pulsars")]
    )
    assert [match.passes for match in matches] == [True, True, False]
    assert [match.like for match in matches[:2]] == [known[1].key, known[0].key]


def test_a_paper_from_another_archive_must_be_closer_to_pass(background):
    liking = taste_of(background, {"ada": [about("kagome")]})
    words = "muon spin rotation in " + babble(random.Random(1), 12)
    near, far, close = liking.match(
        [text("", words, "cond-mat.soft"), text("", words, "hep-ex"), about("kagome", 1, "hep-ex")]
    )
    assert near.score == pytest.approx(far.score)
    assert (near.passes, far.passes, close.passes) == (True, False, True)


@pytest.mark.parametrize("student", ["omar", "ada"], ids=["two people", "one person's interests"])
def test_a_minor_interest_gets_the_second_turn(background, student):
    known = {"ada": [about("kagome", n) for n in range(30)]}
    known.setdefault(student, []).append(about("parsing"))
    minor = text("Dependency parsing of multilingual treebanks", babble(random.Random(1), 10))
    assert (
        picked(taste_of(background, known), [*(about("kagome", n) for n in range(9)), minor])[1]
        == minor.key
    )


def test_a_member_goes_first_but_only_with_a_paper_that_passes(background):
    liking = taste_of(
        background, {"ada": [about("kagome")], "omar": [about("parsing")]}, members=["omar"]
    )
    best = about("kagome")
    good = text("Dependency parsing of multilingual treebanks")
    poor = text("Trees", babble(random.Random(1)))
    assert picked(liking, [poor, best, good]) == [good.key, best.key, poor.key]


def test_not_for_us_weighs_on_ones_own_interest_and_cannot_end_anothers(background):
    known = {"ada": [text("Kagome metals and flat bands")]}
    unwanted = [about("kagome", n) for n in range(50)]
    plain, own, others = (
        taste_of(background, known, answers).match([about("kagome", 3)])[0].score
        for answers in ({}, {"ada": unwanted}, {"omar": unwanted})
    )
    assert own < 0.75 * plain <= others < plain
    (like_hers,) = taste_of(background, known, {"omar": unwanted}).match(
        [text("Flat bands in kagome metals")]
    )
    assert like_hers.passes


def test_a_large_group_keeps_everyones_newest_papers():
    prolific = [Known(key, f"professor {key % 20}") for key in range(10, 5010)]
    known, _ = taste.considered(Interests((*prolific, Known(1, "student"))))
    assert len(known) == taste.MOST_KNOWN
    assert {1, *range(4500, 5010)} <= set(known)


@pytest.mark.parametrize("sample", [[], [text("")], [about("kagome")], [about("kagome")] * 2])
def test_a_tiny_background_and_papers_without_words_do_no_harm(sample):
    liking = taste_of(
        Background.of(sample), {"ada": [text("On the"), about("kagome")]}, {"ada": [text("")]}
    )
    wanted = about("kagome", 1)
    assert picked(liking, [text("2"), wanted]) == [wanted.key]
    assert liking.match([]) == []


def test_another_encoder_can_take_the_place_of_word_statistics():
    class ByLength:
        def encode(self, texts):
            dense = np.eye(9, dtype=np.float32)[[len(each.title) for each in texts]]
            no_terms = (
                np.zeros(len(texts), np.intp),
                np.empty(0, np.uint32),
                np.empty(0, np.float32),
            )
            return Vectors(dense, dense[:, :0], *no_terms)

    same = text("xyz")
    assert picked(taste_of(ByLength(), {"ada": [text("abc")]}), [text("abcd"), same]) == [same.key]


def test_shared_phrases_are_spelled_as_in_the_paper_and_repeat_no_word(background):
    paper = text(
        r"Charge-Density Waves in K\"ahler metrics", "We find waves in MoS$_2$, and pulsars."
    )
    other = text("A charge density wave", "It has a Kähler metric, unlike MoS2.")
    assert phrases.shared(background, paper, other) == (
        "Charge-Density Waves",
        "Kähler metrics",
        "MoS₂",
    )
    assert phrases.shared(background, paper, about("parsing")) == ()


@pytest.mark.parametrize("marked", ["{bi-level}", '"bi-level"', "[bi-level]"])
def test_a_shared_phrase_holds_no_half_of_a_pair_of_marks(background, marked):
    paper, other = text(f"A {marked} optimizer"), text("The bi-level optimizer")
    assert set(phrases.shared(background, paper, other)) == {"bi-level", "optimizer"}
