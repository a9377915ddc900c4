"""A file of paper records, read as a stream."""

import io
import json
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from bot.errors import UserError
from bot.formats.snapshot import arrays, lines, records, unpacking
from bot.formats.snapshot.model import BadRecord, SnapshotRecord

_ARRAY_OR_INDENTED_OBJECT = re.compile(r'\s*(?:\[\s*[{\]]|\{ *[\r\n]\s*")')
_OBJECT_ON_A_LINE = re.compile(r'(?:^|[\r\n])[ \t\ufeff]*\{[ \t]*"')
_READ_BYTES = 1 << 16  # In the default pieces of 8 KB, gzip is read a quarter slower.
_WHAT_IS_READ = "Byline reads one JSON object per line, or an array of them: plain, gzip or zip"


class _Layout(NamedTuple):
    """How a document holds its records. Decoding is a step apart, so that skipping is quick."""

    unit: str
    numbered: Callable[[io.TextIOWrapper], Iterator[tuple[int, Any]]]
    decode: Callable[[Any], object]


_LINES = _Layout("line", lines.numbered, lines.decode)
_ARRAY = _Layout("record", arrays.numbered, arrays.decode)


class Snapshot:
    """A context manager that holds the file open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._member = ""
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
            for layout, number, raw in islice(self._raw_records(), skip, None):
                try:
                    record = records.parse(layout.decode(raw))
                except UserError as error:
                    yield BadRecord(f"{layout.unit} {number}", self._in_member(str(error)))
                else:
                    yield record
        self._finished = True

    def _raw_records(self) -> Iterator[tuple[_Layout, int, object]]:
        with closing(unpacking.documents(self._file)) as documents:
            for self._member, stream in documents:
                head = stream.peek()
                encoding = json.detect_encoding(head)
                layout = _layout(head.decode(encoding, errors="replace"))
                # A byte that is not UTF-8 becomes a surrogate, so that it spoils only its record.
                text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
                text._CHUNK_SIZE = _READ_BYTES  # type: ignore[attr-defined]
                for number, raw in layout.numbered(text):
                    yield layout, number, raw

    def _in_member(self, reason: str) -> str:
        return f"{reason} (in {self._member})" if self._member else reason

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


def _layout(head: str) -> _Layout:
    """The layout of the document that begins so. Raises UserError if it is not JSON."""
    if not head.strip():
        raise UserError("it is empty")
    if _ARRAY_OR_INDENTED_OBJECT.match(head):
        return _ARRAY
    first_object = _OBJECT_ON_A_LINE.search(head)
    preamble = head[: first_object.start()] if first_object else head
    if "\0" in preamble:
        raise UserError(f"it is a binary file of another kind. {_WHAT_IS_READ}")
    if not first_object:
        raise UserError(f"it holds no JSON records. {_WHAT_IS_READ}")
    return _LINES
