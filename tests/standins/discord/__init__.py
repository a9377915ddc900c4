"""A loopback stand-in for Discord's REST API and gateway, for driving a real discord.py client.

Before it logs in, the bot must set ``discord.http.Route.BASE`` to ``api_url`` and
``discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY`` to ``yarl.URL(gateway_url)``.

    async with DiscordStandIn(guilds=2, channels=3) as d:
        ...  # start the bot
        await d.ready()
        reply = await d.slash("papers", author="Changlong Yu")
        assert "Changlong Yu" in reply.text and not d.violations and not d.unknown_routes

Not modelled: Components V2, modals, reactions and commands synced to one guild.
"""

from tests.standins.discord.errors import NoReply, NotPossible
from tests.standins.discord.model import Channel, Message, Reply
from tests.standins.discord.standin import DiscordStandIn

__all__ = ["Channel", "DiscordStandIn", "Message", "NoReply", "NotPossible", "Reply"]
