"""The shape that every export format shares, so that a file can be written a work at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from bot.formats.works import Work


@dataclass(frozen=True)
class FileLayout:
    """A file is its head, its entries with a separator between them, and its tail."""

    entry: Callable[[int, Work], str]  # takes the work's number in the list, and the work
    head: str = ""
    separator: str = ""
    tail: str = ""
    empty: str = ""  # the file without entries, if that is not just its head and tail
    # Each entry's first line is a heading, which is left out if the entry before has the same.
    has_headings: bool = False

    def entries(self, works: Iterable[Work]) -> Iterator[bytes]:
        for number, work in enumerate(works, start=1):
            yield _encoded(self.entry(number, work))

    def assemble(self, entries: Iterable[bytes]) -> Iterator[bytes]:
        """The pieces of a file that holds these entries."""
        remaining = _without_repeated_headings(entries) if self.has_headings else iter(entries)
        first = next(remaining, None)
        if first is None:
            yield _encoded(self.empty or self.head + self.tail)
            return
        yield _encoded(self.head) + first
        for entry in remaining:
            yield _encoded(self.separator) + entry
        yield _encoded(self.tail)


def _without_repeated_headings(entries: Iterable[bytes]) -> Iterator[bytes]:
    previous = b""
    for entry in entries:
        heading, _, body = entry.partition(b"\n")
        yield body if heading == previous else entry
        previous = heading


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
