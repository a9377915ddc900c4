"""What users give as a name."""

import pytest

from bot.errors import UserError
from bot.rules import names
from bot.rules.people.authors import Author


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("van der Meer, Joost", "Joost van der Meer"),
        ("Chase, Tim, Jr.", "Tim Chase Jr."),
        (r"Prof. Dr. J\"org  Holm", "Jörg Holm"),
        ("Jo\u0308rg\u200b\tHolm", "Jörg Holm"),
        ("joost van der meer", "Joost van der Meer"),
        ("MAEVE O'HARA-LEE", "Maeve O'Hara-Lee"),
        ("xiao di wang", "Xiao Di Wang"),
        ("r.-p. voss iii", "R.-P. Voss III"),
        ("Ida deVries (MIT)", "Ida deVries"),
        ("Ida Holm (Physics and Astronomy, Oslo)", "Ida Holm"),
        ("García Márquez, Gabriel José", "Gabriel José García Márquez"),
        ("Ortega y Prieto, Ana María", "Ana María Ortega y Prieto"),
        ("Brandt, MD", "MD Brandt"),
        ("Brandt, DR", "DR Brandt"),
        ("On behalf of the Aurora Collaboration", "Aurora Collaboration"),
        ('au:"Ida Holm"', "Ida Holm"),
        ("~Ida_Holm1", "Ida Holm"),
        ("3. Ida Holm1,2*", "Ida Holm"),
        ("Ida Holm et al. 2024", "Ida Holm"),
        ("Ida Holm - Google Scholar", "Ida Holm"),
        ("Ida Holm @ CERN", "Ida Holm"),
        ("Ida Holm - postdoc", "Ida Holm"),
        ("Ida Holm, MIT", "Ida Holm"),
        ("Ida Holm, Yale University, New Haven", "Ida Holm"),
        ("Theory: Holm, Ida", "Ida Holm"),
        ("J. - G. Shen", "J.-G. Shen"),
        ("holm-vik_i", "I. Holm-Vik"),
        ("van_dam_j", "J. van Dam"),
        ("Wei Wang 王伟", "Wei Wang"),
        ("Prof.ssa Ida Holm", "Ida Holm"),
        ("Frau M.Sc. Ida Holm", "Ida Holm"),
        ("PhD student Ida Holm", "Ida Holm"),
        ("Sir Tim Chase FRS", "Tim Chase"),
        ("Dr. Phil Voss", "Phil Voss"),
        ("Dr. H. C. Voss", "H. C. Voss"),
    ],
)
def test_a_typed_name_is_cleaned_for_display(typed, shown):
    assert names.clean(typed) == shown


@pytest.mark.parametrize(
    "name",
    [
        *("MS Voss", "DR Voss", "PD Voss", "Jun Wang", "Hon Wai Lam", "Drew Dott", "Ing-Wen Lam"),
        *("Harun or Rashid", "Mamun Or Rashid Khan", "Metin And", "Sandy Anderson", "王伟"),
        *("FANTOM TEAM", "LIGO/Virgo Collaboration", "AT&T Research", "Z.ai Team"),
        *("n_TOF Collaboration", "Qwen2", "Team Aurora2", "Herr Voss", "M. Eng Voss"),
    ],
)
def test_a_name_that_resembles_something_else_stays(name):
    assert names.clean(name) == name


@pytest.mark.parametrize(
    "typed",
    [
        "Ada Brandt 0002",
        "Ada Brandt postdoc",
        "Ada Brandt PhD student",
        "Brandt 0002, Ada",
        "PD Dr. Ada Brandt",
        "Priv.-Doz. Dr. med. habil. Ada Brandt",
        "Univ.-Prof. Dr.-Ing. Dr. h.c. mult. Ada Brandt",
        "apl. Prof. Dr. rer. nat. Ada Brandt",
        "Jun.-Prof. Dipl.-Phys. Ada Brandt",
        "prof.dr.ir. Ada Brandt",
        "Dott.ssa Ada Brandt",
        "A/Prof Ada Brandt",
        "Associate Professor Ada Brandt",
        "Professor Emerita Ada Brandt",
        "Brandt, PD Dr. Ada",
        "Ada Brandt, Assistant Professor",
        "Ada Brandt, MD, PhD",
        "Ada Brandt, PhD student",
        "Brandt, Ada, Prof.",
        "Mag. rer. nat. Ada Brandt",
        "https://dblp.org/pers/hd/b/Brandt_0002:Ada",
        "Ada Brandt;",
        "Ada Brandt <ada@example.org>",
        '"Brandt, Ada" <ada@example.org>',
        "Ada Brandt (https://example.org/~ada)",
        "[Ada Brandt](https://example.org/~ada)",
        "https://arxiv.org/search/cs?searchtype=author&query=Brandt%2C+Ada",
        "https://arxiv.org/search/?query=Ada+Brandt&searchtype=author",
        "https://scholar.google.de/citations?view_op=search_authors&mauthors=ada+brandt&hl=de",
        "https://scholar.google.com/scholar?q=author:%22Ada+Brandt%22",
        "https://dblp.org/search/author?q=Ada%20Brandt%200002",
        "<https://www.semanticscholar.org/author/Ada-Brandt/12345>",
        "researchgate.net/profile/Ada-Brandt-2",
        "https://openreview.net/profile?id=~Ada_Brandt1",
    ],
)
def test_the_name_is_taken_from_what_surrounds_it(typed):
    assert Author.parse(typed) == Author("Ada Brandt")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://scholar.google.com/citations?user=AbCdEfGAAAAJ", "a link"),
        ("dblp.org/pid/12/3456-2.html", "a link"),
        ("https://www.google.com/search?q=Ada+Brandt", "a link"),
        ("https://arxiv.org/search/?query=sparse+attention&searchtype=all", "a link"),
        ("adabrandt.github.io", "a link"),
        ("ada-brandt.de", "a link"),
        ("see https://example.org", "a link"),
        ("[homepage](https://example.org)", "a link"),
        ("ada.brandt@example.org", "e-mail address"),
        ("@ada", "user name"),
        ("https://alphaxiv.org/abs/2401.00001", "a paper"),
        ("hep-th/9711200", "a paper"),
    ],
)
def test_what_holds_no_name_is_refused_with_what_to_give(typed, cause):
    with pytest.raises(UserError, match=f"{cause}.*Give"):
        Author.parse(typed)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Ada Brandt and Omar Sesay", "Ada Brandt"),
        ("Ada Brandt & Omar Sesay", "Ada Brandt"),
        ("Ada Brandt OR Omar Sesay", "Ada Brandt"),
        ("Brandt or Omar Sesay", "Omar Sesay"),
        ('x" OR au:"Ada Brandt', "Ada Brandt"),
        ("Brandt, Ada; Sesay, Omar", "Ada Brandt"),
        ("Ada Brandt, Omar Sesay, Ida Holm", "Ada Brandt"),
        ("A. Brandt, O. Sesay", "A. Brandt"),
        ("Brandt AJ, Sesay O", "A. J. Brandt"),
        ("Ada Brandt, Aurora Collaboration", "Ada Brandt"),
    ],
)
def test_several_people_are_refused(typed, first):
    with pytest.raises(names.SeveralAuthorsError, match=f"one at a time, such as {first},"):
        names.clean(typed)


@pytest.mark.parametrize(
    ("text", "signed", "people"),
    [
        ("Inés Peña, Stanford", ["Inés Peña"], ["Inés Peña"]),
        ("Ada Brandt, Stanford", [], ["Ada Brandt"]),
        ("Wei Tan, Stanford", [], ["Wei Tan"]),
        ("García Márquez, Gabriel", [], ["Gabriel García Márquez"]),
        ("Ben Ammar, Achref", ["Achref Ben Ammar", "Ben Ammar"], ["Achref Ben Ammar"]),
        ("Ben Ammar, Mohamed Achref", ["Mohamed Ben Ammar"], ["Mohamed Achref Ben Ammar"]),
        (
            "Inés Peña, Sesay Okonkwo",
            ["Inés Peña", "Sesay Okonkwo"],
            ["Inés Peña", "Sesay Okonkwo"],
        ),
        ("Inés Peña, U. Chicago", ["Inés Peña"], ["Inés Peña"]),
        ("Inés Peña, New Haven", ["Inés Peña"], ["Inés Peña"]),
        ("Inés Peña, Nora Quist", ["Inés Peña"], ["Inés Peña", "Nora Quist"]),
        ("Brandt, Ada, Sesay, Omar", ["Omar Sesay"], ["Ada Brandt", "Omar Sesay"]),
        ("Brandt, Ada, Oslo, Norway", [], ["Ada Brandt"]),
        ("Ida Holm - Voss", ["Ida Holm-Voss", "Ida Holm"], ["Ida Holm-Voss"]),
        ("Ida Holm - Voss", [], ["Ida Holm"]),
        ("Black Holes: Inés Peña", ["Inés Peña"], ["Inés Peña"]),
        ("Prathosh AP", ["Prathosh AP"], ["Prathosh AP"]),
        ("Brandt AJ", [], ["A. J. Brandt"]),
        ("Meilin XU", [], ["Meilin XU"]),
        ("Tim Roth MD", [], ["Tim Roth"]),
        ("Peña Ruiz MD", ["M. D. Peña Ruiz"], ["M. D. Peña Ruiz"]),
    ],
)
def test_the_records_settle_a_text_with_two_meanings(text, signed, people):
    mentions = names.read_typed(text)
    assert set(signed) <= {spelling for mention in mentions for spelling in mention.spellings}
    assert [name for each in names.settle(mentions, signed) for name in each.people] == people


@pytest.mark.parametrize(
    "typed", ["Ida Holm", "Holm, Ida Marie", "van der Meer, Joost Jan", "Vega Prieto, A. M."]
)
def test_a_text_with_one_meaning_needs_no_records(typed):
    assert [mention.spellings for mention in names.read_typed(typed)] == [[]]


@pytest.mark.parametrize("typed", ["", "  ", "***", '""', "1234", "🙂", "\u200b"])
def test_a_name_without_letters_is_refused(typed):
    with pytest.raises(UserError, match="letter"):
        names.clean(typed)


def test_a_name_over_the_limit_is_refused():
    assert len(names.clean("a" * names.MAX_LENGTH)) == names.MAX_LENGTH
    with pytest.raises(UserError, match="too long"):
        names.clean("a" * (names.MAX_LENGTH + 1))


@pytest.mark.parametrize("stored", ["Ada Brandt 0002", "Ada Brandt and Omar Sesay"])
def test_a_stored_name_that_would_not_be_taken_can_still_be_named(stored):
    assert Author.literal(stored) == Author(stored)


def test_initials_and_single_words_are_recognised():
    assert all(map(names.is_initials_only, ["J. Smith", "J.-G. Shen", "Smith, J R", "TK van Dam"]))
    assert not any(map(names.is_initials_only, ["Smith", "J. Robert Smith", "Yi Ma", "A Team"]))
    assert all(map(names.is_one_word, ["Smith", "Prof. Vega-Prieto", "LHCb"]))
    assert not any(map(names.is_one_word, ["J.Smith", "LHCb Collaboration", ""]))


@pytest.mark.parametrize("short", ["LHCb", "Belle II", "Pierre Auger", "CMS"])
def test_a_groups_short_name_suggests_the_group(short):
    listed = f"On behalf of the {short} Collaboration"
    assert names.key(listed) in names.collaboration_keys(short)
    assert names.suggest(short.lower(), [f"Ada {short}", listed])[0] == f"{short} Collaboration"
    assert names.compare(listed, f"{short} Collaboration") is names.Likeness.SAME


@pytest.mark.parametrize("typed", ["Ida Holm/Tim Chase", "Ida Holm for the Aurora Collaboration"])
def test_two_authors_without_a_comma_are_refused(typed):
    with pytest.raises(names.SeveralAuthorsError, match="such as Ida Holm,"):
        names.clean(typed)
