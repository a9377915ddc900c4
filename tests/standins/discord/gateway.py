"""The gateway: sessions, shards, heartbeats and resuming."""

import asyncio
import json
import zlib
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.standins.discord.limits import Json
from tests.standins.discord.model import Channel
from tests.standins.discord.people import BOT_ID, user_json
from tests.standins.discord.world import World

GUILDS_INTENT, GUILD_MESSAGES_INTENT = 1, 1 << 9
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
Outbox = asyncio.Queue[Json]


@dataclass(eq=False)
class Session:
    id: str
    intents: int
    events: list[Json] = field(default_factory=list)
    outbox: Outbox | None = None  # None while disconnected.
    heartbeats: int = 0

    def dispatch(self, event: str, data: Json) -> None:
        self.events.append({"op": DISPATCH, "t": event, "s": len(self.events) + 1, "d": data})
        if self.outbox:
            self.outbox.put_nowait(self.events[-1])


class Gateway:
    def __init__(self, world: World) -> None:
        self._world = world
        self.identifies = 0
        self._shard_count = 1
        self._sessions: dict[int, Session] = {}
        self._sockets: set[asyncio.Transport] = set()

    def dispatch(
        self, event: str, data: Json, guild: int | None, intent: int = GUILDS_INTENT
    ) -> None:
        if (
            session := self._sessions.get(self._shard(guild))
        ) and session.intents & intent == intent:
            session.dispatch(event, data)

    def notify(self, channel: Channel, change: str) -> None:
        """Announce the CREATE, UPDATE or DELETE of a channel or thread."""
        if channel.guild:
            self.dispatch(
                f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}",
                channel.json(),
                channel.guild,
            )

    def probe(self, asked: dict[Outbox, int]) -> bool:
        """Ask each shard for a heartbeat, once per ``asked``, and tell whether all have answered."""
        for shard in range(self._shard_count):
            if not (session := self._sessions.get(shard)) or not session.outbox:
                return False
            if session.outbox not in asked:
                asked[session.outbox] = session.heartbeats
                session.outbox.put_nowait({"op": HEARTBEAT, "d": None})
            if session.heartbeats <= asked[session.outbox]:
                return False
        return True

    def drop(self, *, resumable: bool) -> None:
        for session in self._sessions.values():
            session.outbox = None
        if not resumable:
            self._sessions.clear()
        for socket in self._sockets:
            socket.abort()

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        ws, outbox, session = web.WebSocketResponse(), Outbox(), None
        await ws.prepare(request)
        socket = request.transport
        assert socket
        self._sockets.add(socket)
        outbox.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        writer = asyncio.create_task(
            _pump(ws, outbox, request.query.get("compress") == "zlib-stream")
        )
        try:
            async for frame in ws:
                if frame.type is WSMsgType.TEXT:
                    session = await self._receive(frame.json(), ws, outbox, session)
        finally:
            writer.cancel()
            self._sockets.discard(socket)
            if session and session.outbox is outbox:
                session.outbox = None
        return ws

    async def _receive(
        self, frame: Json, ws: web.WebSocketResponse, outbox: Outbox, session: Session | None
    ) -> Session | None:
        """Act on one frame, and return the connection's session from then on."""
        op, data = frame["op"], frame.get("d", {})
        if op == HEARTBEAT:
            outbox.put_nowait({"op": HEARTBEAT_ACK})
            if session:
                session.heartbeats += 1
        elif op in (IDENTIFY, RESUME) and self._world.token not in (None, data["token"]):
            await ws.close(code=4004)
        elif op == IDENTIFY and data["intents"] & PRIVILEGED_INTENTS:
            self._world.violations.append("IDENTIFY: privileged intents are not enabled")
            await ws.close(code=4014)
        elif op == IDENTIFY:
            return self._identify(data, outbox)
        elif op == RESUME:
            return self._resume(data, outbox)
        return session

    def _shard(self, guild: int | None) -> int:
        return ((guild or 0) >> 22) % self._shard_count

    def _identify(self, data: Json, outbox: Outbox) -> Session:
        shard, self._shard_count = data.get("shard", [0, 1])
        session = self._sessions[shard] = Session(
            str(self._world.snowflake()), data["intents"], outbox=outbox
        )
        guilds = [guild for guild in self._world.guilds if self._shard(guild) == shard]
        ready = {
            "v": 10,
            "user": user_json(BOT_ID),
            "session_id": session.id,
            "resume_gateway_url": self._world.gateway_url,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "shard": [shard, self._shard_count],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild not in self._world.unavailable:
                self.dispatch("GUILD_CREATE", self._world.guild_json(guild), guild)
        self.identifies += 1
        return session

    def _resume(self, data: Json, outbox: Outbox) -> Session | None:
        if not (
            session := next(
                (s for s in self._sessions.values() if s.id == data["session_id"]), None
            )
        ):
            outbox.put_nowait({"op": INVALID_SESSION, "d": False})
            return None
        for frame in session.events[data["seq"] or 0 :]:
            outbox.put_nowait(frame)
        session.outbox = outbox
        session.dispatch("RESUMED", {})
        return session


async def _pump(ws: web.WebSocketResponse, outbox: Outbox, compress: bool) -> None:
    """Write frames. A client that asks for zstd gets plain text, which discord.py reads just as well."""
    deflate = zlib.compressobj()
    while True:
        data = json.dumps(await outbox.get()).encode()
        if compress:
            data = deflate.compress(data) + deflate.flush(zlib.Z_SYNC_FLUSH)
        try:
            await ws.send_frame(data, WSMsgType.BINARY if compress else WSMsgType.TEXT)
        except ConnectionError:
            return
