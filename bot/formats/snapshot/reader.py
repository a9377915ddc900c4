"""A plain, gzip or zip file of paper records, read as a stream."""

import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Self

from bot.errors import UserError
from bot.formats.snapshot import layouts, records
from bot.formats.snapshot.layouts import RawRecord
from bot.formats.snapshot.records import SnapshotRecord

_GZIP_START = b"\x1f\x8b"
_ZIP_START = b"PK"
_ENCRYPTED_FLAG = 1
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}


class BadRecord(NamedTuple):
    place: str  # "line 3", or "record 3" in an array
    reason: str


class Snapshot:
    """A context manager that holds the file open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._member = ""  # the file that is being read, in a zip that holds several
        self._finished = False

    def __enter__(self) -> Self:
        with self._explaining():
            self._file = self.path.open("rb")
        self._size = os.fstat(self._file.fileno()).st_size if self._file.seekable() else 0
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    @property
    def progress(self) -> float:
        """From 0 to 1, by bytes on disk. A pipe has no size, so it stays at 0 until it ends."""
        if self._finished:
            return 1.0
        if not self._size or self._file.closed:
            return 0.0
        return min(self._file.tell() / self._size, 1.0)

    def records(self, skip: int = 0) -> Iterator[SnapshotRecord | BadRecord]:
        """One item for each record after the first `skip`. Call it once.

        Raises UserError, after yielding what was good, if the file cannot be read to its end.
        """
        with self._explaining():
            for place, decode in islice(self._raw_records(), skip, None):
                try:
                    yield records.parse(decode())
                except UserError as error:
                    member = f" (in {self._member})" if self._member else ""
                    yield BadRecord(place, f"{error}{member}")
        self._finished = True

    def _raw_records(self) -> Iterator[RawRecord]:
        if not self._file.peek().startswith(_ZIP_START):
            yield from layouts.raw_records(_unpacked(self._file))
            return
        with zipfile.ZipFile(self._file) as archive:
            members = _json_members(archive)
            for member in members:
                self._member = member.filename if len(members) > 1 else ""
                if member.flag_bits & _ENCRYPTED_FLAG:
                    raise UserError("it is protected by a password. Unpack it first")
                with archive.open(member) as stream:
                    yield from layouts.raw_records(_unpacked(stream))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn whatever stops the reading into a UserError that names the file and the cause."""
        try:
            yield
        except UserError as error:
            raise self._failure(str(error)) from error
        except (EOFError, UnicodeError) as error:
            raise self._failure("it is cut off or damaged. Download or copy it again") from error
        except NotImplementedError as error:
            raise self._failure("its compression method is unusual. Unpack it first") from error
        except (OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            if isinstance(error, OSError) and error.strerror:
                raise self._failure(error.strerror.lower()) from error
            raise self._failure(f"the archive is damaged or cut off ({error})") from error

    def _failure(self, cause: str) -> UserError:
        place = f"{self._member} in {self.path}" if self._member else self.path
        return UserError(f"Cannot read {place}: {cause}.")


def _unpacked(stream: Any) -> io.BufferedReader:
    """The plain bytes, in a buffer of their own, so that `peek` shows a long stretch of them."""
    if stream.peek(len(_GZIP_START)).startswith(_GZIP_START):
        stream = gzip.GzipFile(fileobj=stream)
    return io.BufferedReader(stream, layouts.READ_BYTES)


def _json_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The archive's only file, whatever its name, or else those that are named as JSON."""
    paths = {member: PurePosixPath(member.filename.lower()) for member in archive.infolist()}
    # macOS adds a hidden twin of every file, with the same suffix.
    members = [each for each in paths if not (each.is_dir() or paths[each].name.startswith("."))]
    if len(members) != 1:
        members = [each for each in members if _JSON_SUFFIXES.intersection(paths[each].suffixes)]
    if not members:
        raise UserError("the archive holds no JSON file")
    return members
