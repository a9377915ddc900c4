"""How many of a physicist's own papers a list shows, counts as doubtful, or lacks in silence.

See docs/development/namesakes.md.
"""

import argparse
import asyncio
import gzip
import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.namesakes import Record
from bot import wiring
from bot.rules.names import signatures
from bot.rules.people.authors import Author
from bot.services.authors.group import GroupListing, GroupQuery
from bot.services.viewer import OPERATOR
from storage.models import ids
from storage.models.destinations import Place
from tests.rig import open_rig

SERVER = 1
THE_PERSON = 0  # the label of their own papers


async def measure(people: list[Record], folder: Path, *, chosen: bool) -> Counter[str]:
    """Track each person in a channel of their own, load their papers, and read its list."""
    on_arxiv = {paper["id"]: _dated(paper) for person in people for paper in person["papers"]}
    fates = Counter[str]()
    async with open_rig(folder, on_arxiv.values()) as rig, wiring.open_core(rig.settings) as core:
        for channel, person in enumerate(people, 1):
            author = Author(person["name"], (_anchor(person),) if chosen else ())
            await core.services.tracking.track(OPERATOR, Place(SERVER, channel), author)
        while await core.backfill.backlog.load_next(SERVER):
            pass
        for channel, person in enumerate(people, 1):
            listing = await core.services.group_lists.whole(OPERATOR, GroupQuery(channel))
            labelled = [paper for paper in person["papers"] if paper["person"] is not None]
            fates.update(_fate(paper, listing) for paper in labelled)
        fates["requests"] = len(rig.arxiv.requests)
    return fates


def _dated(paper: Record) -> Record:
    month = paper["id"].rpartition("/")[2][2:4]
    return paper | {"published": f"{paper['year']}-{month}-10T10:00:00Z"}


def _anchor(person: Record) -> int:
    """Their newest paper that spells the name as it is tracked."""
    own = [paper for paper in person["papers"] if paper["person"] == THE_PERSON]
    in_full = [
        paper
        for paper in own
        if any(signatures.is_same(person["name"], author) for author in paper["authors"])
    ]
    return ids.key_of((in_full or own)[-1]["id"])


def _fate(paper: Record, listing: GroupListing) -> str:
    whose = "own" if paper["person"] == THE_PERSON else "others'"
    key = ids.key_of(paper["id"])
    if key in listing.keys:
        return f"{whose} listed"
    return f"{whose} counted" if key in listing.doubtful else f"{whose} left out"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path, help="physics-namesakes.jsonl.gz")
    with gzip.open(parser.parse_args().labelled) as lines:
        people = [json.loads(line) for line in lines]
    for chosen in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            fates = asyncio.run(measure(people, Path(folder), chosen=chosen))
        print("Chosen by one paper:" if chosen else "By name:", dict(sorted(fates.items())))


if __name__ == "__main__":
    main()
