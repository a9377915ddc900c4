"""How long to wait after a failure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Backoff:
    """Waits that double with each failure, up to 60 times the first."""

    first: float  # seconds

    @property
    def longest(self) -> float:
        return 60 * self.first

    def wait(self, failures: int, *, jitter: float = 0, asked: float = 0) -> float:
        """The seconds to wait after that many failures in a row.

        `jitter` is from 0 to 1, and adds up to a quarter. `asked` is the server's Retry-After.
        """
        doublings = min(failures - 1, 10)
        # Stop doubling short of the longest wait, so that jitter still spreads the retries.
        doubled = min(self.first * 2.0**doublings, self.longest * 0.8)
        jittered = doubled * (1 + jitter / 4)
        return min(max(jittered, asked), self.longest)
