"""Fit `bot/rules/identity/weights.json`, and print figures cross-validated by name.

python -m benchmarks.fit_namesakes DATA

DATA is a folder with `namesakes.jsonl.gz` and its scorer, `score.py`.
"""

import json
import runpy
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from benchmarks.namesakes import Record, papers_of
from bot.rules.identity import Judgement, Profile, Verdict, model, splitting
from bot.rules.identity.model import Evidence, Features, Model

FOLDS = 5
PRECISION = 0.955  # macro, of sure papers of ambiguous names
DOUBTFUL = 0.295  # the share of such names' papers
SINGLE_F1 = 0.982  # B-cubed, for names of one person
THRESHOLDS = [step / 20 for step in range(-100, 81)]


class Example(NamedTuple):
    evidence: Evidence
    same: bool
    weight: float


class Alert(NamedTuple):
    id: str
    name: str
    ambiguous: bool
    truth: list[bool]
    weighed: list[Judgement | Evidence]

    def decide(self, fitted: Model) -> list[Verdict]:
        return [found.verdict if isinstance(found, Judgement) else fitted.verdict(found) for found in self.weighed]

    def examples(self) -> list[Example]:
        # Between counting each person once and each paper once. Most people have no namesake here, so those who
        # do count double.
        weight = (2 if self.ambiguous else 1) / len(self.truth) ** 0.5
        pairs = zip(self.weighed, self.truth, strict=True)
        return [Example(found, same, weight) for found, same in pairs if isinstance(found, Evidence)]


class Block(NamedTuple):
    id: str
    name: str
    ambiguous: bool
    truth: dict[str, str]  # the person, by paper id
    options: splitting.Options

    def decide(self, fitted: Model) -> list[int]:
        person_of = splitting.join(self.options, fitted)
        return [id(person_of[paper_id]) for paper_id in self.truth]

    def examples(self) -> list[Example]:
        people = {circle: Counter(self.truth[traits.paper.id] for traits in circle.members) for circle in self.options}
        owner = {circle: counts.most_common(1)[0][0] for circle, counts in people.items()}
        return [
            Example(found, owner[circle] == owner[other], circle.size / len(self.truth) / len(larger))
            for circle, larger in self.options.items()
            for other, found in larger.items()
        ]


def read_alert(task: Record, truth: list[bool], groups: Sequence[str]) -> Alert:
    papers, known = papers_of(task["known"] + task["stream"]), len(task["known"])
    weighed = [
        Profile(task["name"], papers[:known], others=papers[known:at]).weigh(papers[at])
        for at in range(known, len(papers))
    ]
    return Alert(task["task"], task["name"], groups[0] == "ambiguous", truth, weighed)


def read_block(task: Record, truth: list[str], groups: Sequence[str]) -> Block:
    papers = papers_of(task["papers"])
    people = {paper.id: person for paper, person in zip(papers, truth, strict=True)}
    return Block(task["block"], task["name"], groups[0] == "ambiguous", people, splitting.options(task["name"], papers))


def regress(examples: list[Example]) -> Model:
    """Logistic regression by Newton's method, with a light ridge."""
    x = np.array([(1.0, *example.evidence.features) for example in examples])
    y, weight, offset = np.array([(e.same, e.weight, e.evidence.adjustment) for e in examples]).T
    ridge = np.diag([0.0] + [0.05] * len(Features._fields))
    beta = np.zeros(x.shape[1])
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ beta - offset))
        beta += np.linalg.solve((x.T * weight * p * (1 - p)) @ x + ridge, x.T @ (weight * (y - p)) - ridge @ beta)
    bias, *weights = beta.round(3).tolist()
    return Model(bias, Features(*weights), 0.0, 0.0)


def fit_judge(alerts: list[Alert]) -> Model:
    """Both thresholds are as low as their limits allow, since a missed paper is the worst error."""
    fitted = regress([example for alert in alerts for example in alert.examples()])
    ambiguous = [alert for alert in alerts if alert.ambiguous]

    def is_precise(trial: Model) -> bool:
        decided = (zip(alert.truth, alert.decide(trial), strict=True) for alert in ambiguous)
        announced = ([same for same, verdict in pairs if verdict is Verdict.THEIRS] for pairs in decided)
        return fmean(fmean(papers) for papers in announced if papers) >= PRECISION

    def is_quiet(trial: Model) -> bool:
        return fmean(verdict is Verdict.UNSURE for alert in ambiguous for verdict in alert.decide(trial)) <= DOUBTFUL

    fitted = next(filter(is_precise, (replace(fitted, sure=at) for at in THRESHOLDS if at >= 0)))
    return next(filter(is_quiet, (replace(fitted, doubt=at) for at in THRESHOLDS)))


def fit_split(blocks: list[Block], b_cubed: Callable[..., Sequence[float]]) -> Model:
    """The threshold is as strict as it can be without cutting up the names of one person."""
    fitted = regress([example for block in blocks for example in block.examples()])
    single = [block for block in blocks if not block.ambiguous]

    def keeps_whole(trial: Model) -> bool:
        return fmean(b_cubed(block.decide(trial), list(block.truth.values()))[2] for block in single) >= SINGLE_F1

    return next(filter(keeps_whole, (replace(fitted, sure=at, doubt=at) for at in reversed(THRESHOLDS) if at <= 2)))


def cross_validate(tasks: Sequence[Any], fit: Callable[[list[Any]], Model]) -> dict[str, Any]:
    """Decide each task with weights and thresholds that were fitted without its name."""
    folds = [zlib.crc32(task.name.casefold().encode()) % FOLDS for task in tasks]
    models = [fit([task for task, at in zip(tasks, folds, strict=True) if at != fold]) for fold in range(FOLDS)]
    return {task.id: task.decide(models[fold]) for task, fold in zip(tasks, folds, strict=True)}


def main(folder: Path) -> None:
    scorer = runpy.run_path(str(folder / "score.py"))
    data = scorer["load"](folder / "namesakes.jsonl.gz")
    alerts = [read_alert(*task) for task in scorer["alerts"](data)]
    blocks = [read_block(*task) for task in scorer["clusterings"](data)]
    scorer["show"]("alert", scorer["score_alerts"](data, cross_validate(alerts, fit_judge)))
    clusters = cross_validate(blocks, lambda training: fit_split(training, scorer["b_cubed"]))
    scorer["show"]("B-cubed", scorer["score_clusters"](data, clusters))
    models = {"judge": fit_judge(alerts), "split": fit_split(blocks, scorer["b_cubed"])}
    values = {task: asdict(fitted) | {"weights": fitted.weights._asdict()} for task, fitted in models.items()}
    Path(model.__file__).with_name("weights.json").write_text(json.dumps(values, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
