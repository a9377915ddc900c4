"""Draws message payloads with SimCord, an imitation of Discord's client."""

import io
import json
import re
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import discord
import simcord
from discord.http import MultipartParameters
from playwright.async_api import Browser, async_playwright
from simcord.preview import _markdown

from tests.standins.discord import Message

DESKTOP = 600  # pixels wide; a phone has about 390
# Closer to Discord's own measures than SimCord's are, and without SimCord's made-up date.
STYLE = """
.embed-card { width: min(520px, calc(100% - 88px)); padding-bottom: 14px; }
.embed-description, .embed-description .markdown-paragraph { line-height: 18px; }
.embed-description > :not(:first-child):not(.markdown-blockquote, ul) { margin-top: 18px; }
.embed-field { align-content: start; }
.embed-card .markdown-link { text-decoration: none; }
.markdown-subtext + br, .timeline-day-divider, .message-time { display: none; }
#channel-message-list { padding: 14px 0 10px; }
"""


class Easel:
    def __init__(self, env: simcord.Env, browser: Browser) -> None:
        self._env, self._browser = env, browser
        self.guild = env.create_guild()
        self._viewer = self.guild.add_member(env.create_user("reader"))

    async def draw(
        self, messages: Sequence[Message], width: int = DESKTOP, scale: float = 2, style: str = ""
    ) -> bytes:
        """A PNG of the messages, one under the other."""
        channel, height = self.guild.create_text_channel("papers"), 1500 * len(messages)
        for message in messages:
            await self._post(channel.id, message)
        async with self._env.preview(
            channel,
            viewers=[self._viewer],
            layout="channel",
            display="fixed",
            width=width,
            height=height,
            presentation_time=datetime.now(UTC),
        ) as preview:
            window = {
                "width": width + 800,
                "height": height + 300,
            }  # with room for SimCord's own panels
            async with await self._browser.new_page(
                viewport=window, device_scale_factor=scale, bypass_csp=True
            ) as page:
                await page.goto(preview.url)
                await page.wait_for_function("() => window.simcordPreview?.ready")
                await page.add_style_tag(content=STYLE + style)
                return await page.locator("#channel-message-list").screenshot()

    async def _post(self, channel: int, message: Message) -> None:
        parts = {key: message.payload.get(key) for key in ("content", "embeds", "components")}
        # Discord draws a clickable command by its name. SimCord would show its id.
        payload = json.loads(re.sub(r"<(/[a-z ]+):\d+>", r"`\1`", json.dumps(parts)))
        files = [discord.File(io.BytesIO(content), name) for name, content in message.files.items()]
        form = [{"name": "payload_json", "value": json.dumps(payload)}]
        form += [
            {"name": f"files[{n}]", "value": file.fp, "filename": file.filename}
            for n, file in enumerate(files)
        ]
        parameters = (
            MultipartParameters(None, form, files)
            if files
            else MultipartParameters(payload, None, None)
        )
        await self._env.bot.http.send_message(channel, params=parameters)


@asynccontextmanager
async def open_easel() -> AsyncIterator[Easel]:
    for part in (
        "embed_description",
        "embed_field_value",
    ):  # Discord draws these in embeds; SimCord does not
        _markdown._FIELD_POLICIES[part] |= {"mentions": True, "subtext": True}
    async with (
        simcord.run(discord.Client(intents=discord.Intents.default())) as env,
        async_playwright() as playwright,
    ):
        await env.bot.user.edit(username="Byline")
        async with await playwright.chromium.launch(
            executable_path=shutil.which("chromium")
        ) as browser:
            yield Easel(env, browser)
