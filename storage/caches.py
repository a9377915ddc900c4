"""SQLite's page caches, which a day's work fills with rows of no further use."""

from storage.database import Database


async def empty(db: Database) -> None:
    """Give back their memory, up to 16 MB. The system's own cache still holds the file."""
    await db.read.run("PRAGMA shrink_memory")
    async with db.transaction() as tx:
        await tx.run("PRAGMA shrink_memory")
