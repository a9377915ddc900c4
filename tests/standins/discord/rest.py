"""What every REST request passes through: faults, rate limits, the token and routing."""

import asyncio
import inspect
import json
import math
import re
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from aiohttp import web

from tests.standins.discord.errors import ApiError, invalid_form
from tests.standins.discord.model import Message
from tests.standins.discord.world import World

Routes = dict[
    str, Callable[..., Any]
]  # A pattern for "METHOD /path" -> a handler of the Call and the groups.
INTERACTION_ROUTE = (
    " /(interactions|webhooks)/"  # Needs no bot token and is outside the global limit.
)


class Call(NamedTuple):
    body: Any
    files: dict[str, bytes]
    query: dict[str, str]
    posted: list[Message]


class Fault(NamedTuple):
    route: str
    kind: int | str
    stored: bool  # Whether the request takes effect all the same.
    seconds: float = 0  # The wait that a 429 asks for.


class Rest:
    def __init__(self, world: World, routes: Routes) -> None:
        self._world, self._routes = world, routes
        self.global_limit: int | None = None
        self.channel_limit: tuple[int, float] | None = None
        self.latency = 0.0
        self.on_message: Callable[[Message], object] | None = None
        self.requests: list[tuple[str, int]] = []
        self.request_times: list[float] = []
        self.pending_faults: list[Fault] = []
        self._windows: dict[str, tuple[float, int]] = {}

    async def handle(self, request: web.Request) -> web.Response:
        arrived, route = time.monotonic(), f"{request.method} /{request.match_info['path']}"
        call = await _read(request)
        if self.latency:
            await asyncio.sleep(self.latency)
        fault = self._take_fault(route)
        headers, wait = (
            ({"X-RateLimit-Scope": "user"}, fault.seconds)
            if fault.kind == 429
            else self._throttle(route)
        )
        if wait:
            body = {
                "message": "Rate limited.",
                "retry_after": wait,
                "global": "X-RateLimit-Global" in headers,
            }
            response = _respond(body, 429, headers | {"Retry-After": str(math.ceil(wait))})
        else:
            data, status = await self._serve(
                route, call, request.headers.get("Authorization"), fault
            )
            response = _respond(data, status, headers)
        self.requests.append((route, 0 if fault.kind == "lost" else response.status))
        self.request_times.append(arrived)
        if fault.kind == "lost" and request.transport:
            request.transport.abort()
        return response

    async def download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._world.uploads[request.match_info["key"]])

    def _take_fault(self, route: str) -> Fault:
        for index, fault in enumerate(self.pending_faults):
            if re.search(fault.route, route):
                return self.pending_faults.pop(index)
        return Fault(route, "none", stored=True)

    async def _serve(
        self, route: str, call: Call, authorization: str | None, fault: Fault
    ) -> tuple[Any, int]:
        if fault.kind == 400:
            return invalid_form(["Refused at the test's request"]).body, 400
        answer = self._route(route, call, authorization) if fault.stored else (None, 0)
        for message in call.posted:
            if self.on_message and inspect.isawaitable(result := self.on_message(message)):
                await result
        return (
            ({"code": 0, "message": "Server error"}, fault.kind)
            if isinstance(fault.kind, int)
            else answer
        )

    def _route(self, route: str, call: Call, authorization: str | None) -> tuple[Any, int]:
        token = self._world.token
        authorized = authorization is not None if token is None else authorization == f"Bot {token}"
        try:
            if not authorized and not re.search(INTERACTION_ROUTE, route):
                raise ApiError(401, 0, "401: Unauthorized")
            for pattern, handler in self._routes.items():
                if match := re.fullmatch(pattern, route):
                    return handler(call, *match.groups()), 200
            self._world.unknown_routes.append(route)
            raise ApiError(404, 0, "404: Not Found")
        except ApiError as error:
            if error.violation:
                self._world.violations.append(f"{route}: {error.violation}")
            return error.body, error.status

    def _throttle(self, route: str) -> tuple[dict[str, str], float]:
        """The rate-limit headers for this request, and the seconds to wait if it is over a limit."""
        if self.global_limit and not re.search(INTERACTION_ROUTE, route):
            left, reset = self._spend("global", self.global_limit, 1.0)
            if left < 0:
                return {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}, reset
        if not self.channel_limit or not re.fullmatch(r"POST /channels/\d+/messages", route):
            return {}, 0
        left, reset = self._spend(route, *self.channel_limit)
        values = {
            "Limit": self.channel_limit[0],
            "Remaining": max(left, 0),
            "Reset": round(self._world.time() + reset, 3),
            "Reset-After": reset,
            "Bucket": "create-message",
        } | ({"Scope": "user"} if left < 0 else {})
        return {
            f"X-RateLimit-{name}": str(value) for name, value in values.items()
        }, reset if left < 0 else 0

    def _spend(self, bucket: str, limit: int, seconds: float) -> tuple[int, float]:
        """Count one request. Return how many are left, and the seconds until the window ends."""
        now = time.monotonic()
        end, used = self._windows.get(bucket, (now, 0))
        end, used = self._windows[bucket] = (end, used + 1) if now < end else (now + seconds, 1)
        return limit - used, math.ceil((end - now) * 1000) / 1000


async def _read(request: web.Request) -> Call:
    body, files = None, {}
    if request.content_type == "multipart/form-data":
        for name, part in (await request.post()).items():
            if isinstance(part, web.FileField):
                with part.file:
                    files[part.filename] = part.file.read()
            elif name == "payload_json":
                body = json.loads(part)
    elif request.can_read_body:
        body = await request.json()
    return Call({} if body is None else body, files, dict(request.query), [])


def _respond(data: Any, status: int, headers: dict[str, str]) -> web.Response:
    if data is None:
        return web.Response(status=204)
    # discord.py parses JSON only under this exact content type, and takes a 429 without Via for a Cloudflare ban.
    headers = {"Via": "1.1 google", "Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
