"""From a plain, gzip or zip file to pieces of text. The content decides, never the file's name."""

import codecs
import gzip
import io
import json
import zipfile
from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import cast

from bot.errors import UserError

_CHUNK_BYTES = 1 << 16
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_OTHER_KINDS = {
    b"BZh": "a bzip2 file",
    b"\xfd7zXZ": "an xz file",
    b"\x28\xb5\x2f\xfd": "a Zstandard file",
    b"7z\xbc\xaf": "a 7z archive",
    b"PK\x03\x04": "an archive inside an archive",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
    b"SQLite format": "a database",
    b"version https://git-lfs": "a Git LFS pointer",
}


def members(file: io.BufferedReader) -> Generator[tuple[str, Iterator[str]], None, None]:
    """Each document's name and text. Only the members of a zip archive that holds several have a name."""
    if not file.peek(4).startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield "", _text(file)
        return
    with zipfile.ZipFile(file) as archive:
        chosen = _json_members(archive)
        for member in chosen:
            if member.flag_bits & 1:
                raise UserError("it is protected by a password. Unpack it first")
            with archive.open(member) as stream:
                yield member.filename if len(chosen) > 1 else "", _text(cast(io.BufferedReader, stream))


def _json_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    # macOS adds a hidden twin of every file, with the same suffix.
    files = [m for m in archive.infolist() if not m.is_dir() and not PurePosixPath(m.filename).name.startswith(".")]
    if len(files) != 1:
        files = [m for m in files if _JSON_SUFFIXES.intersection(PurePosixPath(m.filename.lower()).suffixes)]
    if not files:
        raise UserError("the archive holds no JSON file")
    return files


def _text(source: io.BufferedReader) -> Iterator[str]:
    """Every line end becomes LF. A byte that is not UTF-8 becomes a surrogate, so that it spoils only its record."""
    stream = gzip.GzipFile(fileobj=source) if source.peek(2).startswith(b"\x1f\x8b") else source
    head = stream.read(512)
    _refuse_other_kinds(head)
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    # Unlike read, read1 hands over what precedes a break in a compressed stream before it fails.
    for chunk in chain([head], iter(partial(stream.read1, _CHUNK_BYTES), b"")):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def _refuse_other_kinds(head: bytes) -> None:
    kind = next((kind for magic, kind in _OTHER_KINDS.items() if head.startswith(magic)), None)
    if head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]:
        kind = "a tar archive"
    if kind:
        raise UserError(f"it is {kind}. Byline reads JSON records: plain, gzip or zip")
