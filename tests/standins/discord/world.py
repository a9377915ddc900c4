"""Everything Discord remembers, indexed so that no request scans all channels or all messages."""

import re
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from operator import attrgetter

from tests.standins.discord.errors import ApiError, validate
from tests.standins.discord.limits import EPHEMERAL, LOADING, Json, check_message
from tests.standins.discord.model import DM, EPOCH_MS, Channel, Message, created
from tests.standins.discord.people import (
    ADMIN_ROLE,
    BOT_ID,
    OWNER_ID,
    Role,
    member_json,
    user_json,
)

FILE_BYTES = 10 << 20


def _origin(message: Message) -> Json:
    """Whose interaction the message answers."""
    if not message.invoker:
        return {}
    return {
        "interaction_metadata": {
            "id": str(message.id),
            "type": 2,
            "user": user_json(message.invoker),
        }
    }


class World:
    def __init__(self) -> None:
        self.api_url = self.gateway_url = ""
        self.token: str | None = None
        self.shift = timedelta()
        self.blocked_words: set[str] = set()
        self.unexplained_words: set[str] = set()
        self.violations: list[str] = []
        self.unknown_routes: list[str] = []
        self.guilds: list[int] = []  # Those that the bot is in.
        self.unavailable: set[int] = set()
        self.guild_owners: dict[int, int] = {}
        self.joined_at: dict[int, str] = {}
        self.guild_roles: dict[int, list[Role]] = defaultdict(list)
        self.roles: dict[int, Role] = {}
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.uploads: dict[str, bytes] = {}
        self._dms: dict[int, Channel] = {}
        self._by_guild: dict[int | None, list[Channel]] = defaultdict(list)
        self._by_channel: dict[int, list[Message]] = defaultdict(
            list
        )  # Oldest first, ephemeral ones left out.
        self._last_id = 0
        self._last_archived = datetime.min.replace(tzinfo=UTC)

    def time(self) -> float:
        return time.time() + self.shift.total_seconds()

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, (int(self.time() * 1000) - EPOCH_MS) << 22)
        return self._last_id

    # Guilds and channels

    def add_guild(self, guild: int, owner: int = OWNER_ID) -> Role:
        """Return the guild's ordinary role, for a test to ping."""
        self.guild_owners[guild] = owner
        self.join(guild)
        self.add_role(Role(guild, guild, "@everyone"))
        return self.add_role(Role(guild + 1, guild, "readers"))

    def join(self, guild: int) -> None:
        self.guilds.append(guild)
        self.joined_at[guild] = datetime.fromtimestamp(self.time(), UTC).isoformat()

    def add_role(self, role: Role) -> Role:
        self.roles[role.id] = role
        self.guild_roles[role.guild].append(role)
        return role

    def guild_json(self, guild: int) -> Json:
        channels = self.channels_of(guild)
        admins = Role(ADMIN_ROLE, guild, "admins", frozenset({"administrator"}), position=1)
        return {
            "id": str(guild),
            "name": "Guild",
            "owner_id": str(self.guild_owners[guild]),
            "unavailable": False,
            "member_count": 2,
            "system_channel_id": next((str(c.id) for c in channels if c.name == "welcome"), None),
            "roles": [role.json() for role in [*self.guild_roles[guild], admins]],
            "members": [member_json(BOT_ID) | {"joined_at": self.joined_at[guild]}],
            "channels": [c.json() for c in channels if not c.parent],
            "threads": [
                c.json() for c in channels if c.parent and not c.archived and not c.shuts_out_bot
            ],
            "joined_at": self.joined_at[guild],
        }

    def add_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild_roles = self.guild_roles[channel.guild]
            self._by_guild[channel.guild].append(channel)
        return channel

    def dm(self, user: int) -> Channel:
        if user not in self._dms:
            self._dms[user] = self.add_channel(Channel(self.snowflake(), "dm", DM, recipient=user))
        return self._dms[user]

    def channels_of(self, guild: int | None) -> list[Channel]:
        """Threads included, oldest first."""
        return self._by_guild[guild]

    def threads_of(self, channel: Channel) -> list[Channel]:
        return [thread for thread in self.channels_of(channel.guild) if thread.parent is channel]

    def archive(self, thread: Channel) -> None:
        # No two threads share a time, because the list of archived threads is paged by it.
        now = datetime.fromtimestamp(self.time(), UTC)
        thread.archived_at = self._last_archived = max(
            now, self._last_archived + timedelta(microseconds=1)
        )

    def delete_channel(self, channel: Channel) -> None:
        for gone in [channel, *self.threads_of(channel)]:
            self.channels.pop(gone.id, None)
            self._by_channel.pop(gone.id, None)
        self._dms.pop(channel.recipient, None)
        self._by_guild[channel.guild] = [
            c for c in self.channels_of(channel.guild) if c.id in self.channels
        ]
        self.messages = {
            key: m for key, m in self.messages.items() if m.channel.id in self.channels
        }

    # Messages

    def store(self, message: Message) -> None:
        if message.id not in self.messages and not message.ephemeral:
            listed = self._by_channel[message.channel.id]
            listed.insert(bisect_left(listed, message.id, key=attrgetter("id")), message)
        self.messages[message.id] = message

    def delete_message(self, message_id: int) -> None:
        message = self.messages.pop(message_id)
        if not message.ephemeral:
            listed = self._by_channel[message.channel.id]
            del listed[bisect_left(listed, message_id, key=attrgetter("id"))]

    def history(
        self, channel: Channel, limit: int, after: int | None, before: int
    ) -> list[Message]:
        """Newest first: the messages just after ``after`` if it is given, otherwise those just before ``before``."""
        listed = self._by_channel[channel.id]
        end = bisect_left(listed, before, key=attrgetter("id"))
        start = (
            max(0, end - limit)
            if after is None
            else bisect_right(listed, after, key=attrgetter("id"))
        )
        return listed[start : min(end, start + limit)][::-1]

    def visible(self, channel: Channel | None) -> list[Message]:
        found: Iterable[Message] = self.messages.values()
        if channel:
            places = [channel, *self.threads_of(channel)]
            found = sorted(
                (m for place in places for m in self._by_channel[place.id]), key=attrgetter("id")
            )
        return [message for message in found if not message.flags & (EPHEMERAL | LOADING)]

    def write(self, message: Message, body: Json, uploads: dict[str, bytes]) -> Json:
        """Validate and store a new message or an edit. An edit cannot change who sees it."""
        is_edit, flags = message.id in self.messages, body.get("flags", message.flags) or 0
        flags &= ~LOADING & ~(EPHEMERAL if is_edit or not message.invoker else 0)
        payload: Json = message.payload | body | {"flags": flags | message.flags & EPHEMERAL}
        kept = (
            [a.get("filename") for a in body["attachments"] or []]
            if "attachments" in body
            else message.files
        )
        files = {name: data for name, data in message.files.items() if name in kept} | uploads
        validate(check_message(payload, files))
        if any(len(data) > FILE_BYTES for data in files.values()):
            raise ApiError(413, 40005, "Request entity too large", "file over 10 MiB")
        if not (
            (payload.get("content") or "").strip()
            or payload.get("embeds")
            or payload.get("components")
            or files
        ):
            raise ApiError(400, 50006, "Cannot send an empty message", "empty message")
        if any(word in str(payload) for word in self.blocked_words):
            raise ApiError(400, 200000, "Message was blocked by automatic moderation")
        if any(word in str(payload) for word in self.unexplained_words):
            raise ApiError(400, 0, "400: Bad Request")
        first_text = not is_edit or message.flags & LOADING
        message.payload, message.files = payload, files
        self.store(message)
        if first_text:
            mentions = re.findall(r"@everyone|@here|<@&?\d+>", message.body.replace("<@!", "<@"))
            message.pings = set(filter(message.notifies, mentions))
        return self.message_json(message)

    def access(
        self, verb: str, message: Message, body: Json, uploads: dict[str, bytes]
    ) -> Json | None:
        """GET, PATCH or DELETE a message."""
        if verb == "DELETE":
            self.delete_message(message.id)
            return None
        return self.write(message, body, uploads) if verb == "PATCH" else self.message_json(message)

    def attachment(self, owner: int, index: int, name: str, data: bytes) -> Json:
        key = f"{owner}-{index}"
        self.uploads[key] = data
        url = f"{self.api_url}/attachments/{key}"
        return {
            "id": str(owner + index),
            "filename": name,
            "size": len(data),
            "url": url,
            "proxy_url": url,
        }

    def message_json(self, message: Message, author: int = BOT_ID) -> Json:
        """The nonce is left out, since Discord does not keep it with the message."""
        return {
            "id": str(message.id),
            "channel_id": str(message.channel.id),
            "author": user_json(author),
            "type": 20 if message.invoker else 0,
            "content": message.body,
            "embeds": message.payload.get("embeds") or [],
            "components": message.payload.get("components") or [],
            "attachments": [
                self.attachment(message.id, i, *f) for i, f in enumerate(message.files.items())
            ],
            "timestamp": created(message.id),
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "flags": message.flags,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": bool(message.pings & {"@everyone", "@here"}),
        } | _origin(message)
