"""Noticing that a followed name is several people's."""

from collections.abc import Sequence

from bot.rules import names
from bot.rules.names import signatures
from bot.rules.people import following
from bot.rules.people.grouping import Namesake
from bot.services.authors.splitting import Splitter
from bot.services.authors.workload import Workload
from bot.services.papers import store
from bot.services.viewer import OPERATOR
from storage.database import Database
from storage.models.people import Person
from storage.subscriptions import people


async def note_if_shared(
    db: Database, followed: Sequence[Person], namesakes: Sequence[Namesake]
) -> bool:
    """Whether these namesakes make the name a shared one. If so, mark the people who have it."""
    if not following.is_shared(followed[0].name, namesakes):
        return False
    unmarked = [person.id for person in followed if not following.has_shared_name(person)]
    if unmarked:
        async with db.transaction() as tx:
            await people.note_namesakes(tx, unmarked)
    return True


async def look_into(db: Database, name: str, *, members_only: bool) -> None:
    """Check a name for namesakes once its papers have loaded, on behalf of all who follow it."""
    candidates = await people.thought_unshared(db.read, names.key(name), members_only=members_only)
    followed = [person for person in candidates if signatures.is_same(name, person.name)]
    if not followed or following.is_known_shared(name, has_namesakes=False):
        return
    # This has a splitter of its own, so that a long import takes no turn from users who wait.
    splitter = Splitter(db, Workload())
    namesakes = await splitter.split(name, await store.keys_of(db.read, name), OPERATOR)
    await note_if_shared(db, followed, namesakes)
