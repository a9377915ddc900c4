"""Telling a publisher's DOI from one that a repository or preprint server gives to any upload."""

import re

_DOI = re.compile(r"\b10\.\d{4,9}/[!-~]+")
_REPOSITORIES = (
    "10.48550/",  # arXiv
    "10.5281/",  # Zenodo
    "10.6084/",  # figshare
    "10.13140/",  # ResearchGate
    "10.2139/",  # SSRN
    "10.21203/",  # Research Square
    "10.20944/",  # Preprints.org
    "10.22541/",  # Authorea
    "10.36227/",  # TechRxiv
    "10.26434/",  # ChemRxiv
    "10.64898/",  # bioRxiv and medRxiv
    "10.17605/",  # OSF
    "10.31219/",  # OSF Preprints
    "10.31222/",  # MetaArXiv
    "10.31223/",  # EarthArXiv
    "10.31224/",  # engrXiv
    "10.31234/",  # PsyArXiv
    "10.31235/",  # SocArXiv
    "10.31730/",  # AfricArXiv
    "10.32942/",  # EcoEvoRxiv
    "10.35542/",  # EdArXiv
    "10.31124/",  # Advance
    "10.51094/",  # Jxiv
    "10.23668/",  # PsychArchives
    "10.5683/",  # Borealis Dataverse
    "10.7910/",  # Harvard Dataverse
    "10.5061/",  # Dryad
    "10.17632/",  # Mendeley Data
    "10.7287/peerj.preprints",
)
# bioRxiv's older DOIs share their prefix with journals, whose suffixes start with a letter.
_OLD_BIORXIV = re.compile(r"10\.1101/\d")


def publishers(text: str) -> str:
    """The first DOI in the text that a publisher gave, or "" if there is none."""
    for doi in _DOI.findall(text):
        if not doi.lower().startswith(_REPOSITORIES) and not _OLD_BIORXIV.match(doi):
            return _without_punctuation(doi)
    return ""


def _without_punctuation(doi: str) -> str:
    """The DOI without the sentence's punctuation. A DOI may have brackets of its own."""
    doi = doi.rstrip(".,;]}")
    if doi.count(")") > doi.count("("):
        return doi.removesuffix(")").rstrip(".")
    return doi
