"""The papers that cite one paper."""

from dataclasses import replace

from bot.chat import markdown
from bot.chat.cards import alerts, ranked
from bot.chat.cards import stats as stats_cards
from bot.chat.reply import AMBER, TEAL, Control, Reply, button, page_buttons
from bot.rules.citations.metrics import CREDIT, CREDIT_URL
from bot.rules.text.wording import counted
from bot.scholar.client import MAX_LISTED
from bot.services.citations.cited_by import CitedByPage
from storage.models.citations import CitingRecord

TURN = "citing"
MAX_URL = 200  # ten lines must fit a message, and a DOI can be of any length


def page(shown: CitedByPage) -> Reply:
    title = f"**{markdown.title(shown.paper.title, 300)}**"
    lines = [_line(record, is_own) for record, is_own in shown.citing]
    source = f"[{CREDIT}]({CREDIT_URL})"
    if shown.stored:
        source = stats_cards.credit(shown.stored.read_at)
    paragraphs = [title, *_remarks(shown), "\n".join(lines), f"-# Citations from {source}"]
    parts = "\n\n".join(filter(None, paragraphs)).split("\n")
    embeds = ranked.embeds("Cited by", parts, AMBER if shown.problem else TEAL)
    if shown.citing:
        embeds[-1].set_footer(text=_position(shown))
    return Reply(embeds, [_buttons(shown)])


def _remarks(shown: CitedByPage) -> list[str]:
    remarks = []
    if shown.is_loading:
        remarks.append("Loading the citing papers… This message fills in when they arrive.")
    if shown.problem:
        remarks.append(f"⚠️ {markdown.escape(shown.problem)}")
    if shown.stored and not shown.citing and not shown.problem:
        remarks.append(f"{CREDIT} knows of no paper that cites this one.")
    if shown.is_cut_off:
        remarks.append(f"It has more citing papers than the {MAX_LISTED:,} that {CREDIT} lists.")
    return remarks


def _line(record: CitingRecord, is_self_citation: bool) -> str:
    headline = markdown.title(record.title, ranked.TITLE_LENGTH)
    if len(record.url) <= MAX_URL:
        headline = markdown.link(headline, record.url) or f"{headline} · [link]({record.url})"
    return ranked.BULLET + markdown.dotted(
        headline,
        alerts.first_author(record.authors, len(record.authors)),
        str(record.published.year) if record.published else "",
        alerts.SELF_CITATION if is_self_citation else "",
    )


def _position(shown: CitedByPage) -> str:
    listed = counted(shown.pager.total, "citing paper")
    if not shown.has_more:
        return markdown.dotted(f"{listed}, newest first", shown.pager.position)
    count = counted(shown.citations, "citation") if shown.citations else f"At least {listed}"
    return markdown.dotted(f"{count}, newest first", f"Page {shown.pager.number + 1}")


def _buttons(shown: CitedByPage) -> list[Control]:
    """Loading ends with a restart, so that message has a button too."""
    pager = shown.pager
    if shown.has_more:  # Next leads on from the last stored page
        pager = replace(pager, total=pager.total + pager.size, wanted=pager.number)
    buttons = page_buttons(pager, TURN, shown.paper.key)
    if shown.is_loading or shown.problem:
        # Ids must be unique within a message, and Next may lead to the same page.
        buttons.append(button("Try again", f"{TURN}+", shown.paper.key, shown.pager.wanted))
    return buttons
