"""Sent posts that wait to be published to the servers that follow their channel."""

from storage.session import Session


async def add(tx: Session, destination: int, message: int) -> None:
    """Queue the message with this id of Discord's, if its destination publishes."""
    await tx.run(
        """
        INSERT OR IGNORE INTO crossposts (destination, message)
        SELECT id, :message FROM destinations WHERE id = :destination AND publish
        """,
        destination=destination,
        message=message,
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
