"""A list of papers as a file, or as several if one would be too large.

Every function here walks the works once and holds one at a time, so they may be an iterator.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from enum import StrEnum
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, assert_never

from anyascii import anyascii
from more_itertools import constrained_batches

from bot.errors import BylineError, UserError
from bot.formats import atom, bibtex, markdown, records, ris
from bot.formats.layout import FileLayout
from bot.formats.works import Header, Work


class ExportFormat(StrEnum):
    bibtex = "bibtex"
    ris = "ris"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    html = "html"
    atom = "atom"


class File(NamedTuple):
    name: str
    content: bytes


_EXTENSIONS = {ExportFormat.bibtex: "bib", ExportFormat.markdown: "md"}
_LONGEST_STEM = 60
_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")  # Windows refuses these names.
_SPOOL_BYTES = 4 << 20  # Entries beyond this wait on disk.
_ZIP_LEVEL = 1  # Zipping is most of a large export's time, and higher levels gain little on names.
_PART_FILL = 0.9  # A part aims below the limit, since some compress less well than others.


def stream(works: Iterable[Work], form: ExportFormat, header: Header) -> Iterator[bytes]:
    """The file in pieces, a work at a time. RIS, CSV and JSON lack the title and notes."""
    layout = _layout(form, header)
    return layout.assemble(layout.entries(works))


def package(works: Iterable[Work], form: ExportFormat, header: Header, limit: int) -> list[File]:
    """The list in files of at most `limit` bytes.

    A file that is too large is zipped. If it is still too large, it is split into complete files.
    """
    layout = _layout(form, header)
    part_layout = _layout(form, header.of_part())
    stem = _stem(header.title)
    extension = _EXTENSIONS.get(form, form.value)
    with SpooledTemporaryFile(_SPOOL_BYTES) as file:
        spool = _Spool(file, layout.entries(works))
        runs = [range(len(spool))]
        while True:
            try:
                if len(runs) == 1:
                    return [_packed(f"{stem}.{extension}", layout, spool, runs[0], limit)]
                return [
                    _packed(f"{stem}-{part}.{extension}", part_layout, spool, run, limit)
                    for part, run in zip(_part_labels(len(runs)), runs, strict=True)
                ]
            except _TooLargeError as error:
                runs = spool.divide(error.bytes_that_fit)


class _Spool:
    """Rendered entries, kept in a file while it is worked out how many parts they need."""

    def __init__(self, file: IO[bytes], entries: Iterable[bytes]) -> None:
        self._file = file
        self._offsets = [0]
        for entry in entries:
            file.write(entry)
            self._offsets.append(file.tell())

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def size(self, run: range) -> int:
        return self._offsets[run.stop] - self._offsets[run.start]

    def read(self, run: range) -> Iterator[bytes]:
        self._file.seek(self._offsets[run.start])
        for index in run:
            yield self._file.read(self._offsets[index + 1] - self._offsets[index])

    def divide(self, most_bytes: int) -> list[range]:
        """Runs of entries of at most this size. An entry that is larger is a run by itself."""
        entries = (range(index, index + 1) for index in range(len(self)))
        runs = constrained_batches(entries, max(most_bytes, 1), get_len=self.size, strict=False)
        return [range(run[0].start, run[-1].stop) for run in runs]


class _TooLargeError(BylineError):
    """A run of entries is over the limit even when zipped."""

    def __init__(self, bytes_that_fit: int) -> None:
        self.bytes_that_fit = bytes_that_fit  # an estimate, before zipping


def _packed(name: str, layout: FileLayout, spool: _Spool, run: range, limit: int) -> File:
    """The run of entries as one file, which is zipped only if it must be."""
    if spool.size(run) <= limit:
        content = b"".join(layout.assemble(spool.read(run)))
        if len(content) <= limit:
            return File(name, content)
    archive, bytes_taken = _zipped(name, layout.assemble(spool.read(run)), limit)
    if len(archive) <= limit:
        return File(f"{name}.zip", archive)
    if len(run) <= 1:
        problem = f"This export cannot be split into files of {limit:,} bytes."
        raise UserError(f"{problem} Try another format.")
    share_that_fits = _PART_FILL * limit / len(archive)
    raise _TooLargeError(int(share_that_fits * min(bytes_taken, spool.size(run))))


def _zipped(name: str, pieces: Iterable[bytes], limit: int) -> tuple[bytes, int]:
    """A zip of one file, and how many bytes went in. Writing stops once the zip is too large."""
    buffer = io.BytesIO()
    bytes_taken = 0
    archive = zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=_ZIP_LEVEL)
    with archive, archive.open(name, "w") as member:
        for piece in pieces:
            bytes_taken += member.write(piece)
            if buffer.tell() > limit:
                break
    return buffer.getvalue(), bytes_taken


def _part_labels(count: int) -> list[str]:
    """Labels that sort in order: "part-01-of-12"."""
    width = len(str(count))
    return [f"part-{number:0{width}}-of-{count}" for number in range(1, count + 1)]


def _layout(form: ExportFormat, header: Header) -> FileLayout:
    match form:
        case ExportFormat.bibtex:
            return bibtex.layout(header)
        case ExportFormat.ris:
            return ris.layout()
        case ExportFormat.csv:
            return records.csv_layout(header)
        case ExportFormat.json:
            return records.json_layout(header)
        case ExportFormat.markdown:
            return markdown.layout(header)
        case ExportFormat.html:
            from bot.formats import webpage  # imported late, to keep an idle bot small

            return webpage.layout(header)
        case ExportFormat.atom:
            return atom.layout(header)
        case _:
            assert_never(form)


def _stem(title: str) -> str:
    """A file name without its extension, safe on any system."""
    words = re.findall(r"[a-z0-9]+", anyascii(title).lower())
    stem = "-".join(words)[:_LONGEST_STEM].rstrip("-")
    if _DEVICE_NAME.fullmatch(stem):
        return f"{stem}-papers"
    return stem or "papers"
