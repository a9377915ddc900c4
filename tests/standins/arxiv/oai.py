"""OAI-PMH: GetRecord and ListRecords, in the formats arXiv and arXivRaw."""

import re
import zlib
from datetime import date, datetime, timedelta
from email.utils import format_datetime
from urllib.parse import parse_qsl, quote, unquote, urlencode
from xml.sax.saxutils import quoteattr

from aiohttp import web

from tests.standins.arxiv.catalog import EARLIEST_DATESTAMP, GROUPS, Catalog, Paper
from tests.standins.arxiv.markup import tag, xml
from tests.standins.arxiv.text import full_name, split_name, tex

BAD_TOKEN = "badResumptionToken", "Token decoding failed or format is invalid."


class OaiError(Exception):
    """A protocol error: its code and its message."""


class OaiService:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._clock = catalog, catalog.clock
        self.oai_page_size = 1300
        self.cache_oai_errors = False
        self.hidden: set[str] = set()
        self.garbled: set[str] = set()
        self._cached: dict[tuple[date, str], str] = {}

    def respond(self, query: dict[str, str], *, empty: bool) -> web.Response:
        key = (self._clock.today, urlencode(query))
        try:
            body = self._cached.get(key) or self._envelope(query, self._answer(dict(query), empty))
        except OaiError as error:
            body = self._error(query, *error.args)
            if self.cache_oai_errors:
                self._cached[key] = body
        return xml(body, "text/xml")  # Status 200 even for errors, and no charset.

    def refuse_token(self, query: dict[str, str]) -> web.Response:
        return xml(self._error(query, *BAD_TOKEN), "text/xml")

    def _envelope(self, query: dict[str, str], body: str) -> str:
        echo = "".join(
            f" {name}={quoteattr(value)}" for name, value in query.items() if name.isalpha()
        )
        return (
            '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
            f"<responseDate>{self._clock.now:%FT%TZ}</responseDate>"
            f"<request{echo}>http://oaipmh.arxiv.org/oai</request>{body}</OAI-PMH>"
        )

    def _error(self, query: dict[str, str], code: str, message: str) -> str:
        return self._envelope(query, f"<error code='{code}'>{message}</error>")

    def _answer(self, args: dict[str, str], empty: bool) -> str:
        verb, skip = args.get("verb"), None
        if verb not in ("GetRecord", "ListRecords"):
            raise OaiError("badVerb", "Invalid verb provided")
        if args.keys() == {"verb", "resumptionToken"}:
            args = dict(parse_qsl(unquote(args["resumptionToken"])))
            if args.get("verb") != verb or not args.get("skip", "").isdecimal():
                raise OaiError(*BAD_TOKEN)
            skip = int(args.pop("skip"))
        allowed = {"identifier"} if verb == "GetRecord" else {"from", "until", "set"}
        if "metadataPrefix" not in args or args.keys() - allowed - {"verb", "metadataPrefix"}:
            raise OaiError("badArgument", "Missing or unallowed parameter.")
        if args["metadataPrefix"] not in ("arXiv", "arXivRaw"):
            raise OaiError("cannotDisseminateFormat", "Did not recognize requested format")
        return (
            self._get_record(args) if verb == "GetRecord" else self._list_records(args, skip, empty)
        )

    def _get_record(self, args: dict[str, str]) -> str:
        if not (
            paper := self._catalog.papers.get(
                args.get("identifier", "").partition("oai:arXiv.org:")[2]
            )
        ):
            raise OaiError("idDoesNotExist", "Nothing found for this ID")
        return f"<GetRecord>{self._record(paper, args['metadataPrefix'])}</GetRecord>"

    def _list_records(self, args: dict[str, str], skip: int | None, empty: bool) -> str:
        """``skip`` is None on a first page."""
        rows = self._matching(args)[skip:]
        if empty or not rows:
            raise OaiError("noRecordsMatch", "The request results in an empty list.")
        page, token = rows[: self.oai_page_size], "" if skip is None else "<resumptionToken/>"
        if len(rows) > len(page):
            token = self._token(args, skip or 0, page, rows[len(page)].changed[0])
        page.sort(key=lambda paper: (paper.changed[0], paper.id))
        records = "".join(self._record(paper, args["metadataPrefix"]) for paper in page)
        return f"<ListRecords>{records}{token}</ListRecords>"

    def _matching(self, args: dict[str, str]) -> list[Paper]:
        today = str(self._clock.today)
        low, high, spec = (
            args.get("from", EARLIEST_DATESTAMP),
            args.get("until", today),
            args.get("set"),
        )
        if (
            not re.fullmatch(r"(\d{4}-\d\d-\d\d){2}", low + high)
            or not EARLIEST_DATESTAMP <= low <= high <= today
        ):
            raise OaiError(
                "badArgument",
                f"Dates must be YYYY-MM-DD, in order, from {EARLIEST_DATESTAMP} to today.",
            )
        if spec and spec.split(":")[0] not in {*GROUPS, "physics"}:
            raise OaiError("badArgument", "Set does not exist")
        rows = [
            paper
            for paper in self._catalog.changed_between(low, high)
            if paper.id not in self.hidden
        ]
        if spec:
            return [
                p
                for p in rows
                if any(f"{_set_spec(c)}:".startswith(f"{spec}:") for c in p.data["categories"])
            ]
        return rows

    def _token(self, args: dict[str, str], skip: int, page: list[Paper], next_day: str) -> str:
        """The token is an offset into a day, so a change between pages shifts records."""
        sent = sum(paper.changed[0] == next_day for paper in page)
        position = (
            {"skip": str(skip + sent)}
            if sent == len(page)
            else {"from": next_day, "skip": str(sent)}
        )
        expiry = f"{self._clock.today + timedelta(days=1)}T00:00:00Z"
        return f"<resumptionToken expirationDate='{expiry}'>{quote(urlencode(args | position))}</resumptionToken>"

    def _record(self, paper: Paper, form: str) -> str:
        data = paper.data | {"id": "", "title": ""} if paper.id in self.garbled else paper.data
        body = (
            _split_fields(paper, data["title"])
            if form == "arXiv"
            else _raw_fields(paper, data["title"])
        )
        return (
            f"<record><header><identifier>oai:arXiv.org:{paper.id}</identifier>{tag('datestamp', paper.changed[0])}"
            f"{''.join(tag('setSpec', _set_spec(category)) for category in data['categories'])}</header>"
            f'<metadata><{form} xmlns="http://arxiv.org/OAI/{form}/">{tag("id", data["id"])}{body}'
            f"{tag('categories', ' '.join(data['categories']))}{tag('comments', data.get('comment'))}"
            f"{tag('journal-ref', data.get('journal_ref'))}{tag('doi', data.get('doi'))}"
            f"{tag('abstract', data['abstract'])}</{form}></metadata></record>\n"
        )


def _set_spec(category: str) -> str:
    archive = category.split(".")[0]
    return f"{archive if archive in GROUPS else 'physics'}:{category.replace('.', ':')}"


def _split_fields(paper: Paper, title: str) -> str:
    """Format arXiv, where ``created`` is the date of the latest version, not of the first."""
    parts = (split_name(author) for author in paper.data["authors"])
    names = (
        tag("keyname", key) + tag("forenames", fore) + tag("suffix", end)
        for fore, key, end, _ in parts
    )
    dates = tag("created", paper.versions[-1][:10]) + tag("updated", paper.changed[0])
    return f"{dates}<authors>{''.join(f'<author>{name}</author>' for name in names)}</authors>{tag('title', title)}"


def _raw_fields(paper: Paper, title: str) -> str:
    authors = paper.data["authors"]
    body = tag("submitter", full_name(authors[0]).strip())
    for number, stamp in enumerate(paper.versions, 1):
        when = format_datetime(datetime.fromisoformat(stamp), usegmt=True)
        source = (
            "<size>0kb</size><source_type>I</source_type>"
            if number in paper.withdrawals
            else "<size>100kb</size>"
        )
        body += f'<version version="v{number}"><date>{when}</date>{source}</version>'
    last_separator = (
        ", " if zlib.crc32(paper.id.encode()) % 3 else " and "
    )  # Submitters use either.
    line = last_separator.join(filter(None, [", ".join(authors[:-1]), authors[-1]]))
    return body + tag("title", tex(title)) + tag("authors", tex(line))
