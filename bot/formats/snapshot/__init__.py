"""Streams paper records out of JSON files of any size: arXiv's snapshot, JSON lines, and Byline's own export."""

from bot.formats.snapshot.reader import Snapshot
from bot.formats.snapshot.records import BadRecord, SnapshotRecord
from bot.formats.snapshot.splitting import MAX_RECORD_CHARS

__all__ = ["MAX_RECORD_CHARS", "BadRecord", "Snapshot", "SnapshotRecord"]
