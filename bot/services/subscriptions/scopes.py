"""Which subscriptions a list is about, less those hidden from its viewer."""

from bot.services.viewer import Right, Viewer
from storage.models.subscriptions import Subscription
from storage.session import Session
from storage.subscriptions import destinations, subscriptions

# A scope is one of these, or a place's id. Buttons on old messages carry them.
SERVER = "server"
OWN = "own"


async def following(db: Session, viewer: Viewer, scope: str) -> list[Subscription]:
    """What the viewer's server follows, or they themselves by DM, or one place."""
    if scope == SERVER:
        return await visible_to(db, viewer, viewer.owner)
    if scope == OWN:
        return await visible_to(db, viewer, viewer.user)
    destination = await destinations.at_place(db, int(scope))
    if not destination:
        raise viewer.nothing_followed(int(scope))
    await viewer.require(destination.place, Right.SEE)
    return await subscriptions.at_place(db, destination.place.id)


async def visible_to(db: Session, viewer: Viewer, owner: int) -> list[Subscription]:
    """The owner's subscriptions in the places that the viewer can see."""
    everything = await subscriptions.of_owner(db, owner)
    visible = await viewer.allowed([subscription.place for subscription in everything], Right.SEE)
    return [subscription for subscription in everything if subscription.place in visible]
