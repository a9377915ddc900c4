"""Where a paper was published, from arXiv's record and Semantic Scholar's."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.rules.papers.publication import Publication, Status, publication_of
from storage.models.citations import CitationStats, VenueKind
from storage.models.paper import Paper

PAPER = Paper("2401.00001", "Foam", ("Ada Brandt",), categories=("cs.CL",))
AT_ACL = CitationStats(
    3,
    datetime(2027, 1, 1, tzinfo=UTC),
    "Annual Meeting of the ACL",
    VenueKind.CONFERENCE,
    "10.18653/v1/2024.acl-long.7",
    year=2024,
    pages="10-20",
)


def of(stats=None, **fields):
    return publication_of(replace(PAPER, **fields), stats)


@pytest.mark.parametrize(
    ("comment", "label"),
    [
        ("Accepted at ACL 2024. Code: https://example.org/lava", "Accepted at ACL 2024"),
        ("9 pages, ICML 2025, Project page: example.org", "Accepted at ICML 2025"),
        ("Accepted as a short paper to CSCW '17, Portland", "Accepted at CSCW '17"),
        ("Published as a conference paper at ICLR 2019", "ICLR 2019"),
        ("accepted by iccv 2025", "Accepted in iccv 2025"),
        ("Conference on Foam (CoF) 2025", "Accepted at Conference on Foam (CoF) 2025"),
        ("The accepted manuscript of an article that was published in J. Foam", "J. Foam"),
        ("To appear in Phys. Rev. Lett. Comments welcome", "Accepted in Phys. Rev. Lett."),
        ("accepted by ApJ. Part of a special issue", "Accepted in ApJ"),
        ("7 pages, A&A, in press", "Accepted in A&A"),
        ("Accepted in J. Foam Res. on 3 May 2021", "Accepted in J. Foam Res."),
        ("Submitted in May; accepted for publication", "Accepted"),
        ("typos fixed, close to the published version", "Published"),
        ("Accepted to EMNLP 2023 (Findings)", "Accepted at EMNLP 2023 Findings"),
        ("Foam Workshop, ICML 2025", "Accepted at Foam Workshop, ICML 2025"),
        ("Accepted at ICML 2025, workshop on foam", "Accepted at ICML 2025 Workshop"),
        (
            "A short version appeared at SODA 2020. To appear in Algorithmica",
            "Accepted in Algorithmica",
        ),
        (
            "Accepted at the Conference on Foam, Lava and Mist (CFLM), 2022",
            "Accepted at Conference on Foam, Lava and Mist (CFLM), 2022",
        ),
        ("Accepted as a workshop paper at ICLR", "Accepted at ICLR Workshop"),
        ("Accepted as a non-archival paper at CVPR 2025", "Accepted at CVPR 2025"),
        ("Accepted by the main track of CVPR 2026", "Accepted at CVPR 2026"),
        ("To appear, J. Foam", "Accepted in J. Foam"),
        ("revised to match the version accepted by MNRAS", "Accepted in MNRAS"),
        ("7 pages, AAAI-17 Workshop on Foam", "Accepted at AAAI-17 Workshop on Foam"),
        ("IEEE Conference on Foam (ICF), 2025", "Accepted at IEEE Conference on Foam (ICF), 2025"),
        ("Accepted at ICRA 2025. The published version will be online", "Accepted at ICRA 2025"),
        (f"Accepted at the ICML 2025 Workshop on {'Foam ' * 15}", "Accepted at ICML 2025 Workshop"),
        ("Accepted at ACL 2024. This paper has been withdrawn", "Withdrawn"),
    ],
)
def test_a_comment_gives_a_tidy_label(comment, label):
    assert of(comment=comment).label == label


@pytest.mark.parametrize(
    "comment",
    [
        "9 pages, submitted to NeurIPS 2024",
        "ICLR 2025 submission",
        "Under-review at ISWC 2025",
        "Rejected from ICML 2024",
        "Not accepted at ACL 2024",
        "Conditionally accepted to CHI 2025",
        "Submitted to the workshop, to appear in its proceedings",
        "Extended version of a paper accepted at LICS 2020",
        "A preliminary version appeared in STOC 2019",
        "The conference version was published at AAAI 2025",
        "Section 3 was published in Nature",
        "Presented in part at ISIT 2015",
        "Builds on our ICML 2023 paper",
        "Comment on a letter published in Science",
        "Our entry to the challenge at CVPR 2025",
        "4 pages, ICPR 2026 Foam Competition",
        "CHI 2025 (conditional acceptance)",
        "Keywords: foam, COVID-19",
        "Accepted but withdrawn from AIAA 2017",
        "Accepted for review by IEEE Access",
        "To appear in a book edited by Brandt",
        "Copyright 2025 IEEE",
        "Published on Zenodo",
        "Data at doi:10.1234/foam.7",
    ],
)
def test_a_hope_or_another_texts_venue_is_no_claim(comment):
    assert of(comment=comment) == Publication()


@pytest.mark.parametrize("comment", ["Presented at ICHEP 2016", "ICHEP 2016"])
def test_a_talk_is_an_acceptance_only_in_computing(comment):
    assert of(comment=comment).status is Status.ACCEPTED
    assert of(comment=comment, categories=("hep-ex",)).status is Status.PREPRINT


@pytest.mark.parametrize(
    ("journal_ref", "parts"),
    [
        ("Phys. Rev. D 109, 012345 (2024)", ("Phys. Rev. D", 2024, "109", "", "012345")),
        (
            "Phys.Lett.B12:1990-1999,1995; Erratum 1996",
            ("Phys.Lett.B", 1995, "12", "", "1990-1999"),
        ),
        ("J.~Foam {\\bf 7} (2001), no. 2, 5--9", ("J. Foam", 2001, "7", "2", "5-9")),
        ("Lava, Vol. 3, Issue 4, May 2010, pp. 1-8", ("Lava", 2010, "3", "4", "1-8")),
        ("2017, Mist 46(4), 20-31", ("Mist", 2017, "46", "4", "20-31")),
    ],
)
def test_a_journal_reference_is_taken_apart(journal_ref, parts):
    found = of(journal_ref=journal_ref, comment="Submitted to Nature")
    assert (found.venue, found.year, found.volume, found.number, found.pages) == parts
    assert (found.status, found.kind) == (Status.PUBLISHED, VenueKind.JOURNAL)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"doi": "10.5281/zenodo.1"}, Status.PREPRINT),
        ({"doi": "10.48550/arXiv.2401.00001"}, Status.PREPRINT),
        ({"doi": "10.1101/2020.01.01.123456"}, Status.PREPRINT),
        ({"doi": "10.31234/osf.io/abcde"}, Status.PREPRINT),
        ({"doi": "10.36227/techrxiv.1.v1"}, Status.PREPRINT),
        ({"doi": "10.21203/rs.3.rs-1/v1"}, Status.PREPRINT),
        ({"doi": "10.1101/gr.1234"}, Status.PUBLISHED),
        ({"doi": "10.13140/RG.2.2.1 10.1234/foam.7"}, Status.PUBLISHED),
        ({"journal_ref": "Cryptology ePrint Archive, Report 2020/1"}, Status.PREPRINT),
        ({"journal_ref": "SSRN 12345 (2020)"}, Status.PREPRINT),
        ({"journal_ref": "Submitted to J. Foam"}, Status.PREPRINT),
        ({"journal_ref": "To appear in J. Foam"}, Status.ACCEPTED),
        ({"comment": "Accepted in J. Foam, doi:10.1234/foam.7"}, Status.PUBLISHED),
        ({"comment": "Accepted in J. Foam. Data: 10.1234/foam.7"}, Status.ACCEPTED),
    ],
)
def test_only_a_publisher_makes_a_paper_published(fields, status):
    assert of(**fields).status is status


def test_semantic_scholar_completes_the_record_and_is_credited_only_then():
    found = of(AT_ACL, comment="Accepted at ACL 2024")
    assert (found.label, found.pages, found.from_scholar) == ("ACL 2024", "10-20", True)
    assert of(AT_ACL).label == "Annual Meeting of the ACL, 2024"
    assert not of(replace(AT_ACL, venue="", doi=""), comment="ACL 2024").from_scholar


def test_findings_is_not_the_main_conference():
    findings = replace(AT_ACL, doi="10.18653/v1/2024.findings-acl.7")
    assert of(findings).venue == "Annual Meeting of the ACL Findings"


@pytest.mark.parametrize(
    "fields", [{"journal_ref": "J. Foam 7 (2026)"}, {"comment": "Foam Workshop at ICML 2024"}]
)
def test_the_facts_of_two_published_versions_are_not_mixed(fields):
    assert of(AT_ACL, **fields) == of(**fields)


def test_proceedings_without_a_verb_name_the_venue_of_a_doi():
    fields = {"comment": "Proceedings of the Foam Meeting, May 2006", "categories": ("gr-qc",)}
    assert of(**fields).status is Status.PREPRINT
    assert of(doi="10.1234/foam.7", **fields).label == "Foam Meeting"


def test_a_preprint_server_that_an_earlier_release_stored_is_no_venue():
    stored = replace(AT_ACL, venue="IACR Cryptology ePrint Archive", doi="10.2139/ssrn.1")
    assert of(stored) == Publication()


def test_any_text_gives_a_consistent_answer():
    pieces = "accepted|in press|published| at | in |ACL|2024|'17|Workshop|J.|(|)|,|. |;|\n|$|\\|12-|vol|²| "
    draw = random.Random(1)
    for _ in range(500):
        text = "".join(draw.choices(pieces.split("|"), k=draw.randint(1, 25)))
        for found in (of(comment=text), of(journal_ref=text)):
            assert "\n" not in found.label
            assert found.status is not Status.PREPRINT or found == Publication()
