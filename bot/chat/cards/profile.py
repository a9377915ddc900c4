"""An author's profile."""

from collections.abc import Sequence

from bot.chat import markdown
from bot.chat.cards import lists
from bot.chat.reply import Attachment, Reply, button
from bot.formats import chart
from bot.rules import subjects
from bot.services.catalog import Listing
from bot.services.namesakes import Group
from bot.services.profiles import Profile

PICTURE = "papers-per-year.png"


def card(listing: Listing, profile: Profile, groups: Sequence[Group] = (), picture: bytes = b"") -> Reply:
    (first, last), latest = profile.years, profile.latest
    embed = lists.heading(listing, f"On arXiv in {first}." if first == last else f"On arXiv from {first} to {last}.")
    fields = {
        "Subjects": [f"{markdown.plain(subjects.label(code), 100)} ({count})" for code, count in profile.subjects],
        "Frequent co-authors": [f"{markdown.plain(name, 100)} ({count})" for name, count in profile.coauthors],
        "Latest paper": [markdown.title(latest.title, 400), f"{latest.submitted:%B %Y} · [{latest.id}]({latest.url})"],
    }
    for name, lines in fields.items():
        if lines:
            embed.add_field(name=name, value="\n".join(lines), inline=name != "Latest paper")
    rows = [lists.people_menu(groups, "profile"), [button("List the papers", "page", 0), button("Export", "export")]]
    if not picture:
        return Reply([embed], rows)
    embed.set_image(url=f"attachment://{PICTURE}")
    return Reply([embed], rows, attachments=[Attachment(PICTURE, picture, chart.describe(profile.counts))])
