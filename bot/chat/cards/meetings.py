"""A meeting: its reminder, the reply to /reading plan, and the calendar file."""

from datetime import datetime

import discord

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.cards.paper_posts import MAX_THREAD_NAME
from bot.chat.command_links import clickable
from bot.chat.reply import TEAL, Attachment, Reply, button, note
from bot.rules import names, tex
from bot.rules.delivery import dates, zones
from bot.rules.text.wording import counted
from bot.services.subscriptions.meetings import Plan
from storage.models.destinations import PlaceKind
from storage.models.meetings import Meeting, ReminderPost, When

CANCEL = "meeting-cancel"
CALENDAR = "meetings-calendar"


def written(when: When) -> str:
    """A time in each reader's own zone. A day is plain text, since no zone may shift it."""
    if isinstance(when, datetime):
        return markdown.moment(when, "F")
    return dates.day_name(when)


def line(meeting: Meeting) -> str:
    presenter = f"presented by <@{meeting.presenter}>" if meeting.presenter else ""
    return markdown.dotted(written(meeting.when), presenter)


def render(post: ReminderPost, *, plain: bool = False) -> Reply:
    content = f"📅 Journal club on {written(post.when)}"
    if isinstance(post.when, datetime):
        content += f" ({markdown.moment(post.when)})"
    content += "".join(f", presented by <@{presenter}>" for presenter in post.members)
    if plain:  # with none of arXiv's text, since that may be what Discord's filters refused
        return Reply(content=f"{content}\n<{post.link}>")
    paper = post.paper
    authors = markdown.authors(names.shown_authors(paper.authors), 300)
    embed = discord.Embed(
        title=markdown.title(paper.title, 256),
        url=post.link,
        description=f"{authors}\n{markdown.small(f'arXiv:{paper.id}')}",
        colour=TEAL,
    )
    controls = [button("Abstract", "open", paper.key), paper_cards.cite_button(paper)]
    return Reply([embed], [controls], content)


def fits(post: ReminderPost) -> bool:
    return True  # it has one paper, whose text is clipped


def thread_name(post: ReminderPost, *, plain: bool) -> str:
    subject = f"arXiv:{post.paper.id}" if plain else tex.readable(post.paper.title)
    return markdown.clipped(f"Journal club: {subject}", MAX_THREAD_NAME)


def receipt(plan: Plan) -> Reply:
    title, paper_id = paper_cards.headline(plan.paper, 300)
    meeting = plan.meeting
    outcome = f"Planned for {line(meeting)}."
    if plan.earlier and plan.earlier.when != meeting.when:
        outcome = f"Moved from {written(plan.earlier.when)} to {line(meeting)}."
    lines = [f"**{title}** ({paper_id})", outcome, _reminder(plan), _zone(meeting)]
    return note("\n".join(filter(None, lines)), [button("Cancel meeting", CANCEL, plan.paper.key)])


def _reminder(plan: Plan) -> str:
    where = "by DM" if plan.place.kind is PlaceKind.DM else f"in <#{plan.place.id}>"
    if not plan.reminder_due:
        return f"Its reminder has come {where} already."
    if plan.reminder_due <= plan.meeting.planned_at:
        return f"It is soon, so its reminder comes {where} now."
    return f"A reminder comes {where} on {markdown.moment(plan.reminder_due, 'f')}."


def _zone(meeting: Meeting) -> str:
    """How the time was read, since the reader's own zone may not be the place's."""
    if not isinstance(meeting.when, datetime):
        return ""
    local = meeting.when.astimezone(zones.load(meeting.timezone))
    zone = markdown.escape(meeting.timezone)
    advice = clickable("For another zone, give /settings a timezone and plan again.")
    return markdown.small(f"That is {local:%H:%M} in {zone}. {advice}")


def calendar(content: bytes, count: int) -> Reply:
    text = f"{counted(count, 'meeting')}. Import the file again later to update any that moved."
    return Reply(content=text, attachments=[Attachment("journal-club.ics", content)])
