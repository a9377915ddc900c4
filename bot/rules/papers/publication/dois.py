"""Telling a publisher's DOI from one that a repository or preprint server gives to any upload."""

import re

_DOI = re.compile(r"\b10\.\d{4,9}/[!-~]+")
_REPOSITORY = re.compile(
    r"""rxiv | jxiv | zenodo | figshare | ssrn | osf\.io | preprints | dryad  # named in the DOI
    | ^10\.( 13140 | 21203 | 22541          # ResearchGate, Research Square, Authorea
           | 31124 | 23668                  # Advance, PsychArchives
           | 64898 | 31223 | 31224 | 32942  # bioRxiv, EarthArXiv, engrXiv, EcoEvoRxiv
           | 7910 | 5683 | 17632 )/         # two Dataverses, Mendeley Data
    | ^10\.1101/\d                          # older bioRxiv, whose prefix journals share
    """,
    re.IGNORECASE | re.VERBOSE,
)


def publishers(text: str) -> str:
    """The first DOI in the text that a publisher gave, or "" if there is none."""
    for doi in _DOI.findall(text):
        if not _REPOSITORY.search(doi):
            return _without_punctuation(doi)
    return ""


def _without_punctuation(doi: str) -> str:
    """The DOI without the sentence's punctuation. A DOI may have brackets of its own."""
    doi = doi.rstrip(".,;]}")
    if doi.count(")") > doi.count("("):
        return doi.removesuffix(")").rstrip(".")
    return doi
