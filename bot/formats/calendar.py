"""Meetings as an iCalendar file: https://www.rfc-editor.org/rfc/rfc5545."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from bot.rules import names, tex
from bot.rules.text.wrapping import one_line
from storage.models.meetings import Meeting
from storage.models.paper import Paper

LENGTH = timedelta(hours=1)  # of a meeting that has a time
MAX_AUTHORS = 10
# A calendar takes an event's change only with a higher SEQUENCE. That is the seconds from here to
# the planning, so it rises even if a meeting is cancelled and planned anew.
_SEQUENCE_START = datetime(2025, 1, 1, tzinfo=UTC)


def write(owner: int, entries: Iterable[tuple[Paper, Meeting]]) -> bytes:
    """An event's UID is made of the list's owner and the paper, so a second import updates it."""
    import icalendar  # late, since it takes 2 MB that most bots never need

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Byline//Reading list//EN")
    calendar.add("version", "2.0")
    for paper, meeting in entries:
        length = LENGTH if isinstance(meeting.when, datetime) else timedelta(days=1)
        event = icalendar.Event()
        event.add("uid", f"byline-{owner}-{paper.key}")
        event.add("sequence", int((meeting.planned_at - _SEQUENCE_START).total_seconds()))
        event.add("dtstamp", meeting.planned_at)
        event.add("dtstart", meeting.when)
        event.add("dtend", meeting.when + length)
        event.add("summary", f"Journal club: {one_line(tex.readable(paper.title))}")
        event.add("description", f"{_authors(paper)}\n{paper.url}")
        event.add("url", paper.url)
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content


def _authors(paper: Paper) -> str:
    authors = names.shown_authors(paper.authors)
    shown = ", ".join(authors[:MAX_AUTHORS])
    return f"{shown} et al." if len(authors) > MAX_AUTHORS else shown
