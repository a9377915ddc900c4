"""Reads a corpus: a folder of `papers-*.jsonl.gz` shards with one record a line."""

import gzip
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from storage.models.paper import Paper, Source


def read(folder: Path) -> Iterator[Paper]:
    shards = sorted(folder.glob("papers-*.jsonl.gz"))
    if not shards:
        raise FileNotFoundError(f"{folder} holds no papers-*.jsonl.gz")
    for shard in shards:
        with gzip.open(shard, "rt", encoding="utf-8") as lines:
            yield from (_paper(json.loads(line)) for line in lines)


def _paper(record: dict[str, Any]) -> Paper:
    return Paper(
        id=record["id"],
        title=record["title"],
        authors=tuple(record["authors"]),
        abstract=record.get("abstract", ""),
        categories=tuple(record.get("categories", ())),
        published=_moment(record.get("published")),
        updated=_moment(record.get("updated")),
        version=record.get("version"),
        comment=record.get("comment", ""),
        journal_ref=record.get("journal_ref", ""),
        doi=record.get("doi", ""),
        source=Source.FILE,
    )


def _moment(text: str | None) -> datetime | None:
    if not text:
        return None
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
