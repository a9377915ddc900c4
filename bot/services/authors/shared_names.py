"""Noticing that a followed name is several people's, when its papers load with nobody looking."""

from bot.rules import identity, names, sharing
from bot.services.authors.splitting import Splitter
from bot.services.authors.workload import Workload
from bot.services.papers import store
from bot.services.viewer import OPERATOR
from storage import people
from storage.database import Database


async def note(db: Database, name: str, *, members_only: bool) -> None:
    """Mark the name for all who follow it, if it is shared. A common name needs no mark."""
    candidates = await people.thought_unshared(db.read, names.key(name), members_only=members_only)
    same = names.Likeness.SAME
    followed = [person.id for person in candidates if names.compare(name, person.name) is same]
    if not followed or identity.is_common(name):
        return
    # A splitter of its own: a long import must not push people's names out of the shared one.
    splitter = Splitter(db, Workload())
    groups = await splitter.groups(name, await store.keys_of(db.read, name), OPERATOR)
    if sharing.is_shared(name, groups):
        async with db.transaction() as tx:
            await people.note_namesakes(tx, followed)
