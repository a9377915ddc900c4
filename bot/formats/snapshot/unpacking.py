"""The documents in a plain, gzip or zip file. The content decides which it is, never the name."""

import gzip
import io
import zipfile
from collections.abc import Generator
from pathlib import PurePosixPath
from typing import cast

from bot.errors import UserError

_BUFFER_BYTES = 1 << 16
_GZIP_START = b"\x1f\x8b"
_ZIP_START = b"PK"
_ENCRYPTED_FLAG = 1
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}


def documents(file: io.BufferedReader) -> Generator[tuple[str, io.BufferedReader], None, None]:
    """Each document's name and bytes. Only the members of a zip that holds several have a name."""
    if not file.peek().startswith(_ZIP_START):
        yield "", _unpacked(file)
        return
    with zipfile.ZipFile(file) as archive:
        members = _json_members(archive)
        for member in members:
            if member.flag_bits & _ENCRYPTED_FLAG:
                raise UserError("it is protected by a password. Unpack it first")
            name = member.filename if len(members) > 1 else ""
            with archive.open(member) as stream:
                yield name, _unpacked(cast(io.BufferedReader, stream))


def _unpacked(source: io.BufferedReader) -> io.BufferedReader:
    """The plain bytes, in a buffer of their own, so that `peek` shows a long stretch of them."""
    stream: io.BufferedIOBase = source
    if source.peek(len(_GZIP_START)).startswith(_GZIP_START):
        stream = gzip.GzipFile(fileobj=source)
    return io.BufferedReader(cast(io.RawIOBase, stream), _BUFFER_BYTES)


def _json_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The archive's only file, whatever its name, or else those that are named as JSON."""
    members = [member for member in archive.infolist() if _is_visible_file(member)]
    if len(members) != 1:
        members = [member for member in members if _has_json_suffix(member)]
    if not members:
        raise UserError("the archive holds no JSON file")
    return members


def _is_visible_file(member: zipfile.ZipInfo) -> bool:
    # macOS adds a hidden twin of every file, with the same suffix.
    return not member.is_dir() and not PurePosixPath(member.filename).name.startswith(".")


def _has_json_suffix(member: zipfile.ZipInfo) -> bool:
    suffixes = PurePosixPath(member.filename.lower()).suffixes
    return not _JSON_SUFFIXES.isdisjoint(suffixes)
