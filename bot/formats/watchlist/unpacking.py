"""Keeps a small xlsx file from unpacking into more than the bot can hold.

openpyxl builds a whole row, and the whole of every part but the sheets, in memory, at up to a
hundred times the size of the XML. So it gets a copy with only the parts that hold cells, each
measured on the way by a parser that builds nothing.
"""

import io
import re
import zipfile
from xml.parsers import expat

from bot.errors import UserError
from bot.formats.watchlist.model import MAX_UNPACKED_BYTES, OTHER_KIND

MAX_SHEETS = 50
_MAX_CELL_MARKUP = 400_000  # tags and attributes; a filled cell takes about seven
_MAX_OTHER_BYTES = 768 << 10  # of formulas, formatted text, links and all else that is no cell
_MAX_ROW_CELLS = 16_384  # Excel's own limit
_MAX_DEPTH = 50
_CHUNK_BYTES = 64 << 10

_NEEDED_PART = re.compile(
    r"\[Content_Types\]\.xml|xl/_rels/workbook\.xml\.rels|"
    r"xl/(?:worksheets/)?(?!styles|calcChain)[^/]+\.xml"
)
_CELL_TAGS = frozenset({"row", "c", "v", "is", "si", "t"})
_SAVE_AS_CSV = "Save the list as CSV"
TOO_MUCH = f"it holds far more than a list of names. {_SAVE_AS_CSV}"


def checked_copy(content: bytes) -> bytes:
    """The workbook with only what is needed to read its cells. Raises UserError over a limit."""
    copy = io.BytesIO()
    meter = XmlMeter()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        if "xl/workbook.xml" not in source.namelist():
            raise UserError(OTHER_KIND)
        if sum(member.file_size for member in source.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES >> 20
            raise UserError(f"it unpacks to more than {limit} MiB. {_SAVE_AS_CSV}")
        for name in filter(_NEEDED_PART.fullmatch, set(source.namelist())):
            xml = _unpack(source, source.getinfo(name))
            meter.measure(xml)
            target.writestr(name, xml)
    return copy.getvalue()


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A member may declare a false size. zipfile stops at it only when asked for a number of bytes,
    # and only with these two methods, which are the ones that spreadsheets use.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(f"it is packed in a way that no spreadsheet uses. {_SAVE_AS_CSV}")
    with archive.open(member) as part:
        return part.read(member.file_size)


class XmlMeter:
    """Adds up what a workbook's parts would cost to load, and raises UserError at a limit."""

    def __init__(self) -> None:
        self._cell_markup = 0
        self._other_bytes = 0
        self._sheets = 0
        self._formulas = 0
        self._longest_formula = 0
        self._open_tags = [""]
        self._row_cells = 0
        self._tag = ""  # the last one that began
        self._offset = 0  # where it began

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = lambda tag, attributes: self._start(
            tag.rpartition(":")[2], len(attributes), parser.CurrentByteIndex
        )
        parser.EndElementHandler = lambda _: self._open_tags.pop()
        self._tag = ""
        self._offset = 0
        for start in range(0, len(xml), _CHUNK_BYTES):
            # expat reports a tag only once it has ended, so a huge one must be caught here.
            if start - self._offset > 2 * _CHUNK_BYTES:
                raise UserError(TOO_MUCH)
            parser.Parse(xml[start : start + _CHUNK_BYTES])
        parser.Parse(b"", True)
        self._charge_last_tag(len(xml))

    def _start(self, tag: str, attribute_count: int, offset: int) -> None:
        self._charge_last_tag(offset)
        self._tag = tag
        self._offset = offset
        self._cell_markup += 1 + attribute_count
        if "row" not in self._open_tags:
            self._row_cells = 0
        elif self._open_tags[-1] == "row":
            self._row_cells += 1
        if self._row_cells > _MAX_ROW_CELLS:
            raise UserError(f"it has a row of more than {_MAX_ROW_CELLS:,} cells. {_SAVE_AS_CSV}")
        self._open_tags.append(tag)
        if len(self._open_tags) > _MAX_DEPTH:
            raise UserError(TOO_MUCH)
        if tag == "sheet":
            self._sheets += 1
        if self._sheets > MAX_SHEETS:
            raise UserError(f"it has more than {MAX_SHEETS} sheets. {_SAVE_AS_CSV}")

    def _charge_last_tag(self, end: int) -> None:
        size = end - self._offset
        if self._tag not in _CELL_TAGS:
            self._other_bytes += size
        if self._tag == "f":
            self._formulas += 1
            self._longest_formula = max(self._longest_formula, size)
        if self._cell_markup > _MAX_CELL_MARKUP or self._other_bytes > _MAX_OTHER_BYTES:
            raise UserError(TOO_MUCH)
        # Any number of cells may share one formula, which is then written out for each.
        if self._formulas * self._longest_formula > MAX_UNPACKED_BYTES:
            raise UserError(TOO_MUCH)


def _refuse_doctype(*_: object) -> None:
    raise UserError(f"it defines XML entities, which no spreadsheet writes. {_SAVE_AS_CSV}")
