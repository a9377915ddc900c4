"""Streams papers out of JSON files of any size: arXiv's snapshot, and Byline's own export."""

from bot.formats.snapshot.reader import BadRecord, Snapshot
from bot.formats.snapshot.records import SnapshotRecord

__all__ = ["BadRecord", "Snapshot", "SnapshotRecord"]
