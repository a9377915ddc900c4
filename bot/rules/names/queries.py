"""Texts for arXiv's author search, `au:"<text>"`.

The search wants one author with all the words, in any order and among others. It folds case and
accents, but splits only at spaces, so Xiaoming, Xiao-Ming and Xiao Ming each need a term. This is
how arXiv sets up its index: https://github.com/arXiv/arxiv-search.
"""

import re
from itertools import product

from bot.rules.names.given_names import mutual_relatives, relatives
from bot.rules.names.letters import fold, squeeze
from bot.rules.names.parsed import Name, NameParse, Words, parse, parses
from bot.rules.names.printed import layout, without_lead_in
from bot.rules.names.syllables import halves, is_east_asian, is_syllable
from bot.rules.names.vocabulary import KOREAN_FAMILIES, LONG_INITIALS

_MOST_TERMS = 8
_MOST_WORDS = 8
_MOST_NICKNAMES = 5
_JOINERS = (" ", "-", "")
_JOINED_PARTICLES = re.compile(
    r"(?:(van|von)(de[nr]?)|(de)(l[ao]s?)|(van|von|della|de|di|mc)(?=[a-z]{4})|(l[ae]))"
    # What follows must begin like a word: Vandermeer and DiMarco, but not Vance or Dickson.
    r"((?:[^aeiou][aeioulr]|s[cmpt])[a-z]+)"
)
# Shinichi, Shin-ichi and Shin'ichi are all common.
_ICHI = re.compile(r"([a-z]{2,})(ichi(?:rou?)?)")
_LEADING_UMLAUT = re.compile(r"(?<![^ ])Ue?")  # as `letters.spell` writes it
_KEPT_IN_COLLABORATIONS = " -/+&_"


def search_terms(name: str) -> list[str]:
    """Terms that between them reach the spellings that are the same as this one. Junk has none."""
    parsed = parse(name)
    core = parsed.core
    if not core:
        return []
    terms = [_as_written(core), " ".join(_texts(core))]
    if parsed.is_collaboration:
        terms += _collaboration_terms(name, core)
    elif parsed.given:
        terms += _person_terms(parsed)
    else:
        terms += _forms(core)
    terms += _leading_umlaut_terms(core)
    if "'" in terms[0]:
        terms[1:1] = [terms[0].replace("'", ""), terms[0].replace("'", "’")]
    return sorted(list(dict.fromkeys(terms))[:_MOST_TERMS])


def reaches(name: str, printed: str) -> bool:
    """Whether the name's terms are sure to find that spelling."""
    words = set(squeeze(_as_written(parse(printed).core)).split())
    return any(words.issuperset(squeeze(term).split()) for term in search_terms(name))


def _texts(words: Words) -> list[str]:
    return [word.spelled.lower() for word in words[:_MOST_WORDS]]


def _as_written(words: Words) -> str:
    text = ""
    for index, (word, spelled) in enumerate(zip(words, _texts(words), strict=False)):
        keeps_hyphen = word.hyphenated and index > 0 and not words[index - 1].is_initial
        text += "-" if keeps_hyphen else " "
        text += spelled
    return text.lstrip()


def _forms(words: Words) -> list[str]:
    """The words spaced, hyphenated and run together."""
    if len(words) > 1 and words[0].is_initial:
        return [f"{words[0].text} {form}" for form in _forms(words[1:])]
    return list(dict.fromkeys(joiner.join(_texts(words)) for joiner in _JOINERS))


def _leading_umlaut_terms(words: Words) -> list[str]:
    """Terms for both Überall and Ueberall, since arXiv does not document how it folds them."""
    spelled = " ".join(word.spelled for word in words[:_MOST_WORDS])
    if not _LEADING_UMLAUT.search(spelled):
        return []
    return [_LEADING_UMLAUT.sub(form, spelled).lower() for form in ("u", "ue")]


def _collaboration_terms(name: str, core: Words) -> list[str]:
    """The name with its punctuation, as in LIGO/Virgo, and a name of two words joined each way."""
    words = without_lead_in(layout(name).words)[:_MOST_WORDS]
    written = " ".join(filter(fold, words))
    terms = ["".join(char if char in _KEPT_IN_COLLABORATIONS else fold(char) for char in written)]
    if len(core) == 3:
        terms += [f"{form} {core[-1].text}" for form in _forms(core[:-1])]
    return terms


def _person_terms(name: Name) -> list[str]:
    """Each form of the given name with each of the family name, the plainest first."""
    core = name.core
    ranked = []
    for cut in _cuts(name):
        for given_rank, given in enumerate(_given_forms(name, cut)):
            for family_rank, family in enumerate(_family_forms(core, cut)):
                ranked.append((given_rank + family_rank, f"{given} {family}"))
    # Le Cun is also LeCun, though both words are Chinese syllables too.
    if len(core) == 3 and core[1].text in ("le", "la"):
        given, particle, family = _texts(core)
        ranked.append((1, f"{given} {particle}{family}"))
    return [term for _, term in sorted(ranked)]


def _given_forms(name: Name, cut: int) -> list[str]:
    given = name.core[:cut]
    others = _ichi_forms(given)
    if not others and cut == 1:
        others = _other_first_names(name)
    return _forms(given) + others


def _family_forms(core: Words, cut: int) -> list[str]:
    forms = _forms(core[cut:])
    if len(forms) == 1 and (joined := _JOINED_PARTICLES.fullmatch(forms[0])):
        forms.append(" ".join(filter(None, joined.groups())))
    if len(core) == 2 and is_east_asian(core[0].text):  # printed with the family name first
        forms += _syllable_forms(core[1].text, core[0].text)
    return forms


def _cuts(name: Name) -> list[int]:
    """Each index at which the family name may begin.

    "Ana Ortega Ruiz" has two. A particle, a hyphen or an East Asian family name leaves only one.
    """
    start = len(name.core_given)
    if start == 1 or len(name.family) > 1:
        return [start]
    if is_east_asian(name.family[-1].text) or name.core[start - 1].hyphenated:
        return [start]
    if start == 2:
        return [1, 2]
    return [start - 1]


def _ichi_forms(given: Words) -> list[str]:
    match = _ICHI.fullmatch("".join(word.text for word in given))
    if not match:
        return []
    return [joiner.join(match.groups()) for joiner in ("", "-", "'", "’")]


def _other_first_names(name: Name) -> list[str]:
    first = name.given[0]
    family = name.family[-1].text
    if first.is_initial:
        letters = [word.text for word in name.given if word.is_initial][:3]
        # arXiv puts a space after every dot, so only initials without dots are stored as one word.
        forms = ["".join(letters)]
        if len(letters) == 2 and is_east_asian(family):
            forms.append("-".join(letters))
        return forms
    forms = _syllable_forms(first.text, family)
    if family in KOREAN_FAMILIES and first.text.endswith("a") and is_syllable(first.text[:-1]):
        forms.append(f"{first.text[:-1]}-a")  # Ji-A, Min-A
    if is_east_asian(family):
        return forms
    # Nina Feld is not Ni-Na, nor Sean Feld Se-An, but Meilin Feld may be Mei-Lin.
    if relatives(first.text):
        return []
    return [form for form in forms if not re.search("[ -][aeo]", form)]


def _syllable_forms(given: str, family: str) -> list[str]:
    return [joiner.join(syllables) for syllables in halves(given, family)[:2] for joiner in " -"]


def possible_terms(name: str) -> list[str]:
    """Broad terms for the possible spellings that `search_terms` misses."""
    parsed = parse(name)
    name_parses = parses(parsed)
    if not name_parses:
        return []
    first = name_parses[0].given[0]
    family = _as_written(parsed.core_family)
    families = [family, *_other_families(name_parses)]
    if first.is_initial:
        terms = families  # the given name may be anything
    else:
        givens = (first.text[0], first.spelled.lower())
        terms = [f"{given} {form}" for given, form in product(givens, families)]
        short_forms = [*_long_initials(first.text), *_likeliest_relatives(first.text)]
        terms += [f"{short} {family}" for short in short_forms]
    reached = search_terms(name)
    further = [term for term in dict.fromkeys(terms) if term not in reached]
    return sorted(further[:_MOST_TERMS])


def _long_initials(given: str) -> list[str]:
    """Th for Thomas and Yu for Yuri. To arXiv's search, those are other words than T and Y."""
    return sorted(initial for initial in LONG_INITIALS if given.startswith(initial))


def _other_families(name_parses: list[NameParse]) -> list[str]:
    """Ruiz, Ortega and Ortega-Ruiz, for Ana Ortega Ruiz."""
    last = name_parses[0].family.spelled.lower()
    earlier = [parsed.family.spelled.lower() for parsed in name_parses if parsed.shortened]
    return [last, *earlier, *(f"{family}-{last}" for family in earlier)]


def _likeliest_relatives(given: str) -> list[str]:
    """The nicknames most likely to be in use.

    The table has no frequencies, but those in use are mostly listed both ways, are plain cuts, or
    have many relatives.
    """
    mutual = mutual_relatives(given)

    def rank(form: str) -> tuple[bool, bool, int, str]:
        is_cut = given.startswith(form) or form.startswith(given)
        return form not in mutual, not is_cut, -len(relatives(form)), form

    return sorted(relatives(given), key=rank)[:_MOST_NICKNAMES]
