import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import corpus
from bot.errors import UserError
from bot.rules.papers import subjects, taxonomy
from storage.models.ids import OLD_ARCHIVES
from tests.samples import DATA

CORPUS = DATA / "corpus"
CODES = [
    *subjects.ARCHIVES,
    *(code for archive in subjects.ARCHIVES for code in subjects.subjects_of(archive)),
]


def test_an_archive_lists_only_its_own_subjects():
    assert len(subjects.ARCHIVES) == 20
    assert subjects.subjects_of("econ") == ["econ.EM", "econ.GN", "econ.TH"]
    assert "math-ph" not in subjects.subjects_of("math")
    assert subjects.subjects_of("hep-th") == []


def test_a_label_names_a_known_code_and_repeats_an_unknown_one():
    assert subjects.label("cs.CL") == "cs.CL, Computation and Language"
    assert subjects.label("alg-geom") == "alg-geom, Algebraic Geometry"
    assert subjects.label("cs.ZZ") == "cs.ZZ"


def test_every_old_archive_and_alias_has_a_name():
    assert all(
        subjects.name_of(code)
        for code in (*OLD_ARCHIVES, *taxonomy.ALIASES, *taxonomy.ALIASES.values())
    )


def test_every_code_is_read_in_any_case_and_from_its_label():
    for code in CODES:
        assert {
            subjects.parse(form) for form in (code, f" {code.swapcase()} ", subjects.label(code))
        } == {code}


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Robotics (cs.RO)", "cs.RO"),
        ("number theory", "math.NT"),
        ("Information Theory", "cs.IT"),
        ("q-alg", "math.QA"),
    ],
)
def test_names_and_retired_archives_are_read(typed, code):
    assert subjects.parse(typed) == code


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("hepth", "hep-th"),
        ("cs.CL, cs.AI", "one category"),
        ("cs CL", "cs.CL"),
        ("machine learning", "cs.LG .* or stat.ML"),
        ("", "such as"),
        ("?", "such as"),
    ],
)
def test_a_refusal_gives_advice(typed, advice):
    with pytest.raises(UserError, match=advice):
        subjects.parse(typed)


@pytest.mark.parametrize(
    ("wanted", "categories", "expected"),
    [
        ("", [], True),
        ("math", ["hep-th", "math.AG"], True),
        ("math", ["math-ph"], False),
        ("cs.CL", ["cs.CV"], False),
        ("astro-ph.CO", ["astro-ph"], False),
        ("astro-ph", ["astro-ph"], True),
        ("stat.TH", ["math.ST"], True),
        ("math.ST", ["stat.TH"], True),
        ("nlin", ["solv-int"], True),
    ],
)
def test_covering(wanted, categories, expected):
    assert subjects.covers(wanted, categories) is expected


@pytest.mark.parametrize(
    ("typed", "first"),
    [("CS", "cs"), ("cs.r", "cs.RO"), ("lg", "cs.LG"), ("vision comp", "cs.CV"), ("", "astro-ph")],
)
def test_completion_puts_the_likeliest_code_first(typed, first):
    assert subjects.complete(typed)[0] == first


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text() | st.text("cs.mathLG-, ()", max_size=12))
def test_any_text_gives_known_codes_or_a_short_refusal(typed):
    choices = subjects.complete(typed, limit=5)
    assert len(set(choices)) == len(choices) <= 5
    try:
        choices.append(subjects.parse(typed))
    except UserError as error:
        message = str(error)
    else:
        message = ""
    assert set(choices) <= set(CODES)
    assert len(message) < 400


@pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the corpus")
def test_every_code_in_the_corpus_is_known():
    used = {code for paper in corpus.read(CORPUS) for code in paper.categories}
    assert not [code for code in used if not subjects.name_of(code)]


def test_an_archive_covers_a_subject_that_arxiv_adds_later():
    assert subjects.covers("cs", ["math.CO", "cs.ZZ"])
    assert not subjects.covers("cs", ["physics.optics"])
