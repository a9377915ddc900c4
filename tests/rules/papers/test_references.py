"""Papers and author profiles in what people paste."""

import pytest

from bot.errors import UserError
from bot.rules.papers.references import author_id, linked_papers, paper_id, paper_ids, split_version

FORMS = [
    *(
        "{}",
        " {}v12 ",
        "arXiv:{}",
        "ARXIV: {}V2",
        "arXiv:{}v1 [cs.CL]",
        "arxiv {}",
        "({}).",
        "oai:arXiv.org:{}",
    ),
    *(
        "https://arxiv.org/abs/{}",
        "<http://www.arxiv.org/abs/{}v3>",
        "arxiv.org/pdf/{}v2.pdf",
        "{}v1.pdf",
    ),
    *(
        "https://arxiv.org/html/{}v1#S2",
        "https://export.arxiv.org/abs/{}?context=cs",
        "https://alphaxiv.org/abs/{}",
    ),
    *(
        "10.48550/arXiv.{}",
        "https://doi.org/10.48550/ARXIV.{}",
        "[this](https://arxiv.org/abs/{})",
        "\u200b{}",
    ),
    "https://example.org/?url=https%3A%2F%2Farxiv.org%2Fabs%2F{}",
]


@pytest.mark.parametrize(
    "wanted", ["2505.16420", "0704.0001", "hep-th/9711200", "solv-int/9901001", "cs/0503050"]
)
def test_an_id_is_found_in_every_pasted_form(wanted):
    assert {form: paper_id(form.format(wanted)) for form in FORMS} == dict.fromkeys(FORMS, wanted)


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("math.CA/0611800", "math/0611800"),
        ("cond-mat.str-el/0611800", "cond-mat/0611800"),
        ("hep‑th%2F9711200", "hep-th/9711200"),
        ("1412.06980", "1412.6980"),
        ("２５０５．１６４２１", "2505.16421"),
        ("https://ui.adsabs.harvard.edu/abs/2025arXiv250516421W/abstract", "2505.16421"),
        ("Vol. 2012.12345, arXiv:2505.16421", "2505.16421"),
    ],
)
def test_an_id_is_given_as_arxiv_spells_it(typed, wanted):
    assert paper_id(typed) == wanted


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "Attention",
        "vixra.org/abs/1203.0001",
        "2513.00001",
        "2505.1642",
        "2505.164211",
        "12505.16421",
        "foo/9711200",
        "10.1109/X.2012.12345",
    ],
)
def test_what_only_resembles_an_id_is_refused(typed):
    with pytest.raises(UserError, match="not an arXiv id"):
        paper_id(typed)


@pytest.mark.parametrize(
    "link",
    [
        "https://www.alphaxiv.org/abs/{}",
        "alphaxiv.org/overview/{}v2",
        "https://scirate.com/arxiv/{}",
        "https://huggingface.co/papers/{}",
        "<https://hf.co/papers/{}>",
        "https://ar5iv.labs.arxiv.org/html/{}",
        "https://ar5iv.org/abs/{}",
        "https://www.arxiv-vanity.com/papers/{}/",
        "https://arxiv-sanity-lite.com/?pid={}",
        "https://papers.cool/arxiv/{}",
        "https://www.emergentmind.com/papers/{}",
        "https://inspirehep.net/arxiv/{}",
        "https://synthical.com/abs/{}",
        "https://example.org/read?arxiv_id={}",
    ],
)
@pytest.mark.parametrize("paper", ["2505.16421", "hep-th/9711200"])
def test_a_site_that_addresses_papers_by_arxiv_id_is_read(link, paper):
    assert linked_papers(f"For Friday: {link.format(paper)}, please.") == [paper]


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/papers/2505.16421",
        "https://vixra.org/abs/1203.0001",
        "https://dl.acm.org/doi/abs/10.1145/2505.16421",
        "https://huggingface.co/datasets/lab/2505.16421",
        "https://www.biorxiv.org/content/10.1101/2505.16421",
        "https://alphaxiv.org/ and 2505.16421",
    ],
)
def test_a_number_in_any_other_link_is_no_paper(link):
    assert linked_papers(link) == []


def test_running_text_gives_each_cited_paper_once_and_no_bare_number():
    text = "See arXiv:2505.16421v2 (arxiv.org/pdf/2505.16421), 2401.00010 and https://arxiv.org/abs/hep-th/9711200."
    assert linked_papers(text) == ["2505.16421", "hep-th/9711200"]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("0000-0002-1825-009x", "0000-0002-1825-009X"),
        ("ORCID: 0000‑0002‑1825‑0097", "0000-0002-1825-0097"),
        ("<https://orcid.org/0000-0002-1825-0097?lang=en>", "0000-0002-1825-0097"),
        ("https://arxiv.org/a/0000-0002-1825-0097.html", "0000-0002-1825-0097"),
        ("Quist_N_1", "quist_n_1"),
        ("arxiv.org/a/van_dam_j_12.atom", "van_dam_j_12"),
        ("Nora Quist", None),
        ("../quist_n_1", None),
    ],
)
def test_a_profile_is_told_from_a_name(typed, wanted):
    assert author_id(typed) == wanted


@pytest.mark.parametrize(
    ("field", "wanted"),
    [
        ("2505.16421", ("2505.16421", None)),
        ("0704.0001", ("0704.0001", None)),
        (" arXiv:1412.06980v9\n", ("1412.6980", 9)),
        ("http://arxiv.org/abs/math.CA/0611800v2", ("math/0611800", 2)),
        ("oai:arXiv.org:solv-int/9901001v1", ("solv-int/9901001", 1)),
        ("arxiv.org/pdf/2505.16421v12.pdf", ("2505.16421", 12)),
    ],
)
def test_a_field_gives_its_id_and_version(field, wanted):
    assert split_version(field) == wanted


@pytest.mark.parametrize(
    "field", ["", "see 2505.16421", "2513.00001", "0703.0001", "foo/9711200", "2401.0001"]
)
def test_a_field_that_holds_anything_else_is_refused(field):
    with pytest.raises(ValueError, match=r"not an arXiv id|lacks a digit"):
        split_version(field)


def test_the_address_at_which_a_pdf_opens_is_read():
    assert linked_papers("https://arxiv.org/ftp/arxiv/papers/2401/2401.00001.pdf") == ["2401.00001"]
    assert paper_id("arxiv.org/ftp/physics/papers/0101/0101001.pdf") == "physics/0101001"


@pytest.mark.parametrize(
    "typed",
    [
        "2401.00001;hep-th/9711200",
        "2401.00001: Foam in 3D with GPT-4.5 hep-th/9711200",
        "2401.00001: 21cm maps, 12-lead ECGs and 405B models hep-th/9711200",
        "2401.00001|hep-th/9711200 2401.00001v2",
        "arXiv: 2401.00001 [cs.CL] 3 Jan 2024, and https://arxiv.org/pdf/hep-th/9711200",
    ],
)
def test_several_papers_are_read_in_their_order(typed):
    assert paper_ids(typed) == ["2401.00001", "hep-th/9711200"]


@pytest.mark.parametrize("word", ["25o1", "240200001", "arXiv:2413.00001", "https://example.org/a"])
def test_a_mistake_among_several_papers_is_named(word):
    with pytest.raises(UserError, match=f"“{word}”"):
        paper_ids(f"2401.00001 {word}")
