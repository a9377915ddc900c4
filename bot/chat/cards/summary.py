"""An author's profile."""

from collections.abc import Sequence

from bot.chat import markdown
from bot.chat.cards import lists
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import Attachment, Reply, button
from bot.formats import chart
from bot.rules import subjects
from bot.services.authors.namesakes import Group
from bot.services.authors.publications import Listing
from bot.services.authors.summary import AuthorSummary

PICTURE = "papers-per-year.png"


def card(listing: Listing, profile: AuthorSummary, groups: Sequence[Group] = (), picture: bytes = b"") -> Reply:
    (first, last), latest = profile.years, profile.latest
    embed = lists.heading(listing, f"On arXiv in {first}." if first == last else f"On arXiv from {first} to {last}.")
    title, paper_id = paper_cards.headline(latest, 400)
    fields = {
        "Subjects": "\n".join(f"{markdown.plain(subjects.label(code), 100)} ({n:,})" for code, n in profile.subjects),
        "Frequent co-authors": ", ".join(f"{markdown.plain(name, 100)} ({n:,})" for name, n in profile.coauthors),
        "Latest paper": f"{title}\n{markdown.small(f'{latest.submitted:%B %Y}', paper_id)}",
    }
    for name, value in fields.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    rows = [lists.people_menu(groups, "profile"), [button("List the papers", "page", 0), button("Export", "export")]]
    if not picture:
        return Reply([embed], rows)
    embed.set_image(url=f"attachment://{PICTURE}")
    return Reply([embed], rows, attachments=[Attachment(PICTURE, picture, chart.describe(profile.counts))])
