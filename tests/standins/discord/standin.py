"""The server, and the controls that a test has over it."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, Literal, Self

from aiohttp import web

from tests.standins.discord.application import ApplicationRoutes
from tests.standins.discord.channels import ChannelRoutes
from tests.standins.discord.client import FIRST_USER, Client, require
from tests.standins.discord.errors import NotPossible
from tests.standins.discord.forms import Picker
from tests.standins.discord.gateway import Gateway, Outbox
from tests.standins.discord.interactions import InteractionRoutes
from tests.standins.discord.limits import Json
from tests.standins.discord.model import (
    DM,
    FORUM,
    NEWS,
    OBFUSCATED,
    PRIVATE_THREAD,
    REQUIRE_TAG,
    TEXT,
    THREAD,
    Channel,
    Message,
    Reply,
)
from tests.standins.discord.people import BOT_ID, JOINED, OWNER_ID, bits
from tests.standins.discord.rest import Fault, Rest
from tests.standins.discord.world import World
from tests.standins.forward import Forward

ChannelKind = Literal["text", "news", "forum", "thread", "private thread"]
CHANNEL_TYPES = {
    "text": TEXT,
    "news": NEWS,
    "forum": FORUM,
    "thread": THREAD,
    "private thread": PRIVATE_THREAD,
}
HOW = (
    "user",
    "admin",
    "holding",
    "lacking",
    "lacking_elsewhere",
    "granted",
    "until",
    "timeout",
)  # Explained at Client.
POSTING = r"POST /channels/\d+/(messages|threads)$"


class DiscordStandIn:
    """``channels`` is per guild. ``global_limit=50`` and ``channel_limit=(5, 5.0)`` turn rate limits on."""

    api_url = Forward[str]("_world")
    gateway_url = Forward[str]("_world")
    token = Forward[str | None]("_world")  # The only token accepted; None accepts any.
    shift = Forward[timedelta]("_world")  # Added to the time in ids and headers.
    guilds = Forward[list[int]]("_world")
    blocked_words = Forward[set[str]]("_world")  # AutoMod refuses a message that holds one.
    unexplained_words = Forward[set[str]](
        "_world"
    )  # A message that holds one gets a 400 with code 0.
    violations = Forward[list[str]]("_world")  # Rules of Discord's that the bot broke.
    unknown_routes = Forward[list[str]]("_world")
    requests = Forward[list[tuple[str, int]]](
        "_rest"
    )  # ("METHOD /path", status); 0 for a lost reply.
    request_times = Forward[list[float]](
        "_rest"
    )  # time.monotonic() on the arrival of each of the requests.
    latency = Forward[float]("_rest")  # Seconds before a REST request takes effect.
    global_limit = Forward[int | None]("_rest")
    channel_limit = Forward[tuple[int, float] | None]("_rest")
    on_message = Forward[Callable[[Message], object] | None](
        "_rest"
    )  # Runs after a post, before the bot hears back.
    pending_faults = Forward[list[Fault]]("_rest")
    token_seconds = Forward[float]("_interactions")  # How long an interaction can be followed up.
    shards = Forward[int]("_application")
    team_owner = Forward[int | None]("_application")  # If set, a team owns the application.
    identifies = Forward[int]("_gateway")

    def __init__(
        self,
        guilds: int = 1,
        channels: int = 1,
        *,
        shards: int = 1,
        global_limit: int | None = None,
        channel_limit: tuple[int, float] | None = None,
    ) -> None:
        self._world = world = World()
        self._gateway = Gateway(world)
        self._application = ApplicationRoutes(world, self._gateway, shards)
        self._channels, self._interactions = (
            ChannelRoutes(world, self._gateway),
            InteractionRoutes(world),
        )
        self._rest = Rest(
            world,
            self._channels.routes() | self._interactions.routes() | self._application.routes(),
        )
        self.global_limit, self.channel_limit = global_limit, channel_limit
        self.users = [FIRST_USER + i for i in range(5)]  # Any other id works too.
        ids = [
            (10**11 + i) << 22 for i in range(guilds)
        ]  # Consecutive guilds land on consecutive shards.
        self.roles = {guild: world.add_guild(guild).id for guild in ids}
        world.joined_at = dict.fromkeys(ids, JOINED)  # The bot has long been in these.
        self.channels = [self.add_channel(guild=guild) for guild in ids for _ in range(channels)]

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self._gateway.handle)
        app.router.add_get("/api/v10/attachments/{key}", self._rest.download)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest.handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{host}/api/v10", f"ws://{host}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.drop_gateway()
        await self._runner.cleanup()

    # Watching

    @property
    def commands(self) -> dict[str, Json]:
        """The synced commands, by name."""
        return {command["name"]: command for command in self._application.synced}

    def dm(self, user: int) -> Channel:
        return self._world.dm(user)

    def threads(self, channel: Channel) -> list[Channel]:
        """A channel's threads or a forum's posts, archived or not, oldest first."""
        return self._world.threads_of(channel)

    def message(self, message_id: int) -> Message | None:
        """A message as it is now, ephemeral or not; None once it is deleted."""
        return self._world.messages.get(message_id)

    def messages(self, channel: Channel | None = None) -> list[Message]:
        """What everyone sees in a channel and its threads (or anywhere), oldest first."""
        return self._world.visible(channel)

    async def ready(self, *, commands: bool = True, timeout: float = 30) -> None:
        """Wait until commands are known and every shard answers a heartbeat request, which a dead bot cannot.

        discord.py fires ``on_ready`` about two seconds later, but serves interactions at once.
        """
        asked: dict[Outbox, int] = {}

        def alive() -> bool:
            return bool(self.commands or not commands) and self._gateway.probe(asked)

        await require(self._world, alive, timeout, "connected bot with synced commands")

    # Acting as a user. Every action takes the keyword arguments in HOW.

    async def slash(self, name: str, /, *, channel: Channel | None = None, **options: Any) -> Reply:
        """Run a command and return its first real reply, or the first that satisfies ``until``.

        An option named like another argument takes a trailing underscore (``channel_=``). An attachment is a path
        or ``(filename, bytes)``.
        """
        how = {key: options.pop(key) for key in HOW if key in options}
        return await self._client(channel, how).slash(name, options)

    async def autocomplete(
        self, name: str, /, *, channel: Channel | None = None, **options: Any
    ) -> list[Json]:
        """The choices offered for the last option given, which is the one being typed."""
        how = {key: options.pop(key) for key in HOW if key in options}
        return list(
            (await self._client(channel, how).slash(name, options, typing=True)).payload["choices"]
        )

    async def message_command(
        self,
        name: str,
        /,
        content: str = "",
        embeds: Iterable[Json] = (),
        *,
        channel: Channel | None = None,
        **how: Any,
    ) -> Reply:
        """Run a context-menu command on a message with this content and these embeds."""
        return await self._client(channel, how).message_command(
            name, {"content": content, "embeds": list(embeds)}
        )

    async def click(self, message: Message, button: Picker, **how: Any) -> Reply:
        """Press a button, picked by label, custom_id or predicate."""
        client, source = self._client_at(message, how)
        return await client.click(source, button)

    async def select(
        self,
        message: Message,
        *values: str | int | Channel,
        menu: Picker = lambda _: True,
        **how: Any,
    ) -> Reply:
        """Choose options by label or value (or channels, users, roles)."""
        client, source = self._client_at(message, how)
        return await client.select(source, menu, values)

    def _client(self, channel: Channel | None, how: Json) -> Client:
        parts = self._world, self._gateway, self._application, self._interactions
        return Client(parts, channel or self.channels[0], **how)

    def _client_at(self, message: Message, how: Json) -> tuple[Client, Message]:
        """By default a component is used by whoever ran the command that it came from."""
        if not (source := self.message(message.id)):
            raise NotPossible("the message is gone")
        return self._client(
            source.channel, how | {"user": how.get("user") or source.invoker}
        ), source

    # Changing the world

    def add_channel(
        self, kind: ChannelKind = "text", *, guild: int | None = None, parent: Channel | None = None
    ) -> Channel:
        """A private thread starts with no members, not even the bot."""
        parent = (parent or self.channels[0]) if kind.endswith("thread") else None
        guild = parent.guild if parent else guild or self.guilds[0]
        name = f"{kind}-{len(self._world.channels)}"
        channel = self._world.add_channel(
            Channel(self._world.snowflake(), name, CHANNEL_TYPES[kind], guild, parent)
        )
        if not channel.shuts_out_bot:
            self._gateway.notify(channel, "CREATE")
        return channel

    def join(self, thread: Channel, *users: int) -> None:
        """Add these users to a private thread; by default, the bot."""
        thread.members.update(users or [BOT_ID])
        if not thread.shuts_out_bot:
            self._gateway.notify(thread, "CREATE")

    def overwrite(
        self, channel: Channel, target: int, *, allow: Iterable[str] = (), deny: Iterable[str] = ()
    ) -> None:
        """Set a channel's overwrite for a user or, given the guild's id, for @everyone but the bot."""
        channel.overwrites[target] = bits(allow), bits(deny)
        self._gateway.notify(channel, "UPDATE")

    def obfuscate(self, channel: Channel) -> None:
        """Hide a channel from the bot, which then gets only a stand-in for it."""
        channel.flags |= OBFUSCATED
        self.forbid(channel, "view_channel")

    def require_tag(self, forum: Channel, *names: str, moderated: bool = False) -> None:
        """Make a forum require one of these tags on each post."""
        forum.flags |= REQUIRE_TAG
        shared = {"moderated": moderated, "emoji_name": None}
        forum.tags = [
            {"id": str(self._world.snowflake()), "name": name, **shared} for name in names
        ]
        self._gateway.notify(forum, "UPDATE")

    def delete_role(self, role_id: int) -> None:
        role = self._world.roles.pop(role_id)
        self._world.guild_roles[role.guild].remove(role)
        self._gateway.dispatch(
            "GUILD_ROLE_DELETE", {"guild_id": str(role.guild), "role_id": str(role.id)}, role.guild
        )

    def forbid(self, channel: Channel, *permissions: str) -> None:
        """Deny the bot these permissions (by default, sending). A thread is locked and a DM closed instead."""
        bits(permissions)  # An unknown name fails here.
        if channel.parent or channel.type == DM:
            channel.closed = True
        else:
            channel.denied.update(permissions or ("send_messages", "send_messages_in_threads"))
        self._gateway.notify(channel, "UPDATE")

    def allow(self, channel: Channel) -> None:
        channel.closed, channel.denied = False, set()
        channel.flags &= ~OBFUSCATED
        self._gateway.notify(channel, "UPDATE")

    def archive(self, thread: Channel) -> None:
        """Archive a thread or forum post, until the next message in it."""
        if not thread.parent:
            raise NotPossible("only a thread can be archived")
        self._world.archive(thread)
        self._gateway.notify(thread, "UPDATE")

    def set_mentionable(self, role_id: int, mentionable: bool) -> None:
        """A role that is not mentionable pings only where the bot has ``mention_everyone``."""
        role = self._world.roles[role_id]
        role.mentionable = mentionable
        self._gateway.dispatch(
            "GUILD_ROLE_UPDATE", {"guild_id": str(role.guild), "role": role.json()}, role.guild
        )

    def delete_channel(self, channel: Channel) -> None:
        self._world.delete_channel(channel)
        self._gateway.notify(channel, "DELETE")

    def delete_message(self, message: Message) -> None:
        self._world.delete_message(message.id)

    def add_guild(self, owner: int = OWNER_ID) -> Channel:
        """Someone adds the bot to a new guild of theirs. Return its one channel."""
        guild = (10**11 + len(self.roles)) << 22
        self.roles[guild] = self._world.add_guild(guild, owner).id
        channel = self._world.add_channel(Channel(self._world.snowflake(), "general", TEXT, guild))
        self._announce_join(guild)
        return channel

    def add_again(self, guild: int) -> None:
        self._world.join(guild)
        self._announce_join(guild)

    def _announce_join(self, guild: int) -> None:
        data = self._world.guild_json(guild)
        del data["unavailable"]  # With that key, it would be the end of an outage.
        self._gateway.dispatch("GUILD_CREATE", data, guild)

    def remove_guild(self, guild: int) -> None:
        """Kick the bot."""
        self._application.leave(guild)

    def outage(self, guild: int, *, over: bool = False) -> None:
        """Make a guild unavailable, on the gateway only, or bring it back."""
        if over:
            self._world.unavailable.discard(guild)
        else:
            self._world.unavailable.add(guild)
        data = self._world.guild_json(guild) if over else {"id": str(guild), "unavailable": True}
        self._gateway.dispatch("GUILD_CREATE" if over else "GUILD_DELETE", data, guild)

    def fail_next(
        self,
        kind: int | Literal["lost"],
        n: int = 1,
        *,
        stored: bool = False,
        route: str = POSTING,
        seconds: float = 0.25,
    ) -> None:
        """Fail the next ``n`` requests whose "METHOD /path" matches ``route``.

        ``kind`` is 400 (code 50035, and no violation), 429, a 5xx status, or "lost": the request takes effect, then
        the connection drops unanswered. With ``stored``, a 5xx request takes effect too. A 429 asks for a wait of ``seconds``.
        """
        if kind not in ("lost", 400, 429, *range(500, 600)):
            raise ValueError(f"unknown fault {kind!r}")
        self.pending_faults += [Fault(route, kind, stored or kind == "lost", seconds)] * n

    def clear_faults(self) -> None:
        self.pending_faults.clear()

    def forget_nonces(self) -> None:
        """Let the de-duplication window pass; it never does on its own."""
        self._channels.nonces.clear()

    def drop_gateway(self, *, resumable: bool = True) -> None:
        """Cut every gateway connection. Unless ``resumable``, the bot has to identify again and misses events."""
        self._gateway.drop(resumable=resumable)
