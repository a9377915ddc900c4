"""A noun's singular and plural.

If the spelling allows several forms, all are given: "caches" could be the plural of "cache" or of
"cach". A form that is no real word does no harm, since it matches nothing. A stemmer would go too
far, and take "universe" for "university".
"""

import re

_SHORTEST_SINGULAR = 3

# These are singular, though they end in s.
_SINGULARS = frozenset({"alias", "atlas", "bias", "canvas", "gas", "iris", "lens"})
# These have only one form: "news" is not the plural of "new".
_UNCHANGING = frozenset(
    {
        *("news", "series", "species", "means", "chaos", "cosmos", "aids", "sars", "mars"),
        *("bayes", "stokes", "higgs", "gibbs", "ads", "has", "was", "its", "does", "goods"),
        *("physics", "astrophysics", "mathematics", "mechanics", "optics", "acoustics"),
        *("dynamics", "thermodynamics", "hydrodynamics", "kinematics", "kinetics", "genetics"),
        *("economics", "econometrics", "electronics", "photonics", "robotics", "graphics"),
        *("linguistics", "semantics", "logistics", "analytics", "politics", "genomics"),
    }
)
# These look like Latin singulars and plurals, but "india" is not the plural of "indium".
_NOT_LATIN = frozenset({"mini", "minus", "india", "indium", "ceria", "cerium", "yttria", "yttrium"})
_IRREGULAR = {
    "ansatz": "ansatze",
    "axis": "axes",
    "child": "children",
    "corpus": "corpora",
    "ephemeris": "ephemerides",
    "foot": "feet",
    "genus": "genera",
    "half": "halves",
    "leaf": "leaves",
    "life": "lives",
    "mouse": "mice",
    "shelf": "shelves",
    "sheaf": "sheaves",
    "taxon": "taxa",
    "tooth": "teeth",
    "woman": "women",
}
_IRREGULAR_SINGULARS = {plural: singular for singular, plural in _IRREGULAR.items()}

# Each rule has a pattern that must come before the ending, the singular ending and the plural one.
_ENGLISH = (
    (r"(?<![sx])(?<!sh)(?<![^aeiou]y)", "", "s"),
    (r"(?:ss|us|x|[cs]h|tz|..o)", "", "es"),
    (r"[^aeiou]", "y", "ies"),
)
_CLASSICAL = (
    (r"...", "a", "ae"),  # supernova
    (r"...", "us", "i"),  # nucleus
    (r"(?:.ctr|.[ie]m|.nt|.[dr]i|dat|rat|[nc]u|cul|cili|ell|phyl)", "um", "a"),  # spectrum
    (r"(?:criteri|phenomen|hedr|automat|gangli|chondri|periheli|apheli)", "on", "a"),
    (r"(?:sche|lem|stig|sto)", "ma", "mata"),
    (r"..", "sis", "ses"),  # analysis
    (r"(?:tr|nd|hel|rad)", "ix", "ices"),  # matrix
    (r"(?:rt|nd|mpl|cod|^ap)", "ex", "ices"),  # vertex
    (r".", "eau", "eaux"),  # tableau
)


def forms(word: str) -> set[str]:
    """The word, which must be in lower case, with its possible singulars and plurals."""
    if word in _UNCHANGING:
        return {word}
    singulars = _singulars(word)
    others = set(singulars)
    for singular in singulars:
        others |= _plurals(singular)
    # A word that looks plural, as "radius" does, may yet be singular.
    if word.endswith(("a", "i", "us", "is")):
        others |= _plurals(word)
    return {word} | (others - _UNCHANGING)


def _singulars(word: str) -> set[str]:
    """What the word is the plural of, or else the word itself."""
    if word in _SINGULARS:
        return {word}
    if word.removesuffix("es") in _SINGULARS:
        return {word.removesuffix("es")}
    if word in _IRREGULAR_SINGULARS:
        return {_IRREGULAR_SINGULARS[word]}
    singulars = set()
    for before, singular, plural in _endings(word):
        stem = word.removesuffix(plural)
        if stem != word and re.search(f"{before}$", stem):
            singulars.add(stem + singular)
    return {singular for singular in singulars if len(singular) >= _SHORTEST_SINGULAR} or {word}


def _plurals(word: str) -> set[str]:
    if word in _SINGULARS:
        return {f"{word}es"}
    plurals = set()
    if word in _IRREGULAR:
        plurals.add(_IRREGULAR[word])
    for before, singular, plural in _endings(word):
        stem = word.removesuffix(singular)
        if word.endswith(singular) and re.search(f"{before}$", stem):
            plurals.add(stem + plural)
    return plurals


def _endings(word: str) -> tuple[tuple[str, str, str], ...]:
    if word in _NOT_LATIN:
        return _ENGLISH
    return _ENGLISH + _CLASSICAL
