"""The routes with which a bot answers an interaction."""

from tests.standins.discord.errors import ApiError, validate
from tests.standins.discord.limits import EPHEMERAL, LOADING, Json, check_choices
from tests.standins.discord.model import (
    AUTOCOMPLETE,
    CHOICES,
    COMMAND,
    COMPONENT,
    DEFER,
    DEFER_UPDATE,
    REPLY,
    UPDATE,
    Interaction,
    Message,
)
from tests.standins.discord.rest import Call, Routes
from tests.standins.discord.world import World

ACK_SECONDS = 3.0
CALLBACKS = {
    COMMAND: {REPLY, DEFER},
    COMPONENT: {REPLY, DEFER, DEFER_UPDATE, UPDATE},
    AUTOCOMPLETE: {CHOICES},
}


class InteractionRoutes:
    def __init__(self, world: World) -> None:
        self._world = world
        self.token_seconds = 900.0
        self._by_token: dict[str, Interaction] = {}

    def routes(self) -> Routes:
        hook = r"/webhooks/\d+/([^/]+)"
        return {
            r"POST /interactions/\d+/([^/]+)/callback": self._callback,
            f"POST {hook}": self._follow_up,
            rf"(GET|PATCH|DELETE) {hook}/messages/(@original|\d+)": self._reply_message,
        }

    def register(self, it: Interaction) -> str:
        """Return the token that answers this interaction."""
        token = f"token{it.id}"
        self._by_token[token] = it
        return token

    def _callback(self, call: Call, token: str) -> Json | None:
        it, kind = self._by_token.get(token), call.body.get("type")
        if it and it.callback:
            raise ApiError(
                400, 40060, "Interaction has already been acknowledged.", "acknowledged twice"
            )
        if not it or it.age > ACK_SECONDS:
            raise ApiError(
                404,
                10062,
                "Unknown interaction",
                "acknowledged too late" if it else "unknown token",
            )
        validate(
            []
            if kind in CALLBACKS[it.type]
            else [f"type: {kind} cannot answer interaction type {it.type}"]
        )
        message = self._acknowledge(it, kind, call.body.get("data") or {}, call.files)
        it.callback, it.ack_seconds, it.original = kind, it.age, message
        if kind not in (DEFER, DEFER_UPDATE):
            it.answers[message] = it.age
        return (
            self._receipt(it, message)
            if call.query.get("with_response", "").lower() in ("1", "true")
            else None
        )

    def _acknowledge(
        self, it: Interaction, kind: int, data: Json, files: dict[str, bytes]
    ) -> Message:
        """Carry out a callback, and return what is from now on the original response."""
        message = Message(self._world.snowflake(), it.channel, invoker=it.user)
        if it.source and kind in (UPDATE, DEFER_UPDATE):
            message = it.source
        if kind in (REPLY, UPDATE):
            self._world.write(message, data, files)
        elif kind == DEFER:
            validate(
                ["flags: a defer allows only EPHEMERAL"]
                if data.get("flags", 0) & ~EPHEMERAL
                else []
            )
            message.payload = {"flags": data.get("flags", 0) | LOADING}
            self._world.store(message)
        elif kind == CHOICES:
            validate(check_choices(data.get("choices", [])))
            message.payload = data
        return message

    def _receipt(self, it: Interaction, message: Message) -> Json:
        info: Json = {"id": str(it.id), "type": it.type}
        if it.callback in (REPLY, UPDATE, DEFER):
            info |= {
                "response_message_id": str(message.id),
                "response_message_loading": it.callback == DEFER,
                "response_message_ephemeral": message.ephemeral,
            }
        resource = (
            {"message": self._world.message_json(message)} if it.callback in (REPLY, UPDATE) else {}
        )
        return {"interaction": info, "resource": {"type": it.callback, **resource}}

    def _webhook(self, token: str) -> tuple[Interaction, Message]:
        if not (it := self._by_token.get(token)) or not it.original:
            raise ApiError(404, 10015, "Unknown Webhook", "follow-up without an acknowledgement")
        if it.age > self.token_seconds:
            raise ApiError(401, 50027, "Invalid Webhook Token", "interaction token expired")
        return it, it.original

    def _follow_up(self, call: Call, token: str) -> Json:
        it, message = self._webhook(token)
        if (
            not message.flags & LOADING or message.id not in self._world.messages
        ):  # Otherwise it fills the placeholder.
            message = Message(self._world.snowflake(), it.channel, invoker=it.user)
        data = self._world.write(message, call.body, call.files)
        it.answers[message] = it.age
        return data

    def _reply_message(self, call: Call, verb: str, token: str, message_id: str) -> Json | None:
        it, original = self._webhook(token)
        if not (
            message := self._world.messages.get(
                original.id if message_id == "@original" else int(message_id)
            )
        ):
            raise ApiError(404, 10008, "Unknown Message")
        data = self._world.access(verb, message, call.body, call.files)
        if verb == "PATCH":
            it.answers[message] = it.age
        return data
