"""The real bot, between the stand-ins, a few days after the newest seed paper was submitted."""

from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import time_machine

import seeds
from tests.rig import Record, eventually, linked, open_rig
from tests.standins.discord import Message

# The seeds hold no abstracts, which belong to their authors. These are model-written, from the titles alone.
SUMMARIES = {
    "2607.15610": (
        "Multi-turn reinforcement learning with rollouts that branch as a tree, guided by rewards for single steps. "
        "The aim is to train more effectively on tasks that take many turns."
    ),
    "2605.30842": "CoMem hands the management of context to a separate, decoupled long-context model.",
    "2605.12741": "A model learns from rich feedback where success is rare, by reflecting and distilling into itself.",
    "2605.07331": "Importance sampling in LLM policy optimization, seen cumulatively over the tokens of a response.",
    "2603.09221": "LLM reasoning as optimal control in a state space, going beyond memory at test time.",
}


def _record(seed: seeds.Seed) -> Record:
    return {
        **seed,
        "published": f"{seed['published']}T12:00:00Z",
        "abstract": SUMMARIES.get(seed["id"], "Not shown."),
    }


async def capture() -> dict[str, Message]:
    return await _one_author() | {"picks": await _picks()}


async def _picks() -> Message:
    """A channel that tracks a co-author, at a time for which the four newest seeds are new."""
    records = [_record(seed) for seed in seeds.read()]
    day = datetime.fromisoformat(records[3]["published"]) + timedelta(days=4)
    with time_machine.travel(day), TemporaryDirectory() as folder:
        async with open_rig(Path(folder), records) as rig, rig.running():
            slash = rig.discord.slash
            await rig.polls(1)
            await slash("papers", author=seeds.AUTHOR, until=lambda m: "Asking" not in m.text)
            await slash(
                "track", author=seeds.COAUTHOR, admin=True, until=lambda m: "least" not in m.text
            )
            return await slash("picks", timeout=60)


async def _one_author() -> dict[str, Message]:
    newest, *earlier = map(_record, seeds.read())
    day = datetime.fromisoformat(newest["published"]) + timedelta(days=4)
    with time_machine.travel(day), TemporaryDirectory() as folder:
        async with open_rig(Path(folder), earlier) as rig, rig.running():
            slash, author = rig.discord.slash, seeds.AUTHOR
            await rig.polls(1)
            await slash(
                "track",
                author=author,
                admin=True,
                until=lambda m: "least" not in m.text and bool(linked(m)),
            )
            rig.arxiv.announce(newest)
            await eventually(rig.posts)
            return {
                "announcement": rig.posts()[0],
                "papers": await slash(
                    "papers", author=author, until=lambda m: "Asking" not in m.text
                ),
                "author": await slash(
                    "author", author=author, until=lambda m: bool(m.files), timeout=60
                ),
            }
