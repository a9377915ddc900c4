"""A file of paper records, read as a stream."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Self

from bot.errors import UserError
from bot.formats.snapshot.records import BadRecord, SnapshotRecord, parse
from bot.formats.snapshot.splitting import split
from bot.formats.snapshot.unpacking import members


class Snapshot:
    """A context manager. Raises BylineError, after yielding what was good, if the file cannot be read to its end."""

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
        """From 0 to 1, by bytes of the file on disk. A pipe has no size, so it stays at 0 until it ends."""
        if self._finished:
            return 1.0
        return min(self._file.tell() / self._size, 1.0) if self._size and not self._file.closed else 0.0

    def records(self, skip: int = 0) -> Iterator[SnapshotRecord | BadRecord]:
        """One item per record, from the start of the file, less the first `skip` items."""
        with self._explaining():
            for line, text in islice(self._texts(), skip, None):
                try:
                    item: SnapshotRecord | BadRecord = parse(text)
                except UserError as error:
                    item = BadRecord(line, f"{error} (in {self._member})" if self._member else str(error))
                yield item
        self._finished = True

    def _texts(self) -> Iterator[tuple[int, str]]:
        self._finished = False
        if self._size:
            self._file.seek(0)
        with closing(members(self._file)) as documents:
            for self._member, chunks in documents:
                yield from split(chunks)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            raise self._failure(str(error)) from error
        except (EOFError, UnicodeError) as error:
            raise self._failure("it is cut off or damaged. Download or copy it again") from error
        except NotImplementedError as error:
            raise self._failure("the archive uses an unusual compression method. Unpack it first") from error
        except (OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            cause = getattr(error, "strerror", None) or f"the archive is damaged or cut off ({error})"
            raise self._failure(cause[0].lower() + cause[1:]) from error

    def _failure(self, cause: str) -> UserError:
        place = f"{self._member} in {self.path}" if self._member else self.path
        return UserError(f"Cannot read {place}: {cause}.")
