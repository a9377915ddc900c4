"""Noticing change.

Work that rests on some data keeps a fingerprint of all of that data, and is done again when the
fingerprint differs. A count, a sum or a length will not do, since different data can share one.
"""

from hashlib import blake2b

from storage.session import Session


def fingerprint(content: str) -> int:
    """A number that fits SQLite's integers. These are stored, so the recipe must not change."""
    return int.from_bytes(blake2b(content.encode(), digest_size=7).digest())


async def database_version(db: Session) -> int:
    """A number that changes when another connection commits. While it stays, no data changed."""
    return int(await db.value("PRAGMA data_version"))
