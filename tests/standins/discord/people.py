"""Users, roles and their permissions."""

from collections.abc import Iterable
from dataclasses import dataclass

from tests.standins.discord.limits import Json

ADMIN_ROLE, BOT_ID, OWNER_ID = 400000000000000000, 400000000000000001, 400000000000000002
JOINED = "2024-01-01T00:00:00+00:00"
ALL_PERMISSIONS = (1 << 53) - 1
EVERYONE_BITS = {
    "add_reactions": 6,
    "view_channel": 10,
    "send_messages": 11,
    "embed_links": 14,
    "attach_files": 15,
    "read_message_history": 16,
    "mention_everyone": 17,
    "send_messages_in_threads": 38,
}
PERMISSION_BITS = EVERYONE_BITS | {
    "administrator": 3,
    "manage_channels": 4,
    "manage_guild": 5,
    "manage_messages": 13,
    "manage_roles": 28,
    "manage_webhooks": 29,
    "manage_threads": 34,
    "create_public_threads": 35,
}
EVERYONE = frozenset(
    EVERYONE_BITS
)  # What the bot and every member may do unless a test says otherwise.


def bits(permissions: Iterable[str]) -> int:
    return sum(1 << PERMISSION_BITS[name] for name in set(permissions))


def user_json(user: int) -> Json:
    return {
        "id": str(user),
        "username": f"user{user % 1000}",
        "discriminator": "0",
        "avatar": None,
        "bot": user == BOT_ID,
    }


def member_json(user: int, roles: Iterable[int] = ()) -> Json:
    return {
        "user": user_json(user),
        "roles": [str(role) for role in roles],
        "joined_at": JOINED,
        "flags": 0,
        "deaf": False,
        "mute": False,
    }


@dataclass(eq=False)
class Role:
    id: int
    guild: int
    name: str
    granted: frozenset[str] = EVERYONE
    denied: frozenset[str] = (
        frozenset()
    )  # By an overwrite in every channel, since a role itself can only grant.
    mentionable: bool = True
    position: int = 0

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(bits(self.granted)),
            "position": self.position,
            "mentionable": self.mentionable,
        }


@dataclass(frozen=True)
class Member:
    """Whoever sets off an interaction."""

    user: int
    admin: bool = False
    holding: frozenset[str] = frozenset()
    lacking: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if unknown := (self.holding | self.lacking) - PERMISSION_BITS.keys():
            raise ValueError(f"unknown permissions {sorted(unknown)}")
        if self.admin and self.lacking:
            raise ValueError("an admin lacks nothing: use holding=(...) in place of admin=True")

    @property
    def permissions(self) -> int:
        return ALL_PERMISSIONS if self.admin else bits((EVERYONE | self.holding) - self.lacking)
