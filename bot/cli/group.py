"""`byline group`."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot import wiring
from bot.cli import papers, terminal
from bot.errors import UserError
from bot.formats.exports import ExportFormat
from bot.formats.works import Work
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
    extra: list[Path]  # .bib files


async def run(settings: Settings, request: GroupRequest) -> None:
    with terminal.arguments():
        query = GroupQuery.parse(request.channel, request.since, request.until, request.category)
        extra_works = _read_extra(request)
    query = replace(query, doubtful=request.doubtful)
    async with wiring.open_services(settings) as services:
        listing = await services.group_lists.whole(OPERATOR, query)
        listed = listing.for_export(request.title, extra_works)
        count = await papers.show(services, listed, request.form)
    if not count:
        terminal.note("No stored paper matches.")
    for caveat in listing.caveats:
        terminal.note(caveat)
    papers.note_left_out(listing.left_out)


def _read_extra(request: GroupRequest) -> list[Work]:
    if not request.extra:
        return []
    if request.doubtful:
        raise UserError("--extra adds works that are surely the group's. Leave out --doubtful.")
    from bot.formats.extra import reader  # imported late, since few calls need its parser

    return reader.read(request.extra, terminal.note)
