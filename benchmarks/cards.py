"""Renders every paper of a corpus in each form, and checks the messages against Discord's limits.

    python -m benchmarks.cards CORPUS_FOLDER

Exits 1 if a message breaks a limit, links to the wrong papers or cannot be made.
"""

import argparse
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks import corpus
from bot.chat import markdown
from bot.chat.cards import lists, paper_posts
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import Reply
from bot.rules.listing import Pager
from bot.rules.people.authors import Author
from bot.services.authors.listings import PAGE_SIZE, Listing, Query
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.posts import Cause, Notice, PaperPost, PostStyle
from tests.standins.discord import limits

FAILURES_SHOWN = 20

Case = tuple[
    str,
    Sequence[Paper],
    Callable[[], Reply],
]  # the form, the papers shown, and how to make it


def payload(reply: Reply) -> dict[str, Any]:
    """What discord.py would send."""
    embeds = [embed.to_dict() for embed in reply.embeds]
    return {
        "content": reply.content,
        "embeds": embeds,
        "components": reply.arguments()["view"].to_components(),
    }


def problems(reply: Reply, papers: Sequence[Paper]) -> list[str]:
    message = payload(reply)
    faults = list(
        limits.check_message(message, {file.name: file.content for file in reply.attachments}),
    )
    linked = set(re.findall(r"https://arxiv\.org/abs/([\w./-]+\d)", json.dumps(message["embeds"])))
    if reply.embeds and linked != {paper.id for paper in papers}:
        faults.append(f"links to {sorted(linked)}")
    return faults


def _notice(paper: Paper) -> Notice:
    """For the last author, who is the hardest to keep visible."""
    name = paper.authors[-1] if paper.authors else ""
    return Notice(1, Kind.NEW, "", paper, (Cause(1, name or "a topic", name, True, "", None),))


def _cases(papers: Sequence[Paper]) -> Iterator[Case]:
    for paper in papers:
        yield "cards", [paper], partial(paper_cards.card, paper)
        yield "citations", [paper], partial(paper_cards.citation, paper)
        yield (
            "announcements",
            [paper],
            partial(paper_posts.render, PaperPost(PostStyle.CARD, (_notice(paper),))),
        )
    listing = Listing(
        Query(Author("Ada Brandt")),
        [paper.key for paper in papers],
        None,
        stale=False,
    )
    pager = Pager(10_000, PAGE_SIZE, 1_999)  # the widest numbers
    yield "list pages", papers, partial(lists.page, listing, pager, papers, [], in_server=True)
    notices = tuple(map(_notice, papers))
    digest = PaperPost(PostStyle.DIGEST, notices, total=len(papers))
    yield "digests", papers, partial(paper_posts.render, digest)


def _failures(papers: Sequence[Paper], counts: Counter[str]) -> Iterator[str]:
    """Render the papers in each form, and count the forms."""
    for form, shown, make in _cases(papers):
        counts[form] += 1
        try:
            faults = problems(make(), shown)
        except Exception as error:
            faults = [repr(error)]
        paper_ids = " ".join(paper.id for paper in shown)
        yield from (f"{form}, {paper_ids}: {fault}" for fault in faults)


def _title_can_be_link(paper: Paper) -> bool:
    return bool(markdown.link(markdown.title(paper.title, 330), paper.url))


def main() -> None:
    summary = __doc__.splitlines()[0]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cards", description=summary)
    parser.add_argument("corpus", type=Path, help="a folder of papers-*.jsonl.gz")
    records = corpus.read(parser.parse_args().corpus)
    counts = Counter[str]()
    failures: list[str] = []
    start = time.process_time()
    while papers := list(islice(records, PAGE_SIZE)):
        counts["papers"] += len(papers)
        counts["titles that can be links"] += sum(map(_title_can_be_link, papers))
        failures += _failures(papers, counts)
    counts["failures"] = len(failures)
    counts["CPU seconds"] = round(time.process_time() - start)
    for name, count in counts.items():
        print(f"{count:>8,}  {name}")
    for failure in failures[:FAILURES_SHOWN]:
        print(failure, file=sys.stderr)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
