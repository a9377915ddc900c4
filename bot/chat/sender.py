"""Posting to Discord, and reading back what was posted."""

import json
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

import aiohttp
import discord

from bot.chat import markdown, permissions
from bot.chat.cards import posts
from bot.services.delivery.sender import ClosedError, GoneError, RejectedError, SendError
from storage.models.destinations import Destination, Place, PlaceKind
from storage.models.posts import Message, Post

LONGEST_LOOK_BACK = 10_000  # messages
UNKNOWN_MESSAGE = 10008
GONE = {10003, 10004, 10013}  # channel, server, user
REJECTED = {20031, 40005, 50006, 50035, 200000, 200001, 240000}  # the payload itself, or a filter on its text
CLOSED = {
    50007: permissions.DMS_CLOSED,
    50278: "you no longer share a server with Byline",
    50083: "the thread is archived",
    160005: "the thread is locked",
    40067: "the forum requires a tag on every post. Turn that off",
    50001: "Byline lacks the View Channel permission there",
    50013: "Byline lacks the Send Messages or the Embed Links permission there",
}
_LINK = re.compile(r"https://arxiv\.org/abs/[\w./-]+(?:#[\w-]+)?")


class DiscordSender:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def fits(self, post: Post) -> bool:
        return posts.fits(post)

    async def open_dm(self, user: int) -> int:
        with self._translated(Place.dm(user)):
            return (await self._client.create_dm(discord.Object(user))).id

    async def send(self, destination: Destination, message: Message) -> None:
        post, place = message.post, destination.place
        arguments = posts.render(post, plain=message.plain).arguments()
        roles = [discord.Object(role) for role in post.pings]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=False, roles=roles)
        with self._translated(place):
            try:
                if place.kind is PlaceKind.FORUM:
                    name = posts.thread_name(post, plain=message.plain)
                    await (await self._forum(place)).create_thread(name=name, **arguments)
                else:
                    await self._channel(destination).send(nonce=message.nonce, **arguments)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:  # the nonce is known, so it arrived, and someone has deleted it
                    raise

    async def posted_links(self, destination: Destination, since: datetime) -> set[str]:
        links: set[str] = set()
        with self._translated(destination.place):
            if destination.place.kind is PlaceKind.FORUM:
                history = self._forum_posts(await self._forum(destination.place), since)
            else:
                history = self._channel(destination).history(limit=LONGEST_LOOK_BACK, after=since)
            try:
                async for message in history:
                    if message.author == self._client.user and not _is_command_reply(message):
                        links.update(
                            _LINK.findall(json.dumps([message.content, [e.to_dict() for e in message.embeds]]))
                        )
            except discord.Forbidden as error:
                if error.code == 50001 and destination.place.kind is not PlaceKind.FORUM:
                    raise  # the channel is hidden, so no post could be sent either; ask again when it opens
        return links

    async def tell(self, user: int, text: str) -> int:
        """Send a DM that is no post, once and with no retry. Return its channel's id."""
        channel = self._client.get_partial_messageable(await self.open_dm(user))
        with self._translated(Place.dm(user)):
            await channel.send(markdown.plain(text, 2000))
        return channel.id

    async def is_deleted(self, place: Place) -> bool:
        """Only Discord's own word counts: the cache also lacks archived threads, and servers that are down."""
        guild = self._client.get_guild(place.owner)
        if guild and not guild.unavailable and not guild.get_channel_or_thread(place.id):
            try:
                with self._translated(place):
                    await self._client.fetch_channel(place.id)
            except SendError as error:
                return isinstance(error, GoneError)
        return False

    def _channel(self, destination: Destination) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(destination.dm_channel or destination.place.id)

    async def _forum(self, place: Place) -> discord.ForumChannel:
        channel = self._client.get_channel(place.id) or await self._client.fetch_channel(place.id)
        assert isinstance(channel, discord.ForumChannel), "a channel cannot become a forum or stop being one"
        return channel

    async def _forum_posts(self, forum: discord.ForumChannel, since: datetime) -> AsyncIterator[discord.Message]:
        threads = [thread for thread in await forum.guild.active_threads() if thread.parent_id == forum.id]
        async for thread in forum.archived_threads(limit=None):
            if thread.archive_timestamp < since:
                break
            threads.append(thread)
        for thread in threads:
            mine = self._client.user is not None and thread.owner_id == self._client.user.id
            if mine and discord.utils.snowflake_time(thread.id) >= since:
                with suppress(discord.NotFound):
                    yield await thread.fetch_message(thread.id)

    @contextmanager
    def _translated(self, place: Place) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            guild, cause = self._client.get_guild(place.owner), f"Discord answered {error.status} ({error.code})"
            if (
                error.status >= 500
                or error.status in (401, 429)
                or (guild and guild.unavailable and self._client.is_ready())
            ):
                raise SendError(cause) from error
            if error.code in GONE:
                raise GoneError(cause) from error
            if error.code in REJECTED:
                raise RejectedError(f"{cause}: {error.text}") from error
            raise ClosedError(permissions.obstacle(self._client, place) or CLOSED.get(error.code, cause)) from error
        except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
            raise SendError(f"the request failed: {type(error).__name__}") from error


def _is_command_reply(message: discord.Message) -> bool:
    """A reply to /papers links to a paper without announcing it."""
    return bool(message.interaction_metadata or message.webhook_id)
