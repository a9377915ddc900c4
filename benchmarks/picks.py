"""Answer a scorer of picks, in JSON Lines on standard input and output.

    python -m benchmarks.picks

    in   {"background": [paper, ...]}              forget everything; these are recent papers
    in   {"group": ID, "papers": [paper, ...]}     a group and its known papers
    in   {"day": [paper, ...]}                     new papers
    out  {"group": ID, "scores": [...], "show": [index, ...]}   for each group
    in   {"group": ID, "up": [...], "down": [...]}   answers about the last day's papers

The rules are those that the bot's child process calls, without its database and cache.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.rules.picks import taste, turns
from bot.rules.picks.background import Background
from bot.rules.picks.model import Interests, Known, Unwanted
from bot.rules.picks.vectors import Vectors
from storage.models import ids
from storage.models.paper import Text

POSTED = 5

Message = dict[str, Any]


class DayEncoder:
    """Encodes a day's papers once for all groups, as the bot's cache does."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self.begin([])

    def begin(self, day: list[Text]) -> None:
        self._day = day
        self._vectors = self._background.encode(day)

    def encode(self, texts: Sequence[Text]) -> Vectors:
        return self._vectors if texts is self._day else self._background.encode(texts)


@dataclass
class Group:
    encoder: DayEncoder
    known: list[Text] = field(default_factory=list)
    unwanted: list[Text] = field(default_factory=list)

    def learn(self, known: list[Text], unwanted: list[Text]) -> None:
        self.known += known
        self.unwanted += unwanted
        # The scorer does not say whose a paper is, so each counts as another person's.
        interests = Interests(
            tuple(Known(text.key, str(text.key)) for text in self.known),
            tuple(Unwanted(text.key, str(text.key)) for text in self.unwanted),
        )
        texts = {text.key: text for text in self.known + self.unwanted}
        considered = ([texts[key] for key in keys] for keys in taste.considered(interests))
        self.taste = taste.Taste(self.encoder, interests, *considered)

    def answer(self, day: list[Text]) -> Message:
        matches = self.taste.match(day)
        best = turns.best(self.taste, matches, POSTED)
        return {
            "scores": [round(match.score, 5) for match in matches],
            "show": [matches.index(match) for match in best if match.passes],
        }


def texts_of(records: list[Message]) -> list[Text]:
    return [
        Text(ids.key_of(each["id"]), each["title"], each["abstract"], " ".join(each["categories"]))
        for each in records
    ]


def answers(messages: Iterator[Message]) -> Iterator[Message]:
    for message in messages:
        if "background" in message:
            encoder = DayEncoder(Background.of(texts_of(message["background"])))
            groups: dict[str, Group] = {}
        elif "day" in message:
            day = texts_of(message["day"])
            encoder.begin(day)
            yield from ({"group": name} | group.answer(day) for name, group in groups.items())
        elif "papers" in message:
            groups[message["group"]] = Group(encoder)
            groups[message["group"]].learn(texts_of(message["papers"]), [])
        else:
            groups[message["group"]].learn(texts_of(message["up"]), texts_of(message["down"]))


if __name__ == "__main__":
    for answer in answers(map(json.loads, sys.stdin)):
        print(json.dumps(answer), flush=True)
