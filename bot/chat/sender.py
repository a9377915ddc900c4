"""Posting to Discord, and reading back what was posted."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import aiohttp
import discord

from bot import connections
from bot.chat import markdown, permissions
from bot.chat.cards import answers, paper_posts
from bot.chat.cards.posts import cards_for
from bot.chat.reply import MAX_CONTENT
from bot.services.delivery.sender import (
    ClosedError,
    GoneError,
    Links,
    NotSentError,
    RateLimitedError,
    RejectedError,
    SendError,
    UnexplainedError,
)
from bot.services.delivery.sent import ReadAnswers
from storage.models.destinations import Destination, Place, PlaceKind
from storage.models.messages import Message, Post

LONGEST_LOOK_BACK = 10_000  # messages
MAX_MENTIONS = 100  # users whom one message may notify

# Discord's error codes:
# https://github.com/discord/discord-api-docs/blob/main/developers/topics/opcodes-and-status-codes.mdx
UNKNOWN_MESSAGE = 10008
OPENING_DMS_TOO_FAST = 40003
ALREADY_PUBLISHED = 40033
MISSING_ACCESS = 50001
GONE = {10003, 10004, 10013}  # channel, server, user
REJECTED = {20031, 40005, 50006, 50035, 200000, 200001, 240000}  # the payload, or a filter on it
CLOSED = {
    40067: permissions.NO_TAG,
    MISSING_ACCESS: permissions.HIDDEN,
    50007: permissions.DMS_CLOSED,
    50008: "it is not a channel for messages. Track in another",
    50013: "Byline lacks the Send Messages or the Embed Links permission there",
    50083: "the thread is archived",
    50278: "you no longer share a server with Byline",
    160005: permissions.LOCKED,
}
_LINK = re.compile(r"https://[^\s()<>#]+(?:#[\w-]+)?")


class DiscordSender:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def fits(self, post: Post) -> bool:
        return cards_for(post).fits(post)

    async def open_dm(self, user: int) -> int:
        with self._translated(Place.dm(user)):
            channel = await self._client.create_dm(discord.Object(user))
        return channel.id

    async def send(self, destination: Destination, message: Message) -> int | None:
        arguments = self._arguments(destination.place, message)
        with self._translated(destination.place):
            if destination.place.kind is PlaceKind.FORUM:
                return await self._open_thread(destination.place, message, arguments)
            try:
                sent = await self._channel(destination).send(nonce=message.nonce, **arguments)
            except discord.NotFound as error:
                # Discord knows the nonce, so the post arrived, and someone has deleted it:
                # https://github.com/discord/discord-api-docs/issues/6647
                if error.code == UNKNOWN_MESSAGE:
                    return None
                raise
        return sent.id

    async def posted_links(self, destination: Destination, since: datetime) -> Links | None:
        place = destination.place
        with self._translated(place):
            if place.kind is PlaceKind.FORUM:
                return await self._links_in_forum(await self._forum(place), since)
            history = self._channel(destination).history(limit=LONGEST_LOOK_BACK, after=since)
            links = await self._own_links(history)
            if links or place.kind is PlaceKind.DM or await self._may_read_history(place):
                return links
        return None

    async def publish(self, destination: Destination, message: int) -> None:
        with self._translated(destination.place):
            try:
                await self._client.http.publish_message(destination.place.id, message)
            except discord.HTTPException as error:
                if error.code not in (ALREADY_PUBLISHED, UNKNOWN_MESSAGE):
                    raise

    async def redraw(self, destination: Destination, message: int, read: ReadAnswers) -> None:
        channel = self._channel(destination)
        if destination.place.kind is PlaceKind.FORUM:  # a thread has the id of its first message
            channel = self._client.get_partial_messageable(message)
        editable = channel.get_partial_message(message)
        with self._translated(destination.place), suppress(discord.NotFound):
            post = await editable.fetch()
            papers = await read(answers.questions_on(post))
            # The plain form asks nothing, and a post whose embeds are hidden would lose its links.
            if not papers or not post.embeds:
                return
            reply = paper_posts.answered(post, papers)
            if not paper_posts.shows(post, reply):
                silent = discord.AllowedMentions.none()
                await editable.edit(**reply.arguments(), allowed_mentions=silent)

    async def tell(self, user: int, text: str) -> int:
        """Send a DM that is no post, once and with no retry. Return its channel's id."""
        channel = self._client.get_partial_messageable(await self.open_dm(user))
        with self._translated(Place.dm(user)):
            await channel.send(markdown.plain(text, MAX_CONTENT))
        return channel.id

    async def is_deleted(self, place: Place) -> bool:
        """Whether Discord says that the place is deleted.

        Absence from the cache proves nothing: it lacks archived threads and servers in an outage.
        """
        guild = self._client.get_guild(place.owner)
        if not guild or guild.unavailable or guild.get_channel_or_thread(place.id):
            return False
        try:
            with self._translated(place):
                await self._client.fetch_channel(place.id)
        except SendError as error:
            return isinstance(error, GoneError)
        return False

    def _arguments(self, place: Place, message: Message) -> dict[str, Any]:
        """What to send. A deleted role is left out, since it would show as "@unknown-role"."""
        deleted = permissions.deleted_roles(self._client, place.owner, message.post.pings)
        pings = tuple(role for role in message.post.pings if role not in deleted)
        post = replace(message.post, pings=pings)
        reply = cards_for(post).render(post, plain=message.plain)
        roles = [discord.Object(role) for role in pings]
        users = [discord.Object(member) for member in post.members[:MAX_MENTIONS]]
        mentions = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return reply.arguments() | {"allowed_mentions": mentions}

    def _channel(self, destination: Destination) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(destination.dm_channel or destination.place.id)

    async def _forum(self, place: Place) -> discord.ForumChannel:
        channel = self._client.get_channel(place.id) or await self._client.fetch_channel(place.id)
        assert isinstance(channel, discord.ForumChannel), "a forum stays a forum"
        return channel

    async def _open_thread(self, place: Place, message: Message, arguments: dict[str, Any]) -> int:
        forum = await self._forum(place)
        if tag := permissions.required_tag(forum, message.post.categories):
            arguments = arguments | {"applied_tags": [tag]}
        name = cards_for(message.post).thread_name(message.post, plain=message.plain)
        created = await forum.create_thread(name=name, **arguments)
        return created.message.id

    async def _own_links(self, history: AsyncIterator[discord.Message]) -> Links:
        links = {}
        async for message in history:
            if message.author == self._client.user and not is_command_reply(message):
                links.update(dict.fromkeys(_links(message), message.id))
        return links

    async def _may_read_history(self, place: Place) -> bool:
        """Whether an empty history really is empty.

        Without Read Message History, Discord returns an empty history and no error. It does refuse
        a request for a single message, so that serves as the test:
        https://discord.com/developers/docs/resources/message#get-channel-messages
        """
        if held := permissions.of_bot(self._client, place.owner, place.id):
            return held.read_message_history
        try:  # the cache lacks archived threads, and is empty just after the start
            with suppress(discord.NotFound):
                await self._client.http.get_message(place.id, place.id)
        except discord.Forbidden:
            return False
        return True

    async def _links_in_forum(self, forum: discord.ForumChannel, since: datetime) -> Links | None:
        try:
            return await self._own_links(self._forum_posts(forum, since))
        except discord.Forbidden:
            return None

    async def _forum_posts(
        self,
        forum: discord.ForumChannel,
        since: datetime,
    ) -> AsyncIterator[discord.Message]:
        """The first message of each thread that the bot has opened there since then."""
        active = await forum.guild.active_threads()
        threads = [thread for thread in active if thread.parent_id == forum.id]
        async for thread in forum.archived_threads(limit=None):
            if thread.archive_timestamp < since:
                break
            threads.append(thread)
        assert self._client.user, "it is known from login"
        for thread in threads:
            is_own = thread.owner_id == self._client.user.id
            if is_own and discord.utils.snowflake_time(thread.id) >= since:
                with suppress(discord.NotFound):
                    yield await thread.fetch_message(thread.id)

    @contextmanager
    def _translated(self, place: Place) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            raise self._meaning(error, place) from error
        except discord.RateLimited as error:
            raise RateLimitedError(error.retry_after) from error
        except aiohttp.ClientConnectorError as error:
            raise NotSentError(connections.cause_of(error)) from error
        except (aiohttp.ClientError, OSError) as error:
            raise SendError(connections.cause_of(error)) from error

    def _meaning(self, error: discord.HTTPException, place: Place) -> SendError:
        answer = f"Discord answered {error.status} ({error.code})"
        is_temporary = error.status >= 500 or error.status in (401, 429)
        if is_temporary or error.code == OPENING_DMS_TOO_FAST or self._is_down(place):
            return SendError(answer)
        if error.code in GONE:
            return GoneError(answer)
        if error.code in REJECTED:
            return RejectedError(f"{answer}: {error.text}")
        if reason := permissions.obstacle(self._client, place) or CLOSED.get(error.code):
            return ClosedError(reason)
        if error.status == 400:
            return UnexplainedError(f"{answer}: {error.text}")
        return ClosedError(answer)

    def _is_down(self, place: Place) -> bool:
        guild = self._client.get_guild(place.owner)
        return guild is not None and guild.unavailable and self._client.is_ready()


def is_command_reply(message: discord.Message) -> bool:
    """Whether the bot's message is a reply, which may link a paper but is no post."""
    return bool(message.interaction_metadata or message.webhook_id or message.flags.ephemeral)


def _links(message: discord.Message) -> list[str]:
    """The links in a post's content, descriptions and titles.

    The author line and the footer are left out. Their text is not escaped, so a followed name or
    topic could put a link there.
    """
    texts = [message.content]
    for embed in message.embeds:
        texts += [embed.url or "", embed.description or ""]
    return _LINK.findall("\n".join(texts))
