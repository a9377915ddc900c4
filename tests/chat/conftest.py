"""A fixed day, a small cast, and ways to wait for the bot."""

import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
import time_machine

from tests.rig import eventually, linked, old

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)  # a Wednesday

ANNIKA, WEI = "Annika Lindqvist", "Wei Wang"
HER_TEAM = ("Oskar Brandt", "Ingrid Solheim")
LINGUISTS = ("Marisol Quintanilla", "Tobias Achterberg", "Priyanka Raghunathan")
PHYSICISTS = ("Gudrun Eisenhauer", "Kwabena Frimpong", "Leocadia Wisniewska")
PARSING = {
    "title": "Dependency parsing with multilingual language models",
    "abstract": "We train language models to parse and translate sentences, and evaluate them on treebanks.",
    "categories": ["cs.CL"],
}
KAGOME = {
    "title": "Superconductivity in kagome metals under pressure",
    "abstract": "Resistivity and magnetic susceptibility of single crystals reveal a charge density wave.",
    "categories": ["cond-mat.supr-con"],
}
LINGUIST_IDS = [f"250{month}.00101" for month in (4, 3, 2, 1)]  # newest first
PHYSICIST_IDS = [f"240{month}.00202" for month in (3, 2, 1)]


def annikas_papers(count=3):
    return [old(f"24{month:02}.00007", ANNIKA, *HER_TEAM) for month in range(count, 0, -1)]


def two_wei_wangs():
    linguists = [old(paper_id, WEI, *LINGUISTS, **PARSING) for paper_id in LINGUIST_IDS]
    return linguists + [old(paper_id, WEI, *PHYSICISTS, **KAGOME) for paper_id in PHYSICIST_IDS]


@pytest.fixture
def clock():
    """Move it far only while the bot is stopped: its scheduler counts every missed tick."""
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def rig(clock, rig, caplog):
    rig.options["poll_seconds"] = 0.05
    yield rig
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def labels(message):
    return [button["label"] for button in message.buttons]


def menu(message, action):
    """The options of the menu with this action; none if there is no such menu."""
    return next(
        (found["options"] for found in message.selects if found["custom_id"].startswith(action)), []
    )


def loaded(message):
    return "Asking arXiv" not in message.text and "Looking up" not in message.text


def confirmed(message):
    return loaded(message) and "At least" not in message.text


def has_people(message):
    return any("this name" in found["placeholder"] for found in message.selects)


async def track(rig, author, **options):
    """Returns once the back catalogue is loaded."""
    return await rig.discord.slash(
        "track", author=author, **{"admin": True, "until": confirmed} | options
    )


async def follow(rig, author, **options):
    return await rig.discord.slash("follow", author=author, **{"until": confirmed} | options)


async def listing(rig, author, **options):
    return await rig.discord.slash("papers", author=author, **{"until": loaded} | options)


async def pick(rig, message, category, **how):
    """Choose the person who works in this category."""
    people = next(found for found in message.selects if "this name" in found["placeholder"])
    (value,) = [option["value"] for option in people["options"] if category in option["label"]]
    return await rig.discord.select(
        message, value, menu=people["custom_id"], **{"admin": True, "until": loaded} | how
    )


def post_of(rig, paper_id, channel=None):
    (post,) = [message for message in rig.posts(channel) if paper_id in linked(message)]
    return post


def query(rig, sql, *parameters):
    with closing(sqlite3.connect(f"file:{rig.database}?mode=ro", uri=True)) as db:
        return db.execute(sql, parameters).fetchall()


async def settled(rig):
    """Wait until the bot has read what arXiv holds now, and has posted all that it can."""
    await rig.polls(1)
    due = """
        SELECT 1 FROM destinations AS d WHERE paused = '' AND (
            digest_due <= ? OR id IN (SELECT destination FROM messages) OR digest_due IS NULL
            AND id IN (SELECT destination FROM events WHERE status = 'waiting'))
        UNION SELECT 1 FROM rechecks
    """
    await eventually(lambda: not query(rig, due, datetime.now(UTC).timestamp()))
