"""An Atom 1.0 feed (RFC 4287).

A feed is rewritten again and again, and readers show whatever looks new. So nothing in it depends
on when it was written, and it has no citation counts.
"""

import re
from datetime import UTC, datetime
from html import escape
from uuid import NAMESPACE_URL, uuid5

from bot.formats import citing
from bot.formats.layout import FileLayout
from bot.formats.works import Header, Work
from bot.rules.citations import metrics
from bot.rules.tex import readable

MOST_AUTHORS = 50

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NEVER = datetime(1970, 1, 1, tzinfo=UTC)  # for an empty feed or an undated work


def layout(header: Header) -> FileLayout:
    """A feed whose works must come newest first."""
    head = [
        '<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom">\n',
        _element("id", _urn(f"feed/{header.title}")),
        _element("title", header.title),
        _element("subtitle", header.note),
        _element("updated", citing.timestamp(header.newest or _NEVER)),
        _author(header.title),  # for the works that name nobody
    ]
    writer = citing.AuthorWriter()
    return FileLayout(
        head="".join(head),
        entry=lambda _, work: _entry(work, writer.write(work.authors)),
        tail="</feed>\n",
    )


def _entry(work: Work, authors: list[str]) -> str:
    is_paper = work.id == work.arxiv_id
    timestamp = citing.timestamp(work.moment if work.date else _NEVER)
    lines = [
        _element("id", work.arxiv_url if is_paper else _urn(f"work/{work.id}")),
        _element("title", readable(work.title) or work.id),
        f'  <link href="{_escape(work.url)}"/>\n' if work.url else "",
        _element("published", work.date and timestamp),
        _element("updated", timestamp),
        *map(_author, authors[:MOST_AUTHORS]),
        *(f'  <category term="{_escape(code)}"/>\n' for code in work.categories),
        f'  <content type="html">{_escape(_content(work, authors))}</content>\n',
    ]
    return f"<entry>\n{''.join(lines)}</entry>\n"


def _content(work: Work, authors: list[str]) -> str:
    """The authors, venue and abstract as HTML. Most readers show only one author by themselves."""
    byline = ", ".join(authors[:MOST_AUTHORS])
    if len(authors) > MOST_AUTHORS:
        byline += f" and {len(authors) - MOST_AUTHORS:,} more"
    venue = work.reference
    if work.publication.from_scholar:
        venue += f" (source: {metrics.CREDIT})"
    paragraphs = [byline, venue, *readable(work.abstract).split("\n")]
    return "".join(f"<p>{_escape(text)}</p>" for text in paragraphs if text)


def _author(name: str) -> str:
    return f"  <author><name>{_escape(name)}</name></author>\n"


def _element(name: str, text: str) -> str:
    return f"  <{name}>{_escape(text)}</{name}>\n" if text else ""


def _escape(text: str) -> str:
    return escape(_NOT_IN_XML.sub("", text))


def _urn(name: str) -> str:
    """An id that is the same whenever the name is. Changing this would repeat every entry."""
    return uuid5(NAMESPACE_URL, f"byline:{name!a}").urn
