"""Lists of authors, as people type and save them."""

import csv
import io
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats import watchlist
from bot.rules import names
from tests.formats.watchlist.lists import HALVES, PEOPLE, TURNED, lines, names_in, read
from tests.samples import DATA

quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)

SAMPLES = DATA / "watchlists"


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not part of the repository")
def test_every_sample_file_holds_the_same_four_people():
    found = {tuple(names_in(path.read_bytes())) for path in SAMPLES.glob("authors*")}
    assert found == {("Ada Brandt", "José Muñoz", "Pieter van Heel", "Mei-Lin Ortega")}


@pytest.mark.parametrize(
    "form",
    [
        *(
            "{name}",
            "  {name}\xa0 \n",
            "- {name}",
            "•\t{name}",
            "{n}. {name}",
            "{n})\t{name}",
            "- [x] {name} ✅",
        ),
        *(
            "**{name}**",
            '"{name}"',
            "[{name}](https://example.org/{n})",
            "👩‍🔬 {name}",
            "Prof. Dr. {name}",
        ),
        *(
            "{name} <a{n}@example.org>",
            "{name} a{n}@example.org",
            "{name} (Oslo, Norway)",
            "{name}, MIT",
        ),
        *(
            "{name}, University of Oslo",
            "{name} - postdoc",
            "{name}{n},2*",
            "{name} 0000-0002-1825-0097",
            "{name}, Department of Physics and Astronomy, Lund University, Lund, Sweden",
            "{name}: works on lenses",
        ),
        *(
            "{name}  # met in May",
            "{name},",
            "{name};",
            "{name} 王伟",
            "\u202a{name}\u202c",
            "<b>{name}</b>",
        ),
    ],
)
def test_what_surrounds_a_name_on_its_line_is_dropped(form):
    assert names_in(lines(form)) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        ", ".join(PEOPLE),
        ",".join(PEOPLE),
        "; ".join(TURNED),
        " and ".join(TURNED),
        "{}, {}, {} and {}".format(*PEOPLE),
        "{}, {}, {}, and {}.".format(*PEOPLE),
        "{}, {},\n{}, {}".format(*PEOPLE),
        " / ".join(PEOPLE),
        "{} - MIT, {}, {}, {}".format(*PEOPLE),
        "{}, {} - MIT, {}, {}".format(*PEOPLE),
        "{} - MIT, {} - CERN\n{}\n{}".format(*PEOPLE),
        "{} - MIT, {} - CERN, {} - MIT, {}".format(*PEOPLE),
        "Theory: {}, {}, Experiment: {}, {}".format(*PEOPLE),
        ", ".join(f'"{name}" <a@example.org>' for name in TURNED),
        lines("{name}", TURNED),
        lines("\x1b[32m{name}\x1b[0m"),
        lines("{name}").upper(),
        lines("{name}").lower(),
        lines("{name}").replace("é", r"\'e").replace("ñ", r"{\~n}"),
        lines("{name}").replace("é", "e\u0301").replace("ñ", "&ntilde;"),
        lines("{name}").encode().decode("cp1252"),
        "Our reading group\n\n# in no order\n" + lines("{name}"),
        "Theory:\n{}\n{}\n\nAlumni\n{}\n{}".format(*PEOPLE),
        "```text\n" + lines("{name}") + "```",
        "| Name | Desk |\n|---|---|\n" + lines("| {name} | {n} |"),
        "Name" + " " * 16 + "Desk\n" + lines("{name:20}{n}"),
        "sep=;\nName;Desk\n" + lines("{name};{n}"),
        "Name\n" + lines("{name}", TURNED),
        lines("{name}, Oslo", TURNED),
        lines("{name}", TURNED).lower(),
        lines("{n},{name},a{n}@example.org"),
        "Your name,Author to follow\n" + lines("Omar Sesay,{name}"),
        table([("Vorname", "Nachname"), *HALVES], delimiter=";"),
        table([("Name", "Surname"), *HALVES]),
        table([("First", "Last"), *((given, f"**{family}**") for given, family in HALVES)]),
        "Name,Category,Papers\n" + lines("{name},staff,{n}"),
    ],
)
def test_any_usual_layout_gives_the_same_people(text):
    assert names_in(text) == PEOPLE


@quick
@given(
    columns=st.sampled_from(
        [(["Name"], [[n] for n in PEOPLE]), (["AUTHOR"], [[n] for n in TURNED])]
    )
    | st.just((["First name", "Last name"], HALVES)),
    dialect=st.fixed_dictionaries(
        {
            "delimiter": st.sampled_from(",;\t|"),
            "quoting": st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        }
    ),
    above=st.sampled_from([[], [["Seminar 2026"], []], [["Authors", "", ""], ["", "", ""]]]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(
        ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
    ),
)
def test_a_table_reads_the_same_however_it_is_saved(columns, dialect, above, line_end, encoding):
    header, cells = columns
    rows = [
        *above,
        ["Affiliation", *header],
        *(["Univ. of Oslo; Blindern,\nNorway", *row] for row in cells),
    ]
    assert names_in(table(rows, **dialect).replace("\n", line_end).encode(encoding)) == PEOPLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize(
    "text",
    ["Inés Peña", "Nora Quist ✅\nWei Tan ✅\n", "Inés Peña ✅\nJiří Novák ✅", "Søren Ås;;;;\n"],
)
def test_a_short_list_in_unicode_needs_no_note(text, encoding):
    result = read(text.encode(encoding))
    assert result.entries[0].name in text
    assert result.notes == []


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ("Nora Quist\nSøren Åberg\nJoão Araújo".encode("cp1252"), ": Søren Åberg, João Araújo."),
        ("Nora Quist\nJiří Novák".encode("cp1250"), ": Jiøí Novák."),
        ("Иван Петров".encode("cp1251"), ": Èâàí Ïåòðîâ."),
        ("Inés Peña\n".encode() + "João Araújo".encode("cp1252"), ": Inés Peña, João Araújo."),
        ("• Nora Quist".encode("cp1252"), "If a name looks wrong"),
    ],
)
def test_a_file_that_is_not_unicode_gets_a_note_with_its_accented_names(content, shown):
    (note,) = read(content).notes
    assert shown in note
    assert "Windows-1252" in note
    assert "UTF-8" in note
    assert len(note) < 600


@pytest.mark.parametrize(
    "name",
    [
        *("U. Sinha", "Le Song", "An Vo", "Tim Chase Jr", "Vinod P", "ATLAS Collaboration"),
        *("G. 't Hooft", "Shahid ur Rehman", "Xing Ming", "D0 Collaboration"),
    ],
)
@pytest.mark.parametrize("form", ["{name}", "{name}, University of Oslo"])
def test_an_unusual_name_is_a_name(name, form):
    assert names_in(lines(form, [*PEOPLE, name]), ["Vinod P"]) == [*PEOPLE, name]


def test_one_word_after_several_names_is_not_dropped_in_silence():
    line = "Nora Quist, Ada Brandt, Mausam"
    assert names_in(line, signed=["Mausam"]) == line.split(", ")
    assert [problem.text for problem in read(line).problems] == ["Mausam"]


def test_a_reference_gives_its_authors_and_not_its_title():
    reference = "Quist, N., Tan, W., & van Dam, J. K. (2020). Foam and Sand Waves. Nature, 12, 3."
    assert names_in(reference) == ["N. Quist", "W. Tan", "J. K. van Dam"]


def test_an_initial_in_a_running_list_is_not_a_university():
    assert names_in("A. Quist, U. Sinha, B. Tan") == ["A. Quist", "U. Sinha", "B. Tan"]


def test_a_family_name_that_is_also_a_heading_starts_no_table():
    assert names_in(lines("{name}", [*TURNED, "Pi, Jing"])) == [*PEOPLE, "Jing Pi"]


def test_a_column_vouches_for_teams_single_names_and_missed_capitals():
    unusual = ["Gemini Team", "Koushiki", "Ting luo"]
    assert names_in("Name,Desk\n" + lines("{name},{n}", PEOPLE + unusual)) == PEOPLE + unusual


def test_where_the_records_are_silent_the_style_of_the_other_lines_counts():
    assert names_in(lines("{name}, Lund"), signed=PEOPLE[::2]) == PEOPLE


def test_a_column_of_turned_names_settles_a_doubtful_comma():
    rows = [("Name", "Desk"), *((name, "1") for name in [*TURNED, "Ben Ammar, Mohamed Achref"])]
    assert names_in(table(rows))[-1] == "Mohamed Achref Ben Ammar"


@pytest.mark.parametrize(
    "odd",
    [
        "Quist",
        "brandt_a_1",
        "0000-0002-1825-0097",
        "ask Bob about this",
        "@everyone",
        "12 34",
        "?? ???",
    ],
)
def test_a_line_that_is_no_name_is_reported_by_its_number(odd):
    found = read("\n" + lines("{name}", [*PEOPLE[:2], odd, *PEOPLE[2:]]))
    assert [(entry.line, entry.name) for entry in found.entries] == list(
        zip([2, 3, 5, 6], PEOPLE, strict=True)
    )
    assert [(problem.line, problem.text) for problem in found.problems] == [(4, odd)]


def test_line_numbers_survive_a_cell_of_several_lines_and_a_quote_left_open():
    found = read('Name,Note\nNora Quist,"a\nb"\nInés Peña,"open\nJoost van Dam,c\n')
    assert [(entry.line, entry.name) for entry in found.entries] == list(
        zip([2, 4, 5], PEOPLE, strict=False)
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("Name,Email\n", "no names"),
        (b"%PDF-1.7\nstream\n" + zlib.compress(bytes(range(256))), "neither readable text"),
        (
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + b">" + bytes(487),
            "neither readable text",
        ),
        (bytes(range(256)) * 4, "neither readable text"),
        ("{\\rtf1 Nora Quist}", "RTF"),
        ("TY  - JOUR\nAU  - Quist, Nora", "RIS"),
        ("PMID- 1\nFAU - Quist, Nora", "MEDLINE"),
        ('["Nora Quist"]', "JSON"),
        ("@article{x,\n author = {Nora Quist}}", "BibTeX"),
        ("王伟\n李娜".encode("gbk"), "UTF-8"),
        ("Nora Quist".encode("utf-16")[:-1], "neither readable text"),
        ("id,price\n1,2.5\n2,3.5", "header row"),
        ("Nora,Quist\nInés,Peña", "header row"),
        ("Nora Quist\tInés Peña\nOmar Sesay\tMia Kent", "columns 1 and 2"),
        ("Milk\nEggs\nBrown Bread", "most of it"),
        (b"x" * (watchlist.MAX_BYTES + 1), "4 MiB"),
        ("Nora Quist\n" * 60_000, "5,000"),
        ("Name,Desk\n" + "Nora Quist,1\n" * 6000, "5,000"),
        ("Nora Quist, " * 60_000, "5,000"),
        (("Ab cd, " * 100 + "\n") * 500, "5,000"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(content, cause):
    with pytest.raises(UserError, match=f"^Cannot read list.txt: .*{cause}"):
        read(content)


def test_the_limit_on_names_is_exact():
    assert len(read("Li Na\n" * watchlist.MAX_ROWS).entries) == watchlist.MAX_ROWS
    with pytest.raises(UserError, match="5,000"):
        read("Li Na\n" * (watchlist.MAX_ROWS + 1))


PIECES = [
    *PEOPLE,
    *[
        "Name",
        "topic",
        "not_papers",
        "First",
        "Last",
        "Jr",
        "A.",
        "and",
        "MIT",
        "1",
        "é",
        "\\",
        "a@b.c",
    ],
    *' ,;:|"()-=#\t\n\n\n',
]


@settings(quick, max_examples=300)
@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_content_gives_names_or_a_message(content):
    try:
        entries = read(content).entries
    except UserError:
        return
    assert entries
    assert all(entry.name and entry.line > 0 for entry in entries)


def test_a_speaker_and_their_collaboration_are_two_authors():
    assert names_in("Nora Quist for the CMS Collaboration") == ["Nora Quist", "CMS Collaboration"]


@pytest.mark.parametrize(
    ("text", "signed", "meant"),
    [
        ("Tim Roth RN", ["Tim Roth"], "Tim Roth"),
        ("Ada Brandt MIT", ["Ada Brandt"], "Ada Brandt"),
        ("Ana Maria PAZ", ["Ana Maria", "Ana Maria PAZ"], "Ana Maria PAZ"),
        ("Xiao Ming LI", ["Xiao Ming"], "Xiao Ming LI"),
        ("Ada Brandt, Group Leader", ["Ada Brandt"], "Ada Brandt"),
        ("Ada Brandt -> MIT", [], "Ada Brandt"),
        ("Brandt_A_J", [], "A. J. Brandt"),
    ],
)
def test_a_typed_and_an_imported_text_give_the_same_person(text, signed, meant):
    assert names.only_person(names.settle(names.read_typed(text), signed)) == meant
    imported = read(lines("{name}") + text, signed)
    assert [entry.name for entry in imported.entries] == [*PEOPLE, meant]
