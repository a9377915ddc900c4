"""Fit `bot/rules/identity/weights.json`, and print figures cross-validated by name.

python -m benchmarks.fit_namesakes DATA

DATA is a folder with `arxiv-namesakes.jsonl.gz`, `namesakes.jsonl.gz` and their scorer, `score.py`.
"""

import json
import runpy
import sys
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from benchmarks.namesakes import Record, papers_of, replay
from bot.rules.identity import Profile, Verdict, model, splitting
from bot.rules.identity.model import Features, Model

FILES = ("arxiv-namesakes.jsonl.gz", "namesakes.jsonl.gz")
FOLDS = 5
RIDGE = 0.05
THRESHOLDS = [step / 20 for step in range(-80, 81)]

# What the thresholds are fitted to.
PRECISION = {1: 0.945, 3: 0.98}  # on arXiv's ambiguous names, by the number of known papers
DOUBTFUL_POSTS = 19.5  # for each person of a very common name

SPLIT_THRESHOLD = 0.25  # B-cubed F1 hardly changes between 0 and 1

# Most people here have no namesake, so those who do count for more. The venues' records lack
# categories and most abstracts, so they count for less.
AMBIGUOUS_WEIGHT = 2.0
VENUE_WEIGHT = 0.5


class Example(NamedTuple):
    evidence: Features
    same: bool
    weight: float


class Alert(NamedTuple):
    """One person, and the papers that are asked about them."""

    id: str
    name: str
    subsets: Sequence[str]  # the scorer's rows that it counts in, such as "1 known/rare"
    known: int
    truth: list[bool | None]  # None: unlabelled
    evidence: list[Features]
    unlabelled_weight: float  # how many papers of the stream each unlabelled one stands for

    def decide(self, fitted: Model) -> list[Verdict]:
        return [fitted.verdict(evidence, self.known) for evidence in self.evidence]

    def labels_of_sure(self, fitted: Model) -> list[bool | None]:
        decided = zip(self.truth, self.decide(fitted), strict=True)
        return [same for same, verdict in decided if verdict is Verdict.THEIRS]

    def doubtful_posts(self, fitted: Model) -> float:
        decided = zip(self.truth, self.decide(fitted), strict=True)
        doubtful = [same for same, verdict in decided if verdict is Verdict.UNSURE]
        return len(doubtful) + doubtful.count(None) * (self.unlabelled_weight - 1)

    def examples(self) -> list[Example]:
        pairs = zip(self.evidence, self.truth, strict=True)
        labelled = [(evidence, same) for evidence, same in pairs if same is not None]
        # The square root keeps a prolific person from outweighing all the others.
        weight = _weight(self.id, self.subsets) / len(labelled) ** 0.5
        return [Example(evidence, same, weight) for evidence, same in labelled]


class Block(NamedTuple):
    """All papers of one name."""

    id: str
    name: str
    subsets: Sequence[str]
    truth: dict[int, object]  # the person or None, by the paper's key
    options: splitting.Options

    def decide(self, fitted: Model) -> list[int]:
        person_of = splitting.join(self.options, fitted)
        return [id(person_of[key]) for key in self.truth]

    def examples(self) -> list[Example]:
        owners = {}
        sizes = {}  # in labelled papers
        for circle in self.options:
            labels = Counter(self.truth[traits.key] for traits in circle.papers)
            del labels[None]
            if labels:
                owners[circle] = max(labels, key=labels.__getitem__)
                sizes[circle] = labels.total()
        paper_weight = _weight(self.id, self.subsets) / sum(sizes.values())
        examples = []
        for circle, owner in owners.items():
            larger = [other for other in self.options[circle] if other in owners]
            for other in larger:
                evidence = self.options[circle][other]
                weight = paper_weight * sizes[circle] / len(larger)
                examples.append(Example(evidence, owner == owners[other], weight))
        return examples


def _weight(task_id: str, subsets: Sequence[str]) -> float:
    weight = 1.0 if task_id.startswith("arxiv|") else VENUE_WEIGHT
    if subsets[0].endswith("ambiguous"):
        weight *= AMBIGUOUS_WEIGHT
    return weight


def read_alert(task: Record, truth: list[bool | None], subsets: Sequence[str]) -> Alert:
    evidence = []
    for network, known, paper, _ in replay(task):
        profile = Profile(network, list(map(network.traits_of, known)))
        evidence.append(profile.features(network.traits_of(paper)))
    unlabelled = truth.count(None)
    stands_for = (len(task["stream"]) - len(truth) + unlabelled) / max(unlabelled, 1)
    known_count = len(task["known"])
    return Alert(task["task"], task["name"], subsets, known_count, truth, evidence, stands_for)


def read_block(task: Record, truth: list[object], subsets: Sequence[str]) -> Block:
    papers = papers_of(task["papers"])
    people = {paper.key: person for paper, person in zip(papers, truth, strict=True)}
    options = splitting.options(task["name"], papers)
    return Block(task["block"], task["name"], subsets, people, options)


def regress(examples: list[Example]) -> Model:
    """Logistic regression by Newton's method, with a light ridge. The thresholds are left at 0."""
    x = np.array([(1.0, *example.evidence) for example in examples])
    y, weight = np.array([(example.same, example.weight) for example in examples]).T
    penalty = np.array([example.evidence.other_field_penalty for example in examples])
    x[:, 1 + Features._fields.index("other_archive")] = 0  # only a rule reads it
    ridge = np.diag([0.0] + [RIDGE] * len(Features._fields))
    beta = np.zeros(x.shape[1])
    for _ in range(20):
        p = 1 / (1 + np.exp(penalty - x @ beta))
        gradient = x.T @ (weight * (y - p)) - ridge @ beta
        beta += np.linalg.solve((x.T * weight * p * (1 - p)) @ x + ridge, gradient)
    bias, *weights = beta.round(3).tolist()
    return Model(bias, Features(*weights), sure=0.0, sure_of_several=0.0, doubt=0.0)


def fit_judge(alerts: list[Alert]) -> Model:
    """The weights, and then each threshold at the limit that it is fitted to."""
    fitted = regress([example for alert in alerts for example in alert.examples()])

    def among(subset: str) -> list[Alert]:
        return [alert for alert in alerts if subset in alert.subsets]

    def is_precise(known: int, at: float) -> bool:
        trial = replace(fitted, sure=at, sure_of_several=at)
        ambiguous = among(f"{known} known/ambiguous")
        labels = Counter(same for alert in ambiguous for same in alert.labels_of_sure(trial))
        return labels[True] >= PRECISION[known] * (labels[True] + labels[False])

    def is_quiet(at: float) -> bool:
        trial = replace(fitted, doubt=at)
        subsets = (among("1 known/very common"), among("3 known/very common"))
        posts = [fmean(alert.doubtful_posts(trial) for alert in subset) for subset in subsets]
        return max(posts) <= DOUBTFUL_POSTS

    sure, sure_of_several = (_lowest(partial(is_precise, known)) for known in PRECISION)
    fitted = replace(fitted, sure=sure, sure_of_several=sure_of_several)
    return replace(fitted, doubt=_lowest(is_quiet))


def _lowest(holds: Callable[[float], bool]) -> float:
    """The lowest threshold at which this holds."""
    return THRESHOLDS[bisect_left(THRESHOLDS, True, key=holds)]


def fit_split(blocks: list[Block]) -> Model:
    fitted = regress([example for block in blocks for example in block.examples()])
    return replace(
        fitted,
        sure=SPLIT_THRESHOLD,
        sure_of_several=SPLIT_THRESHOLD,
        doubt=SPLIT_THRESHOLD,
    )


def cross_validate(tasks: Sequence[Any], fit: Callable[[list[Any]], Model]) -> dict[str, Any]:
    """Decide each task with weights and thresholds that were fitted without its name."""
    decisions = {}
    for fold in range(FOLDS):
        fitted = fit([task for task in tasks if _fold(task.name) != fold])
        decisions |= {task.id: task.decide(fitted) for task in tasks if _fold(task.name) == fold}
    return decisions


def _fold(name: str) -> int:
    return zlib.crc32(name.casefold().encode()) % FOLDS


def write(models: dict[str, Model]) -> None:
    values = {}
    for task, fitted in models.items():
        values[task] = asdict(fitted) | {"weights": fitted.weights._asdict()}
    path = Path(model.__file__).with_name("weights.json")
    path.write_text(json.dumps(values, indent=2) + "\n", encoding="utf-8")


def main(folder: Path) -> None:
    scorer = runpy.run_path(str(folder / "score.py"))
    data = [block for filename in FILES for block in scorer["load"](folder / filename)]
    alerts = [read_alert(*task) for task in scorer["alerts"](data)]
    blocks = [read_block(*task) for task in scorer["clusterings"](data)]
    decisions = cross_validate(alerts, fit_judge)
    clusters = cross_validate(blocks, fit_split)
    for filename in FILES:
        part = scorer["load"](folder / filename)
        print(filename)
        scorer["show"]("alert", scorer["score_alerts"](part, decisions))
        scorer["show"]("B-cubed", scorer["score_clusters"](part, clusters))
    write({"judge": fit_judge(alerts), "split": fit_split(blocks)})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
