"""Streams papers out of JSON files of any size: arXiv's snapshot, and Byline's own export."""

from bot.formats.snapshot.model import MAX_AUTHORS, MAX_RECORD_CHARS, BadRecord, SnapshotRecord
from bot.formats.snapshot.reader import Snapshot

__all__ = ["MAX_AUTHORS", "MAX_RECORD_CHARS", "BadRecord", "Snapshot", "SnapshotRecord"]
