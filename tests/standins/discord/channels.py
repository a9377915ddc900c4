"""The routes for channels, threads and the messages in them."""

from datetime import datetime

from tests.standins.discord.errors import ApiError, validate
from tests.standins.discord.gateway import GUILD_MESSAGES_INTENT, Gateway
from tests.standins.discord.limits import Json, size
from tests.standins.discord.model import FORUM, NEWS, REQUIRE_TAG, THREAD, Channel, Message
from tests.standins.discord.people import JOINED
from tests.standins.discord.rest import Call, Routes
from tests.standins.discord.world import World


class ChannelRoutes:
    def __init__(self, world: World, gateway: Gateway) -> None:
        self._world, self._gateway = world, gateway
        self.nonces: dict[str, int] = {}  # Unique per author, whatever the channel.

    def routes(self) -> Routes:
        channel = r"/channels/(\d+)"
        return {
            f"POST {channel}/messages": self._create_message,
            f"POST {channel}/threads": self._create_post,
            "POST /users/@me/channels": lambda call: self._world.dm(
                int(call.body["recipient_id"])
            ).json(),
            f"GET {channel}": lambda _, channel_id: self._channel(channel_id).json(),
            f"GET {channel}/messages": self._history,
            rf"(GET|PATCH|DELETE) {channel}/messages/(\d+)": self._message,
            rf"POST {channel}/messages/(\d+)/crosspost": self._crosspost,
            rf"GET {channel}/thread-members/(\d+)": self._thread_member,
            r"GET /guilds/(\d+)/threads/active": self._active_threads,
            f"GET {channel}/threads/archived/public": self._archived_threads,
        }

    def _channel(self, channel_id: str, *needs: str) -> Channel:
        if not (channel := self._world.channels.get(int(channel_id))):
            raise ApiError(404, 10003, "Unknown Channel")
        if "view_channel" not in channel.permissions or (
            channel.guild and channel.guild not in self._world.guilds
        ):
            raise ApiError(403, 50001, "Missing Access")
        if channel.shuts_out_bot:
            raise ApiError(403, 50001, "Missing Access")
        if not channel.permissions.issuperset(needs):
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    def _writable(self, channel_id: str, body: Json, files: dict[str, bytes]) -> Channel:
        needs = [
            "send_messages_in_threads" if self._channel(channel_id).parent else "send_messages"
        ]
        needs += ["embed_links"] * bool(body.get("embeds")) + ["attach_files"] * bool(files)
        channel = self._channel(channel_id, *needs)
        if channel.closed and channel.parent:
            raise ApiError(403, 160005, "Thread is locked")
        if channel.closed:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        return channel

    def _message(self, call: Call, verb: str, channel_id: str, message_id: str) -> Json | None:
        needed = ["read_message_history"] if verb == "GET" else []
        channel = self._channel(channel_id, *needed)
        message = self._world.messages.get(int(message_id))
        if not message or message.channel is not channel or message.ephemeral:
            raise ApiError(404, 10008, "Unknown Message")
        if verb == "PATCH" and channel.archived:
            raise ApiError(400, 50083, "Thread is archived")
        return self._world.access(verb, message, call.body, call.files)

    def _crosspost(self, _: Call, channel_id: str, message_id: str) -> Json:
        if self._channel(channel_id, "send_messages").type != NEWS:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if not (message := self._world.messages.get(int(message_id))):
            raise ApiError(404, 10008, "Unknown Message")
        if message.published:
            raise ApiError(400, 40033, "This message has already been crossposted")
        message.published = True
        return self._world.message_json(message)

    def _thread_member(self, _: Call, channel_id: str, user: str) -> Json:
        if int(user) not in self._channel(channel_id).members:
            raise ApiError(404, 10007, "Unknown Member")
        return {"id": channel_id, "user_id": user, "join_timestamp": JOINED, "flags": 0}

    def _history(self, call: Call, channel_id: str) -> list[Json]:
        channel, limit = self._channel(channel_id), _page_size(call)
        if "read_message_history" not in channel.permissions:
            return []
        after = int(call.query["after"]) if "after" in call.query else None
        found = self._world.history(channel, limit, after, int(call.query.get("before", 1 << 64)))
        return [self._world.message_json(message) for message in found]

    def _active_threads(self, _: Call, guild: str) -> Json:
        threads = [c for c in self._world.channels_of(int(guild)) if c.parent and not c.archived]
        return {
            "threads": [c.json() for c in reversed(threads) if "view_channel" in c.permissions],
            "members": [],
        }

    def _archived_threads(self, call: Call, channel_id: str) -> Json:
        """The most recently archived come first."""
        channel, limit = self._channel(channel_id, "read_message_history"), _page_size(call)
        before = datetime.fromisoformat(call.query["before"]) if "before" in call.query else None
        archived = {
            thread.archived_at: thread
            for thread in self._world.threads_of(channel)
            if thread.archived_at
        }
        times = sorted((time for time in archived if not before or time < before), reverse=True)
        threads = [archived[time].json() for time in times[:limit]]
        return {"threads": threads, "members": [], "has_more": len(times) > limit}

    def _create_message(self, call: Call, channel_id: str) -> Json:
        channel, nonce = (
            self._writable(channel_id, call.body, call.files),
            str(call.body.get("nonce", "")),
        )
        if channel.type == FORUM:
            raise ApiError(
                400, 50008, "Cannot send messages in a non-text channel", "plain message in a forum"
            )
        if call.body.get("enforce_nonce") and nonce in self.nonces:
            if not (earlier := self._world.messages.get(self.nonces[nonce])):
                raise ApiError(404, 10008, "Unknown Message")
            return self._world.message_json(earlier) | {"nonce": nonce}
        message = Message(self._world.snowflake(), channel)
        data = self._world.write(message, call.body, call.files)
        if nonce:
            self.nonces[nonce], data["nonce"] = message.id, nonce
        if channel.archived:  # Sending revives a thread.
            channel.archived_at = None
            self._gateway.notify(channel, "UPDATE")
        if channel.guild:
            event = data | {"guild_id": str(channel.guild)}
            self._gateway.dispatch("MESSAGE_CREATE", event, channel.guild, GUILD_MESSAGES_INTENT)
        call.posted.append(message)
        return data

    def _create_post(self, call: Call, channel_id: str) -> Json:
        body = call.body.get("message", {})
        forum = self._writable(channel_id, body, call.files)
        if forum.type != FORUM:
            raise ApiError(
                400,
                50024,
                "Cannot execute action on this channel type",
                "only forum posts are modelled",
            )
        validate(size("name", call.body.get("name"), 1, 100))
        validate(size("applied_tags", call.body.get("applied_tags"), 0, 5))
        applied = set(map(str, call.body.get("applied_tags", [])))
        tags = [tag for tag in forum.tags if tag["id"] in applied and not tag["moderated"]]
        if forum.flags & REQUIRE_TAG and not tags:
            raise ApiError(400, 40067, "A tag is required to create a forum post in this channel")
        thread = Channel(
            self._world.snowflake(), call.body["name"], THREAD, forum.guild, forum, tags=tags
        )
        thread.guild_roles = (
            forum.guild_roles
        )  # Needed for the first message's pings, before the thread is added.
        message = Message(thread.id, thread)
        data = self._world.write(message, body, call.files)
        self._world.add_channel(thread)
        self._gateway.dispatch(
            "THREAD_CREATE", thread.json() | {"newly_created": True}, thread.guild
        )
        call.posted.append(message)
        return thread.json() | {"message": data}


def _page_size(call: Call) -> int:
    limit = int(call.query.get("limit", 50))
    validate([] if 1 <= limit <= 100 else ["limit: outside 1..100"])
    return limit
