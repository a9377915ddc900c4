"""A person at Discord's client: runs commands, presses buttons and waits for the bot's answer."""

import asyncio
import time
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

from tests.standins.discord.application import ApplicationRoutes
from tests.standins.discord.errors import NoReply, NotPossible
from tests.standins.discord.forms import Form, Picker, pick
from tests.standins.discord.gateway import Gateway
from tests.standins.discord.interactions import ACK_SECONDS, InteractionRoutes
from tests.standins.discord.limits import MESSAGE_COMMAND, SLASH_COMMAND, Json
from tests.standins.discord.model import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    DEFER_UPDATE,
    Channel,
    Interaction,
    Message,
    Reply,
)
from tests.standins.discord.people import (
    ADMIN_ROLE,
    BOT_ID,
    OWNER_ID,
    Member,
    Role,
    bits,
    member_json,
    user_json,
)
from tests.standins.discord.world import FILE_BYTES, World

Predicate = Callable[[Message], bool]
FIRST_USER = OWNER_ID + 1


async def wait(condition: Callable[[], object], timeout: float) -> bool:
    # Polled, because a condition may be any function of the stand-in's state.
    deadline = time.monotonic() + timeout
    while not (met := condition()) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    return bool(met)


async def require(world: World, condition: Callable[[], object], timeout: float, what: str) -> None:
    if not await wait(condition, timeout):
        raise NoReply(f"no {what} within {timeout} s; {world.violations=}, {world.unknown_routes=}")


class Client:
    """One action by one member. The keyword arguments are those that every action of the stand-in takes.

    ``admin`` gives every permission; ``holding`` and ``lacking`` add to and take from an ordinary member's, in every
    channel, and ``lacking_elsewhere`` in those given as options.
    ``granted`` stands for a server's override of a command's ``default_member_permissions``. The action
    returns the first real reply, or the first that satisfies ``until``.
    """

    def __init__(
        self,
        parts: tuple[World, Gateway, ApplicationRoutes, InteractionRoutes],
        channel: Channel,
        *,
        user: int | None = None,
        admin: bool = False,
        holding: Iterable[str] = (),
        lacking: Iterable[str] = (),
        lacking_elsewhere: Iterable[str] = (),
        granted: bool = False,
        until: Predicate | None = None,
        timeout: float = 15,
    ) -> None:
        self._world, self._gateway, self._application, self._interactions = parts
        self._channel, self._granted, self._until, self._timeout = channel, granted, until, timeout
        self._member = Member(
            user or channel.recipient or FIRST_USER, admin, frozenset(holding), frozenset(lacking)
        )
        self._form = Form(self._world, channel, self._member, bits(lacking_elsewhere))

    async def slash(self, name: str, options: Json, *, typing: bool = False) -> Reply:
        """With ``typing``, ask for suggestions for the last option."""
        root, *path = name.split()
        values = {key.removesuffix("_"): value for key, value in options.items()}
        focused = list(values)[-1] if typing else None
        data = self._form.slash(self._command(root, SLASH_COMMAND), path, values, focused)
        return await self._interact(AUTOCOMPLETE if typing else COMMAND, data)

    async def message_command(self, name: str, payload: Json) -> Reply:
        return await self._interact(
            COMMAND, self._form.message_command(self._command(name, MESSAGE_COMMAND), payload)
        )

    async def click(self, source: Message, button: Picker) -> Reply:
        return await self._use(source, pick(source.buttons, button), {})

    async def select(self, source: Message, menu: Picker, values: tuple[Any, ...]) -> Reply:
        component = pick(source.selects, menu)
        return await self._use(source, component, self._form.selection(component, values))

    def _command(self, name: str, kind: int) -> Json:
        return self._form.offered(self._application.synced, name, kind, granted=self._granted)

    async def _use(self, source: Message, component: Json, data: Json) -> Reply:
        hidden = source.ephemeral and self._member.user != source.invoker
        if component.get("disabled") or not component.get("custom_id") or hidden:
            raise NotPossible(f"disabled, a link, or hidden from this user: {component}")
        data |= {"custom_id": component["custom_id"], "component_type": component["type"]}
        return await self._interact(COMPONENT, data, source)

    async def _interact(self, kind: int, data: Json, source: Message | None = None) -> Reply:
        it = Interaction(self._world.snowflake(), kind, self._channel, self._member.user, source)
        self._gateway.dispatch(
            "INTERACTION_CREATE", self._event(it, data), self._channel.guild, intent=0
        )
        if not await wait(lambda: it.callback, ACK_SECONDS):
            self._world.violations.append(
                f"{data.get('name') or data['custom_id']}: not acknowledged within 3 s"
            )
            raise NoReply(f"no acknowledgement; violations={self._world.violations}")

        def answer() -> Message | None:
            return next((m for m in it.answers if not self._until or self._until(m)), None)

        if (
            it.callback == DEFER_UPDATE and not self._until
        ):  # A complete answer in itself, though an edit may follow.
            await wait(answer, self._timeout)
        else:
            await require(self._world, answer, self._timeout, "final reply")
        message = answer() or it.original
        assert message
        return _snapshot(it, message)

    def _event(self, it: Interaction, data: Json) -> Json:
        channel = self._channel
        event: Json = {
            "id": str(it.id),
            "application_id": str(BOT_ID),
            "type": it.type,
            "token": self._interactions.register(it),
            "version": 1,
            "data": data,
            "channel": channel.json(),
            "channel_id": str(channel.id),
            "locale": "en-US",
            "app_permissions": str(bits(channel.permissions)),
            "attachment_size_limit": FILE_BYTES,
            "context": 0 if channel.guild else 1,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(channel.guild or 0)},
        }
        if it.source:
            event["message"] = self._world.message_json(it.source)
        if not channel.guild:
            return event | {"user": user_json(it.user)}
        held = channel.permissions_of(self._member)
        member = member_json(it.user, self._roles(channel.guild)) | {"permissions": str(held)}
        return event | {"guild_id": str(channel.guild), "member": member}

    def _roles(self, guild: int) -> list[int]:
        """Roles that explain the member's permissions, so that discord.py's ``permissions_for`` agrees with them."""
        holding, lacking = self._member.holding, self._member.lacking
        if self._member.admin:
            return [ADMIN_ROLE]
        if not holding and not lacking:
            return []
        for role in self._world.guild_roles[guild]:
            if (role.granted, role.denied) == (holding, lacking):
                return [role.id]
        role = self._world.add_role(
            Role(self._world.snowflake(), guild, "members", holding, lacking)
        )
        self._gateway.dispatch(
            "GUILD_ROLE_CREATE", {"guild_id": str(guild), "role": role.json()}, guild
        )
        for channel in self._world.channels_of(guild):
            if lacking and not channel.parent:
                self._gateway.notify(channel, "UPDATE")
        return [role.id]


def _snapshot(it: Interaction, message: Message) -> Reply:
    state = {
        key: value if key == "channel" else deepcopy(value) for key, value in vars(message).items()
    }
    return Reply(
        **state,
        ack_seconds=it.ack_seconds,
        seconds=it.answers.get(message, it.ack_seconds),
        interaction=it,
    )
