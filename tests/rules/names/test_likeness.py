"""Which spellings are one name."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot.rules import names
from bot.rules.names import Likeness
from bot.rules.names.letters import tidy
from tests.samples import DATA
from tests.standins.arxiv import ArxivStandIn

ROOT = Path(__file__).parents[3]
LABELLED = DATA / "namesakes" / "name-pairs.tsv"
ODD = DATA / "corpus" / "odd-names.txt"

SAME = [
    ("NORA FELD", "nora  feld"),
    ("Joao Conceicao", "João Conceição"),
    (r"G\"unter Wei{\ss}", "Gu\u0308nter Weiss"),
    ("Soeren Schroeder", "Søren Schröder"),
    ("Juergen Kuhn", 'Jürgen K"uhn'),
    ("Jorn Mueller", "Joern Muller"),
    ("Max Ueberall", "Max Überall"),
    ("Michal Dlugosz", "Michał Długosz"),
    ("Jian-Guo Shen", "Jianguo Shen"),
    ("Jian Guo Shen", "Jian‐Guo Shen"),
    ("Hua-En Li", "Huaen Li"),
    ("Ji-A Kim", "Jia Kim"),
    ("Ana Sol Vega Prieto", "Ana-Sol Vega-Prieto"),
    ("van der Meer, Joost", "Joost Vandermeer"),
    ("Meer, Joost van der", "Joost K. Van Der Meer"),
    ("Prof. Dr. Ida Holm, PhD", "Ida Holm"),
    ("Chase, Jr., Tim", "Tim Chase III"),
    ("Maeve O’Hara", "Maeve O'Hara"),
    ("R.-P. Voss", "R. -P. Voss"),
    ("RP Voss", "R. Voss"),
    ("Kai-Wen (Kevin) Ho", "Kaiwen Ho"),
    ("Ida\u200b Holm", "Ida\u00a0Holm"),
    ("for the Aurora-II Collaboration", "AURORA II collaboration"),
]
POSSIBLE = [
    ("I. Holm", "Ida Holm"),
    ("I. M. Holm", "Ida Marie Holm"),
    ("J.-G. Shen", "Jianguo Shen"),
    ("Yu. A. Orlov", "Yuri Orlov"),
    ("Ida Marie Holm", "Ida Holm"),
    ("J. Marie Holm", "Marie Holm"),
    ("Shen Jian-Guo", "Jianguo Shen"),
    ("H. An Li", "Han Li"),  # The letters agree, but H. is only an initial.
    ("Kiran P", "P. Kiran"),
    ("Bob Voss", "Robert Voss"),
    ("Mike Chen", "Michael Chen"),
    ("Sergey Orlov", "Sergei Orlov"),
    ("Ana Vega-Prieto", "Ana Vega"),
    ("A. Vega Prieto", "Ana Vega-Prieto"),
    ("Joost Meer", "Joost van der Meer"),
    ("Tz-Ling Wu", "Tzu-Ling Wu"),
    ("Tz-Ling Wu", "T. Wu"),
    ("J.-Pierre Voss", "Jean-Pierre Voss"),
]
DIFFERENT = [
    ("Lei Xue", "Lei Xu"),
    ("Yue Wang", "Yu Wang"),
    ("Jue Wang", "Ju Wang"),
    ("Li Nan", "Lin An"),
    ("R. P. Voss", "R. T. Voss"),
    ("Ida M. Holm", "Ida K. Holm"),
    ("J. H. Shen", "Jianguo Shen"),
    ("Guo Shen", "Jianguo Shen"),
    ("Guo Shen", "Jian Guo Shen"),
    ("Jian Shen", "Jian-Guo Shen"),
    ("Jian Guo", "Jian Guo Shen"),
    ("Tz-Ling Wu", "Tilda Wu"),
    ("J.-Pierre Voss", "Jacques Voss"),
    ("Ida Holm", "Ida Holmberg"),
    ("Daniel Voss", "Daniela Voss"),
    ("Rafael Voss", "Rafal Voss"),
    ("Ana Vega Prieto", "Ana Vega Soto"),
    ("Holm", "Ida Holm"),
    ("Aurora Collaboration", "A. Collaboration"),
    ("H1 Collaboration", "H2 Collaboration"),
    ("-", "-"),
    ("", "Ida Holm"),
]


@pytest.mark.parametrize(("a", "b"), SAME)
def test_spellings_of_one_name_are_the_same_and_share_a_key(a, b):
    assert names.compare(a, b) is names.compare(b, a) is Likeness.SAME
    assert names.key(a) == names.key(b)


@pytest.mark.parametrize(("a", "b"), POSSIBLE)
def test_initials_further_names_swaps_and_nicknames_are_possible(a, b):
    assert names.compare(a, b) is names.compare(b, a) is Likeness.POSSIBLE


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_other_names_are_different(a, b):
    assert names.compare(a, b) is names.compare(b, a) is Likeness.DIFFERENT


@pytest.mark.parametrize(("a", "b"), SAME + POSSIBLE)
def test_a_follower_is_found_under_either_spelling(a, b):
    assert names.watch_keys(a) & names.probe_keys(b)
    assert names.watch_keys(b) & names.probe_keys(a)


def is_found(typed, printed):
    paper = {"id": "2401.00001", "title": "T", "abstract": "A", "categories": ["cs.CL"]}
    # arXiv indexes a name after decoding its TeX.
    arxiv = ArxivStandIn(
        [{**paper, "authors": [tidy(printed)], "published": "2024-01-02T00:00:00Z"}]
    )
    return any(arxiv.search(f'au:"{term}"') for term in names.search_terms(typed))


def test_a_search_for_one_spelling_finds_the_other():
    pairs = [*SAME, *(pair[::-1] for pair in SAME)]
    assert {pair for pair in pairs if not is_found(*pair)} == {
        ("Kaiwen Ho", "Kai-Wen (Kevin) Ho"),  # arXiv itself cuts this name at the bracket.
        ("R. Voss", "RP Voss"),  # No term can guess the second letter.
    }


@pytest.mark.parametrize(
    "followed", ["Wen Wang", "Weiming Wang", "Wei-Ming Wang", "William Wang", "Wei Wan"]
)
def test_a_common_name_does_not_find_everyone_with_its_initial(followed):
    assert not names.watch_keys(followed) & names.probe_keys("Wei Wang")


def test_the_benchmark_gives_one_verdict_a_line():
    lines = "Ida Holm\tÍda Holm\r\nI. Holm\tIda Holm\tignored\n\nIda Holm\n".encode()
    command = [sys.executable, "-m", "benchmarks.name_pairs"]
    result = subprocess.run(command, input=lines, capture_output=True, check=True, cwd=ROOT)
    assert result.stdout.split() == [b"same", b"possible", b"different", b"different"]


@pytest.mark.skipif(not LABELLED.exists(), reason="the labelled pairs are not distributed")
def test_labelled_pairs_are_judged_well_and_found_by_their_keys():
    verdicts = {"same": [], "different": []}
    for line in LABELLED.read_text(encoding="utf-8").splitlines()[1:]:
        a, b, label, *_ = line.split("\t")
        verdicts[label].append(verdict := names.compare(a, b))
        if verdict is not Likeness.DIFFERENT:
            assert names.watch_keys(a) & names.probe_keys(b), line
            assert names.watch_keys(b) & names.probe_keys(a), line
    assert verdicts["same"].count(Likeness.DIFFERENT) <= 0.08 * len(verdicts["same"])
    assert verdicts["different"].count(Likeness.SAME) <= 0.005 * len(verdicts["different"])


@pytest.mark.skipif(not ODD.exists(), reason="the corpus is not distributed")
def test_odd_names_from_real_papers_find_themselves_or_are_junk():
    for line in ODD.read_text(encoding="utf-8").splitlines()[1:]:
        name = line.split("\t")[2]
        if names.key(name):
            assert (
                names.compare(name, names.parts(name).given + " " + names.parts(name).family)
                is Likeness.SAME
            )
            assert names.watch_keys(name) & names.probe_keys(name)
            assert names.search_terms(name)
        else:
            assert names.compare(name, name) is Likeness.DIFFERENT
            assert names.search_terms(name) == names.possible_terms(name) == []


@pytest.mark.parametrize(
    ("followed", "likeness"),
    [
        ("Ida Holm", "same"),
        ("Aurora Collaboration", "same"),
        ("I. Holm", "possible"),
        ("Tim Chase", "different"),
        ("Tim Chase for the Aurora Collaboration", "different"),
    ],
)
def test_a_speaker_and_their_collaboration_each_match_the_one_entry(followed, likeness):
    printed = "Ida Holm for the Aurora collaboration"
    assert names.compare(followed, printed).value == likeness
    keys_meet = not names.watch_keys(followed).isdisjoint(names.probe_keys(printed))
    assert keys_meet is (likeness != "different")
