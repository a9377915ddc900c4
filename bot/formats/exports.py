"""A list of papers as a file, or as several if one would be too large."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, assert_never

from anyascii import anyascii

from bot.errors import UserError
from bot.formats import bibtex, markdown, records, ris
from storage.models.paper import Paper


class ExportFormat(StrEnum):
    bibtex = "bibtex"
    ris = "ris"
    csv = "csv"
    json = "json"
    markdown = "markdown"


class File(NamedTuple):
    name: str
    content: bytes


_EXTENSIONS = {ExportFormat.bibtex: "bib", ExportFormat.markdown: "md"}
_LONGEST_STEM = 60
_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")  # Windows refuses these, with any extension.
_PART_NOTE = "This file holds one part of the list."


def render(papers: Sequence[Paper], form: ExportFormat, *, title: str, note: str = "") -> bytes:
    """The papers in the given order. Only BibTeX and Markdown have room for the title and the note."""
    match form:
        case ExportFormat.csv:
            return records.render_csv(papers)
        case ExportFormat.bibtex:
            text = bibtex.render(papers, title=title, note=note)
        case ExportFormat.ris:
            text = ris.render(papers)
        case ExportFormat.json:
            text = records.render_json(papers)
        case ExportFormat.markdown:
            text = markdown.render(papers, title=title, note=note)
        case _:
            assert_never(form)
    return text.encode(errors="replace")


def package(papers: Sequence[Paper], form: ExportFormat, *, title: str, note: str = "", limit: int) -> list[File]:
    """Files of at most `limit` bytes each: one if it fits, else one zipped, else parts that each stand alone."""
    stem, extension = _stem(title), _EXTENSIONS.get(form, form.value)
    whole = _shrunk(File(f"{stem}.{extension}", render(papers, form, title=title, note=note)), limit)
    if len(whole.content) <= limit:
        return [whole]

    def part(some: Sequence[Paper]) -> File:
        # A zip holds its member's name, so sizes are measured with the longest name that a part can get.
        name = f"{stem}-part-{len(papers)}-of-{len(papers)}.{extension}"
        return File(name, render(some, form, title=title, note=f"{note} {_PART_NOTE}".strip()))

    contents = list(_split(papers, part, size=len(whole.content), limit=limit))
    total = str(len(contents))
    return [
        _shrunk(File(f"{stem}-part-{number:0{len(total)}}-of-{total}.{extension}", content), limit)
        for number, content in enumerate(contents, start=1)
    ]


def _split(
    papers: Sequence[Paper], part: Callable[[Sequence[Paper]], File], *, size: int, limit: int
) -> Iterator[bytes]:
    """The contents of parts that fit, given the zipped size of all the papers together."""
    if len(papers) <= 1:
        raise UserError(f"This export cannot be split into files of {limit:,} bytes. Try another format.")
    count = min(len(papers), int(size * 1.1 / max(limit, 1)) + 1)  # Parts compress a little worse than the whole.
    for index in range(count):
        some = papers[index * len(papers) // count : (index + 1) * len(papers) // count]
        file = part(some)
        if (part_size := len(_shrunk(file, limit).content)) <= limit:
            yield file.content
        else:
            yield from _split(some, part, size=part_size, limit=limit)


def _shrunk(file: File, limit: int) -> File:
    if len(file.content) <= limit:
        return file
    buffer = io.BytesIO()
    member = zipfile.ZipInfo(file.name)
    member.external_attr = 0o644 << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, file.content, zipfile.ZIP_DEFLATED)
    return File(f"{file.name}.zip", buffer.getvalue())


def _stem(title: str) -> str:
    stem = "-".join(re.findall(r"[a-z0-9]+", anyascii(title).lower()))[:_LONGEST_STEM].rstrip("-")
    return f"{stem}-papers" if _DEVICE_NAME.fullmatch(stem) else stem or "papers"
