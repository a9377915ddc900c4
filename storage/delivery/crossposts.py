"""Sent posts that wait to be published to the servers that follow their channel."""

from collections.abc import Iterable

from storage.session import Session


async def add(tx: Session, destination: int, messages: Iterable[int | None]) -> None:
    """Queue the messages with these ids of Discord's, if their destination publishes."""
    await tx.run(
        """
        INSERT OR IGNORE INTO crossposts (destination, message)
        SELECT destinations.id, value FROM destinations, json_each(:messages)
        WHERE destinations.id = :destination AND publish
        """,
        destination=destination,
        messages=set(messages) - {None},
    )


async def destinations_with_work(db: Session) -> list[int]:
    return await db.column("SELECT DISTINCT destination FROM crossposts")


async def oldest(db: Session, destination: int) -> int | None:
    message: int | None = await db.value(
        "SELECT min(message) FROM crossposts WHERE destination = :destination",
        destination=destination,
    )
    return message


async def remove(tx: Session, destination: int, message: int) -> None:
    await tx.run(
        "DELETE FROM crossposts WHERE destination = :destination AND message = :message",
        destination=destination,
        message=message,
    )
