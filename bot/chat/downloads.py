"""Answering with a list of papers as files."""

from dataclasses import replace

from bot.chat import access, markdown
from bot.chat.context import Interaction, edit_reply, follow_up
from bot.chat.reply import MAX_CONTENT, Attachment, Reply
from bot.formats.exports import ExportFormat
from bot.services.authors.exporting import PaperList

# A whole request may have 25 MiB: developers/reference.mdx in
# https://github.com/discord/discord-api-docs.
MAX_FILE_BYTES = 24 * 2**20


async def send(
    interaction: Interaction,
    listed: PaperList,
    form: ExportFormat,
    text: str,
    beside: Reply | None = None,
) -> None:
    """Fill a deferred reply with the plain text and the first file. Further files follow it.

    `beside` has the embeds and controls for that first message.
    """
    limit = min(interaction.filesize_limit, MAX_FILE_BYTES)
    exporter = interaction.client.services.exporter
    files = await exporter.package(listed, form, limit, access.viewer(interaction))
    first, *more = [Attachment(file.name, file.content) for file in files]
    content = markdown.plain(text, MAX_CONTENT)
    await edit_reply(interaction, replace(beside or Reply(), content=content, attachments=[first]))
    for attachment in more:
        await follow_up(interaction, Reply(attachments=[attachment]))
