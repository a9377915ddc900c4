"""A paper's integer key."""

from datetime import UTC, date, datetime

import pytest

from storage.models import ids

IN_ORDER = [
    "hep-th/9108001",
    "hep-th/9912999",
    "cs/0001001",
    "math/0703999",
    "0704.0001",
    "1412.9999",
    "1501.00001",
    "2610.42147",
]


@pytest.mark.parametrize(
    "paper_id", IN_ORDER + [f"{archive}/9901001" for archive in ids.OLD_ARCHIVES]
)
def test_a_key_gives_its_id_back(paper_id):
    assert ids.id_of(ids.key_of(paper_id)) == ids.canonical(paper_id) == paper_id


def test_keys_sort_by_time_across_the_century_and_both_changes_of_style():
    assert sorted(IN_ORDER, key=ids.key_of) == IN_ORDER


def test_stored_keys_keep_their_values():
    keys = map(ids.key_of, ["2505.16421", "acc-phys/9411001", "hep-th/9711200", "supr-con/9609004"])
    assert list(keys) == [202505_16421, 199411_00001, 199711_19200, 199609_33004]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "2505.16421v1",
            "2505.16421\n",
            "2513.00001",
            "2500.00001",
            "0703.0001",
            "2505.164",
            "2505.164211",
        ),
        *("２505.16421", "foo/9711200", "hep-th/0704001", "hep-th/2505.16421", "9711200"),
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="not an arXiv id"):
        ids.key_of(text)


def test_a_padded_id_is_mended_but_a_short_one_is_refused():
    assert ids.canonical("1412.06980") == "1412.6980"
    with pytest.raises(ValueError, match="lacks a digit"):
        ids.canonical("2401.0001")


def test_a_key_gives_the_month():
    assert ids.month_of(ids.key_of("hep-th/9711200")) == datetime(1997, 11, 1, tzinfo=UTC)


def test_month_starts_bound_a_months_keys_across_a_new_year():
    assert ids.month_start(date(2026, 1, 31), -1) == ids.key_of("2512.00001") - 1
    assert ids.month_start(date(2025, 12, 1), 1) == ids.key_of("2601.00001") - 1
