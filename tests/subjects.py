"""Invented papers on a few subjects, for picks. Those of one subject share most of their words."""

from itertools import cycle, islice

WORDS = {
    "kagome": (
        "cond-mat.supr-con",
        "kagome metals, charge density wave, chiral superconductivity, van Hove singularity, "
        "muon spin rotation, flat bands, nematic order",
    ),
    "parsing": (
        "cs.CL",
        "dependency parsing, multilingual treebanks, morphological tagging, projective trees, "
        "biaffine attention, agglutinative languages, constituency grammars",
    ),
    "pulsars": (
        "astro-ph.HE",
        "millisecond pulsars, timing residuals, dispersion measure, magnetar flares, "
        "radio telescopes, neutron star glitches, binary companions",
    ),
}


def on(subject, number=0):
    """The fields of a paper on the subject. Each number up to 6 gives another title."""
    category, phrases = WORDS[subject]
    first, second, *others = islice(cycle(phrases.split(", ")), number, number + 6)
    return {
        "title": f"{first.capitalize()} and {second}",
        "abstract": f"We relate {first} to {second}, given {', '.join(others)}.",
        "categories": [category],
    }
