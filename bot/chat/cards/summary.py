"""An author's work in figures, with a chart."""

from collections.abc import Sequence

from bot.chat import markdown
from bot.chat.cards import lists
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import Attachment, Reply, button
from bot.formats import chart
from bot.rules import subjects
from bot.rules.grouping import Group
from bot.services.authors.publications import Listing
from bot.services.authors.summary import AuthorSummary

PICTURE = "papers-per-year.png"


def card(
    listing: Listing,
    summary: AuthorSummary,
    groups: Sequence[Group] = (),
    picture: bytes = b"",
) -> Reply:
    embed = lists.heading(listing, _years(*summary.years))
    for name, value in _fields(summary).items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    actions = [button("List the papers", "page", 0), button("Export", "export")]
    rows = [lists.people_menu(groups, "profile"), actions]
    if not picture:
        return Reply([embed], rows)
    embed.set_image(url=f"attachment://{PICTURE}")
    attachment = Attachment(PICTURE, picture, chart.describe(summary.counts))
    return Reply([embed], rows, attachments=[attachment])


def _years(first: int, last: int) -> str:
    if first == last:
        return f"On arXiv in {first}."
    return f"On arXiv from {first} to {last}."


def _fields(summary: AuthorSummary) -> dict[str, str]:
    subject_lines = [_tallied(subjects.label(code), count) for code, count in summary.subjects]
    coauthors = [_tallied(name, count) for name, count in summary.coauthors]
    latest = summary.latest
    title, paper_id = paper_cards.headline(latest, 400)
    mark = paper_cards.withdrawal_mark(latest)
    details = markdown.small(mark, f"{latest.submitted:%B %Y}", paper_id)
    return {
        "Subjects": "\n".join(subject_lines),
        "Frequent co-authors": ", ".join(coauthors),
        "Latest paper": f"{title}\n{details}",
    }


def _tallied(text: str, count: int) -> str:
    return f"{markdown.plain(text, 100)} ({count:,})"
