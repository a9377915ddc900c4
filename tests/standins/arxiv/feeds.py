"""The daily feeds, as RSS and as Atom."""

import hashlib
import re
from datetime import datetime
from email.utils import format_datetime
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from aiohttp import web

from tests.standins.arxiv.catalog import ARCHIVES, Catalog, Paper
from tests.standins.arxiv.markup import ARXIV, ATOM, DC, tag, xml
from tests.standins.arxiv.text import tex

ANNOUNCE_TYPES = ("new", "cross", "replace", "replace-cross")  # In the order a feed lists them.


class DailyFeeds:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.feed_limit = 2000

    def respond(self, form: str, topics: str, *, empty: bool) -> web.Response:
        wanted = set(topics.lower().split("+"))
        valid = all(topic.split(".")[0] in ARCHIVES for topic in wanted)
        rows = self._listing(wanted) if valid and not empty else []
        midnight = datetime.combine(
            self._catalog.clock.today, datetime.min.time(), ZoneInfo("America/New_York")
        )
        stamp = midnight.isoformat() if form == "atom" else format_datetime(midnight)
        title = (
            f"{topics.replace('+', ', ')} updates on arXiv.org"
            if valid
            else f"Feed error for query: {topics}"
        )
        link, spaces = (
            escape(f"http://rss.arxiv.org/{form}/{topics}"),
            f'xmlns:arxiv="{ARXIV}" xmlns:dc="{DC}"',
        )
        body = tag("title", title) + tag("updated" if form == "atom" else "pubDate", stamp)
        body += "".join(_item(form, paper, ANNOUNCE_TYPES[rank], stamp) for rank, paper in rows)
        if form == "atom":
            body = f'<feed {spaces} xmlns="{ATOM}"><id>{link}</id>{body}</feed>'
        else:
            body = f'<rss {spaces} version="2.0"><channel><link>{link}</link>{body}</channel></rss>'
        response = xml(body, f"application/{form}+xml", 200 if valid else 400)
        response.headers["ETag"] = hashlib.sha256(body.encode()).hexdigest()
        return response

    def _listing(self, wanted: set[str]) -> list[tuple[int, Paper]]:
        """Today's papers on these topics, each with its place in ANNOUNCE_TYPES."""
        today, rows = str(self._catalog.clock.today), []
        for paper in self._catalog.papers.values():
            if event := paper.listed.get(today):
                listed = paper.data["categories"] if event in ("new", "replace") else ["", event]
                hits = [
                    bool(wanted & {category.lower(), category.split(".")[0]}) for category in listed
                ]
                if any(hits) and (event != "replace" or len(paper.versions) < 6):
                    rows.append((2 * (event == "replace") + (not hits[0]), paper))
        return sorted(rows, key=lambda row: (row[0], row[1].id))[
            -self.feed_limit :
        ]  # The cap drops new papers first.


def _item(form: str, paper: Paper, kind: str, stamp: str) -> str:
    data, name, link = (
        paper.data,
        f"{paper.id}v{len(paper.versions)}",
        f"https://arxiv.org/abs/{paper.id}",
    )
    text = f"arXiv:{name} Announce Type: {kind} \nAbstract: {data['abstract']}"
    creators = ", ".join(re.sub(r"\.(?=[^\s)])", ". ", author) for author in data["authors"])
    body = (
        tag("title", tex(data["title"]))
        + tag("arxiv:announce_type", kind)
        + tag("arxiv:DOI", data.get("doi"))
    )
    body += tag("arxiv:journal_reference", data.get("journal_ref")) + tag(
        "dc:creator", tex(creators)
    )
    if form == "atom":
        body += "".join(f'<category term="{category}"/>' for category in data["categories"])
        body += (
            f'<id>oai:arXiv.org:{name}</id><link href="{link}" rel="alternate" type="text/html"/>'
        )
        return f"<entry>{body}{tag('summary', text)}{tag('published', stamp)}{tag('updated', stamp)}</entry>\n"
    body += "".join(tag("category", category) for category in data["categories"])
    body += f'<guid isPermaLink="false">oai:arXiv.org:{name}</guid><link>{link}</link>'
    return f"<item>{body}{tag('description', text)}{tag('pubDate', stamp)}</item>\n"
