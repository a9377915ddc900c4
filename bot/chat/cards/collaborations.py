"""The buttons for a suggested collaboration. An id has no room for its name, and holds a paper."""

from bot.chat.reply import Control, button
from bot.services.authors.collaborations import Collaboration
from storage.models.destinations import Place, PlaceKind

TRACK = "track-signer"
FOLLOW = "follow-signer"


def under_list(suggested: Collaboration, *, in_server: bool) -> list[Control]:
    if suggested.is_followed:
        return []
    key = suggested.papers[0]
    by_dm = button(f"Follow {suggested.name} by DM", FOLLOW, key)
    return [button(f"Track {suggested.name} here", TRACK, key), by_dm] if in_server else [by_dm]


def for_place(suggested: Collaboration, place: Place) -> list[Control]:
    """The button that follows it where the person has just been followed."""
    if suggested.is_followed:
        return []
    key = suggested.papers[0]
    if place.kind is PlaceKind.DM:
        return [button(f"Follow {suggested.name}", FOLLOW, key)]
    return [button(f"Track {suggested.name}", TRACK, key, place.id, place.kind)]
