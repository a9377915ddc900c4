"""The reply to /author: a summary of an author's work, with a chart."""

from bot.chat import markdown
from bot.chat.cards import lists
from bot.chat.cards import paper as paper_cards
from bot.chat.cards import stats as stats_cards
from bot.chat.reply import Attachment, Reply, add_fields, button
from bot.formats import chart
from bot.rules.papers import subjects
from bot.rules.text.wording import counted
from bot.services.authors.summary import TOP, AuthorOverview
from storage.models.paper import Paper

PICTURE = "papers-per-year.png"


def card(overview: AuthorOverview) -> Reply:
    summary = overview.summary
    body = f"{_years(*summary.years)} {_sharing(overview)}".strip()
    embed = lists.heading(overview.listing, body)
    add_fields(embed, _fields(overview))
    actions = [button("List the papers", "page", 0), button("Export", "export")]
    rows = [lists.people_menu(overview.people, "profile"), actions]
    rows.append(lists.wider_lists(overview.listing, "whole-profile"))
    if not overview.picture:
        return Reply([embed], rows)
    embed.set_image(url=f"attachment://{PICTURE}")
    attachment = Attachment(PICTURE, overview.picture, chart.describe(summary.counts))
    return Reply([embed], rows, attachments=[attachment])


def _years(first: int, last: int) -> str:
    if first == last:
        return f"On arXiv in {first}."
    return f"On arXiv from {first} to {last}."


def _sharing(overview: AuthorOverview) -> str:
    """Whether the name is shared, and what that means for the figures."""
    if overview.is_shared is None:
        return ""
    if not overview.is_shared:
        return "The name seems to be one person's."
    if overview.listing.is_one_person:
        return "The name is shared, and these figures are for one person."
    return "**The name is shared, so these figures mix several people.**"


def _fields(overview: AuthorOverview) -> dict[str, str]:
    summary = overview.summary
    signing = summary.signing
    subject_lines = [_tallied(subjects.label(code), count) for code, count in summary.subjects]
    coauthors = [_tallied(name, count) for name, count in summary.coauthors]
    spellings = [_tallied(name, count) for name, count in signing.other_spellings[:TOP]]
    return {
        "Also signs as": ", ".join(spellings),
        "Authorship": f"{signing.first:,} as first author, {signing.last:,} as last author",
        "Citations": _citations(overview),
        "Subjects": "\n".join(subject_lines),
        "Frequent co-authors": ", ".join(coauthors),
        "Recent papers": "\n".join(map(_recent, summary.recent)),
    }


def _citations(overview: AuthorOverview) -> str:
    impact = overview.impact
    if not impact:
        return ""
    scope = "arXiv papers only"
    listed = len(overview.listing.keys)
    if impact.papers < listed:
        scope += f", {impact.papers:,} of {listed:,} counted"
    totals = f"{counted(impact.citations, 'citation')}, h-index {impact.h_index:,}"
    return f"{totals}\n{markdown.small(scope, stats_cards.credit(impact.as_of))}"


def _recent(paper: Paper) -> str:
    title, paper_id = paper_cards.headline(paper, 220)  # three must fit a field's 1,024 characters
    mark = paper_cards.withdrawal_mark(paper)
    return f"{title}\n{markdown.small(mark, f'{paper.submitted:%B %Y}', paper_id)}"


def _tallied(text: str, count: int) -> str:
    return f"{markdown.plain(text, 100)} ({count:,})"
