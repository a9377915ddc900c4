"""Undoing hard line breaks."""

import pytest

from bot.rules.text.wrapping import unwrap


@pytest.mark.parametrize(
    ("abstract", "unwrapped"),
    [
        (None, ""),
        ("  One\nline.\n", "One line."),
        ("  First\npart.\n  Second\npart.\n", "First part.\n  Second part."),
        ("First \r\npart. \r\n\r\nSecond\tpart.", "First part.\n  Second part."),
    ],
)
def test_each_paragraph_ends_on_one_line_and_stays_there(abstract, unwrapped):
    assert unwrap(abstract) == unwrapped
    assert unwrap(unwrapped) == unwrapped
