"""How long to wait after a failure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Backoff:
    first: float

    @property
    def longest(self) -> float:
        return 60 * self.first

    def wait(self, failures: int, *, jitter: float = 0, asked: float = 0) -> float:
        """Seconds after that many failures in a row. `jitter` is from 0 to 1, and `asked` is a Retry-After."""
        doubled = min(self.first * 2.0 ** min(failures - 1, 10), self.longest * 0.8)
        return min(max(doubled * (1 + jitter / 4), asked), self.longest)
