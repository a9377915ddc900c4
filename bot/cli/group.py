"""`byline group`."""

from dataclasses import dataclass, replace

from bot import wiring
from bot.cli import papers, terminal
from bot.formats.exports import ExportFormat
from bot.services.authors.group import GroupQuery
from bot.services.viewer import OPERATOR
from config.settings import Settings


@dataclass(frozen=True)
class GroupRequest:
    channel: int
    since: str
    until: str
    category: str
    title: str
    form: ExportFormat | None  # None: a table
    doubtful: bool


async def run(settings: Settings, request: GroupRequest) -> None:
    with terminal.arguments():
        query = GroupQuery.parse(request.channel, request.since, request.until, request.category)
    query = replace(query, doubtful=request.doubtful)
    async with wiring.open_services(settings) as services:
        listing = await services.group_lists.whole(OPERATOR, query)
        await papers.show(services, listing.for_export(request.title), listing.count, request.form)
    if not listing.keys:
        terminal.note("No stored paper matches.")
    for caveat in listing.caveats:
        terminal.note(caveat)
    papers.note_left_out(listing.left_out)
