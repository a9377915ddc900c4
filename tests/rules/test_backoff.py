"""How long to wait after a failure."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.backoff import Backoff


def test_waits_double_up_to_a_ceiling():
    assert [Backoff(10).wait(failures) for failures in range(1, 9)] == [
        10,
        20,
        40,
        80,
        160,
        320,
        480,
        480,
    ]


def test_jitter_still_spreads_the_longest_waits():
    assert [Backoff(10).wait(99, jitter=jitter) for jitter in (0, 0.5, 1)] == [480, 540, 600]


def test_retry_after_can_lengthen_a_wait_but_not_shorten_it():
    assert [Backoff(10).wait(1, asked=asked) for asked in (0, 90, 10_000)] == [10, 90, 600]


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.floats(0.001, 1e7), st.integers(1, 10**9), st.floats(0, 1), st.floats(allow_nan=False))
def test_every_wait_is_between_the_first_and_sixty_times_that(first, failures, jitter, asked):
    assert first <= Backoff(first).wait(failures, jitter=jitter, asked=asked) <= 60 * first
