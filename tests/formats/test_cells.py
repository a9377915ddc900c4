import codecs
import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.cells import CELL_LIMIT, unguard, write_csv


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_file_announces_utf_8():
    assert write_csv([["Köhl"]]).startswith(codecs.BOM_UTF8)


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t1", "\r1", "＝1"])
def test_a_formula_is_written_as_text(cell):
    assert rows_of(write_csv([[cell]])) == [["'" + cell]]


def test_a_name_keeps_its_own_apostrophe():
    assert rows_of(write_csv([["'t Hooft"]])) == [["'t Hooft"]]
    assert unguard("'t Hooft") == "'t Hooft"


def test_a_long_cell_is_cut_to_what_a_spreadsheet_holds():
    ((cell,),) = rows_of(write_csv([["a" + "𝒩" * 20_000]]))
    assert cell.endswith("𝒩…")
    assert len(cell.encode("utf-16-le")) <= 2 * CELL_LIMIT


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text("'=+-@ \t\r\n\",;aé", max_size=6), min_size=1, max_size=3))
def test_cells_come_back_unchanged(row):
    (written,) = rows_of(write_csv([row]))
    assert [unguard(cell) for cell in written] == row
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in written)
