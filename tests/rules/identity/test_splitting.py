"""Splitting a name into people, vouching for spellings, and large inputs."""

import json
import random
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from bot.rules.identity import Network, Profile, Verdict, split, usual_coauthors, vouch
from storage.models.paper import Paper
from tests.samples import DATA

ROOT = Path(__file__).parents[3]
CHANGLONG_YU = DATA / "corpus/changlong-yu.jsonl"
PARSING = ("Parsing low-resource languages with treebank transfer", "cs.CL")
MAGNETS = ("Magnon bands of a honeycomb antiferromagnet", "cond-mat.str-el")
_numbers = count(1)


def paper(*authors, about=PARSING):
    return Paper(f"2501.{next(_numbers):05}", about[0], authors, categories=about[1:])


def invented_names(how_many, seed):
    rng = random.Random(seed)

    def word():
        return "".join(rng.choice("bdgklmnprstv") + rng.choice("aiou") for _ in range(4)).title()

    return [f"{word()} {word()}" for _ in range(how_many)]


def test_two_people_of_one_name_are_split_largest_first():
    physicist = [paper("Wei Wang", "Ilse Varga", "Tomas Quist", about=MAGNETS) for _ in range(4)]
    linguist = [paper("Wei Wang", "Ada Brandt", "Omar Sesay") for _ in range(6)]
    assert split("Wei Wang", physicist[:2] + linguist + physicist[2:]) == [linguist, physicist]


@pytest.mark.parametrize(("name", "people"), [("Annika Lindqvist", 1), ("Wei Wang", 3)])
def test_one_topic_joins_separate_teams_only_under_a_rare_name(name, people):
    papers = [paper(name, "Ada Brandt"), paper(name, "Zoe Kettering"), paper(name)]
    assert len(split(name, papers)) == people


def test_no_papers_are_no_people():
    assert split("Wei Wang", []) == []


@pytest.mark.skipif(not CHANGLONG_YU.exists(), reason="needs the corpus")
def test_a_real_career_across_three_teams_is_one_person():
    records = map(json.loads, CHANGLONG_YU.read_text(encoding="utf-8").splitlines())
    papers = [
        Paper(
            r["id"],
            r["title"],
            tuple(r["authors"]),
            r.get("abstract", ""),
            tuple(r.get("categories", ())),
        )
        for r in records
    ]
    assert [len(person) for person in split("Changlong Yu", papers)] == [39]


def test_hundreds_of_teams_under_one_name_are_kept_apart():
    colleagues = invented_names(3000, seed=1)
    papers = [paper("David Brown", *colleagues[n % 1000 :: 1000]) for n in range(3000)]
    people = split("David Brown", papers)
    # A thousand teams show that the name is common, so one topic does not join them.
    assert [len(person) for person in people] == [3] * 1000


def test_collaborations_are_told_apart_despite_some_common_authors():
    ours, other = invented_names(3000, seed=2), invented_names(2900, seed=3)
    other += ours[:100]
    known = [paper("Wei Wang", *ours[n * 30 :]) for n in range(20)]
    again, rival = paper(*ours[:2800], "Wei Wang"), paper(*other, "Wei Wang")
    network = Network("Wei Wang", known)
    profile = Profile(network, [network.traits_of(known[0])])
    assert profile.judge(network.traits_of(again)).verdict is Verdict.THEIRS
    assert len(profile.judge(network.traits_of(again)).reason) < 100
    assert profile.judge(network.traits_of(rival)).verdict is not Verdict.THEIRS
    assert [bool(reason) for reason in vouch("Wei Wang", known, [again, rival])] == [True, False]


def test_initials_are_vouched_for_by_usual_coauthors_only():
    hers = [paper("Annika Lindqvist", "Ada Brandt", "Omar Sesay") for _ in range(3)]
    candidates = [
        paper("A. Lindqvist", "A. Brandt", "O. Sesay"),
        paper("A. Lindqvist", "I. Varga"),
        paper("A. Lindqvist"),
    ]
    assert vouch("Annika Lindqvist", hers, candidates) == [
        "shares co-authors: O. Sesay, A. Brandt",
        None,
        None,
    ]
    assert vouch("Annika Lindqvist", [], candidates) == [None] * 3


def test_common_initials_do_not_vouch_for_common_initials():
    his = [paper("Wei Wang", "Yu Zhang", "Ada Brandt")]
    assert vouch("Wei Wang", his, [paper("W. Wang", "Y. Zhang", "I. Varga")]) == [None]


def test_a_coauthor_with_another_given_name_is_a_stranger():
    hers = [paper("Annika Lindqvist", "Ada Brandt")]
    assert vouch("Annika Lindqvist", hers, [paper("A. Lindqvist", "Axel Brandt")]) == [None]


def test_her_colleagues_are_found_inside_a_collaboration():
    hers = [paper("Annika Lindqvist", "Ada Brandt", "Omar Sesay") for _ in range(3)]
    crowd = invented_names(3000, seed=4)
    candidates = [
        paper("A. Lindqvist", *crowd, "A. Brandt", "O. Sesay"),
        paper("A. Lindqvist", *crowd, "A. Brandt"),
    ]
    # Among so many, one familiar name may be chance.
    assert vouch("Annika Lindqvist", hers, candidates) == [
        "shares co-authors: O. Sesay, A. Brandt",
        None,
    ]


def test_usual_coauthors_join_spellings_and_leave_out_crowds_and_the_person():
    papers = [
        paper("A. Lindqvist", "J. Köhl", "Omar Sesay"),
        paper("Annika Lindqvist", "Jörg Köhl", "Omar Sesay"),
        paper("Annika Lindqvist", "Joerg Koehl", "Ada Brandt"),
        *[paper("Annika Lindqvist", *invented_names(60, seed=5)) for _ in range(5)],
    ]
    assert usual_coauthors("Annika Lindqvist", papers, 2) == [("Jörg Köhl", 3), ("Omar Sesay", 2)]


def test_collaborations_and_punctuation_are_no_usual_coauthors():
    others = ("On behalf of the Borealis Collaboration", "Gemma Team", ":", "et al.", "Ada Brandt")
    assert usual_coauthors("Annika Lindqvist", [paper("Annika Lindqvist", *others)], 5) == [
        ("Ada Brandt", 1)
    ]


def test_the_benchmark_answers_both_kinds_of_task():
    ada = {"title": PARSING[0], "abstract": "", "authors": ["Wei Wang", "Ada Brandt"]}
    ilse = {"title": MAGNETS[0], "abstract": "", "authors": ["Ilse Varga", "Wei Wang"]}
    both = {
        "title": f"{PARSING[0]}. {MAGNETS[0]}",
        "authors": ["Ilse Varga", "Ada Brandt", "Wei Wang"],
        "categories": ["cs.CL"],
    }
    spellings = [ada | {"authors": [name, "Ada Brandt"]} for name in ("W. Wang", "Wen Wang")]
    tasks = [
        {"task": "t", "name": "Wei Wang", "known": [ada] * 3, "stream": [ilse, ada]},
        {
            "task": "u",
            "name": "Wei Wang",
            "known": [ada],
            "earlier": [both],
            "stream": [ada, ilse],
            "asked": [1],
        },
        {"task": "v", "name": "Wei Wang", "known": [ada] * 3, "stream": spellings},
        {"block": "b", "name": "Wei Wang", "papers": [ilse, ada, ada]},
    ]
    command, lines = (
        [sys.executable, "-m", "benchmarks.namesakes"],
        "\n".join(map(json.dumps, tasks)),
    )
    output = subprocess.run(
        command, input=lines, cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert list(map(json.loads, output.splitlines())) == [
        {"task": "t", "decisions": ["not", "theirs"]},
        {"task": "u", "decisions": ["theirs"]},
        {"task": "v", "decisions": ["theirs", "not"]},
        {"block": "b", "clusters": [1, 0, 0]},
    ]
