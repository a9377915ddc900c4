"""The routes that a bot calls on start-up: who it is, where the gateway is, its commands and its guilds."""

from tests.standins.discord.errors import ApiError, validate
from tests.standins.discord.gateway import Gateway
from tests.standins.discord.limits import SLASH_COMMAND, Json, check_commands
from tests.standins.discord.people import BOT_ID, OWNER_ID, user_json
from tests.standins.discord.rest import Call, Routes
from tests.standins.discord.world import World


class ApplicationRoutes:
    def __init__(self, world: World, gateway: Gateway, shards: int) -> None:
        self._world, self._gateway = world, gateway
        self.shards = shards
        self.team_owner: int | None = None
        self.synced: list[Json] = []

    def routes(self) -> Routes:
        return {
            "GET /users/@me": lambda _: user_json(BOT_ID),
            r"GET /users/(\d+)": lambda _, user: user_json(int(user)),
            "GET (?:/oauth2)?/applications/@me": self._application,
            "GET /gateway(?:/bot)?": self._gateway_info,
            r"GET /applications/\d+/commands": lambda _: self.synced,
            r"PUT /applications/\d+/commands": self._sync,
            r"DELETE /users/@me/guilds/(\d+)": lambda _, guild: self.leave(int(guild)),
        }

    def leave(self, guild: int) -> None:
        if guild not in self._world.guilds:
            raise ApiError(404, 10004, "Unknown Guild")
        self._world.guilds.remove(guild)
        self._gateway.dispatch("GUILD_DELETE", {"id": str(guild)}, guild)

    def _application(self, _: Call) -> Json:
        team = {
            "id": "1",
            "name": "Team",
            "icon": None,
            "members": [],
            "owner_user_id": str(self.team_owner),
        }
        return {
            "id": str(BOT_ID),
            "name": "Bot",
            "description": "",
            "icon": None,
            "bot_public": True,
            "flags": 0,
            "bot_require_code_grant": False,
            "owner": user_json(OWNER_ID),
            "team": team if self.team_owner else None,
            "verify_key": "",
        }

    def _gateway_info(self, _: Call) -> Json:
        starts = {
            "total": 1000,
            "remaining": 1000 - self._gateway.identifies,
            "reset_after": 0,
            "max_concurrency": 1,
        }
        return {
            "url": self._world.gateway_url,
            "shards": self.shards,
            "session_start_limit": starts,
        }

    def _sync(self, call: Call) -> list[Json]:
        validate(check_commands(call.body))
        ids = {command["name"]: command["id"] for command in self.synced}
        shared = {
            "type": SLASH_COMMAND,
            "description": "",
            "application_id": str(BOT_ID),
            "version": "1",
        }
        self.synced = [
            shared | c | {"id": ids.get(c["name"], str(self._world.snowflake()))} for c in call.body
        ]
        return self.synced
