"""Texts for arXiv's author search, `au:"<text>"`.

The search wants one author with all the words, in any order and among others. It folds case and accents, but splits
only at spaces, so Xiaoming, Xiao-Ming and Xiao Ming each need a term.
"""

import re
from itertools import product

from bot.rules.names.given_names import mutual_relatives, relatives
from bot.rules.names.letters import fold, squeeze
from bot.rules.names.parsed import Name, Reading, Words, parse, readings
from bot.rules.names.printed import layout, without_lead_in
from bot.rules.names.syllables import halves, is_east_asian, is_syllable
from bot.rules.names.vocabulary import KOREAN_FAMILIES

_MOST_TERMS = 8
_MOST_WORDS = 8
_MOST_NICKNAMES = 5
_JOINERS = (" ", "-", "")
# What follows the particles must begin like a word: Vandermeer and DiMarco, but not Vance or Dickson.
_JOINED_PARTICLES = re.compile(
    r"(?:(van|von)(de[nr]?)|(de)(l[ao]s?)|(van|von|della|de|di|mc)(?=[a-z]{4})|(l[ae]))((?:[^aeiou][aeioulr]|s[cmpt])[a-z]+)"
)
_ICHI = re.compile(r"([a-z]{2,})(ichi(?:rou?)?)")  # Shinichi, Shin-ichi and Shin'ichi are all common
_LEADING_UMLAUT = re.compile(r"(?<![^ ])Ue?")  # as `letters.spell` writes it
_GROUP_PUNCTUATION = "-/+&_"


def search_terms(name: str) -> list[str]:
    """Terms that between them reach the spellings that are the same as this one. Junk has none."""
    parsed = parse(name)
    core = parsed.core
    if not core:
        return []
    terms = [_as_written(core), " ".join(_texts(core))]
    if parsed.is_group:
        terms += _group_terms(name, core)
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
        text += "-" if word.hyphenated and index and not words[index - 1].is_initial else " "
        text += spelled
    return text.lstrip()


def _forms(words: Words) -> list[str]:
    """The words spaced, hyphenated and run together."""
    if len(words) > 1 and words[0].is_initial:
        return [f"{words[0].text} {form}" for form in _forms(words[1:])]
    return list(dict.fromkeys(joiner.join(_texts(words)) for joiner in _JOINERS))


def _leading_umlaut_terms(words: Words) -> list[str]:
    """Überall and Ueberall both: arXiv does not document its folding, and this is its least certain case."""
    spelled = " ".join(word.spelled for word in words[:_MOST_WORDS])
    if not _LEADING_UMLAUT.search(spelled):
        return []
    return [_LEADING_UMLAUT.sub(form, spelled).lower() for form in ("u", "ue")]


def _group_terms(name: str, core: Words) -> list[str]:
    written = " ".join(word for word in without_lead_in(layout(name).words)[:_MOST_WORDS] if fold(word))
    terms = ["".join(char if char in f" {_GROUP_PUNCTUATION}" else fold(char) for char in written)]  # LIGO/Virgo
    return terms + [f"{form} {core[-1].text}" for form in _forms(core[:-1]) if len(core) == 3]


def _person_terms(name: Name) -> list[str]:
    core = name.core
    ranked = []
    for cut in _cuts(name):
        givens = _forms(core[:cut]) + (_ichi_forms(core[:cut]) or (_other_first_names(name) if cut == 1 else []))
        families = _forms(core[cut:])
        if len(families) == 1 and (joined := _JOINED_PARTICLES.fullmatch(families[0])):
            families.append(" ".join(filter(None, joined.groups())))
        if len(core) == 2 and is_east_asian(core[0].text):  # printed with the family name first
            families += _syllable_forms(core[1].text, core[0].text)
        # The plainer forms come first, since the list is cut short.
        ranked += [(i + j, f"{a} {b}") for (i, a), (j, b) in product(enumerate(givens), enumerate(families))]
    if len(core) == 3 and core[1].text in ("le", "la"):  # Le Cun, though both are Chinese syllables too
        ranked.append((1, "{} {}{}".format(*_texts(core))))
    return [term for _, term in sorted(ranked)]


def _cuts(name: Name) -> list[int]:
    """Where the family name may begin. Only a particle, a hyphen or an East Asian name settles it."""
    start = len(name.core_given)
    if start == 1 or len(name.family) > 1 or is_east_asian(name.family[-1].text) or name.core[start - 1].hyphenated:
        return [start]
    return [start - 1, start] if start == 2 else [start - 1]


def _ichi_forms(given: Words) -> list[str]:
    match = _ICHI.fullmatch("".join(word.text for word in given))
    return [joiner.join(match.groups()) for joiner in ("", "-", "'", "’")] if match else []


def _other_first_names(name: Name) -> list[str]:
    first, family = name.given[0], name.family[-1].text
    if first.is_initial:
        letters = [word.text for word in name.given if word.is_initial][:3]
        # arXiv puts a space after every dot, so only initials without dots are stored as one word.
        hyphenated = ["-".join(letters)] if len(letters) == 2 and is_east_asian(family) else []
        return ["".join(letters), *hyphenated]
    forms = _syllable_forms(first.text, family)
    if family in KOREAN_FAMILIES and first.text.endswith("a") and is_syllable(first.text[:-1]):
        forms.append(f"{first.text[:-1]}-a")  # Ji-A, Min-A
    if is_east_asian(family):
        return forms
    # Nina Feld is not Ni-Na, nor Sean Feld Se-An, but Meilin Feld may be Mei-Lin.
    return [] if relatives(first.text) else [form for form in forms if not re.search("[ -][aeo]", form)]


def _syllable_forms(given: str, family: str) -> list[str]:
    return [joiner.join(syllables) for syllables in halves(given, family)[:2] for joiner in " -"]


def possible_terms(name: str) -> list[str]:
    """Terms for the possible spellings that `search_terms` misses. They are broad: narrow them by co-authors."""
    parsed = parse(name)
    found = readings(parsed)
    if not found:
        return []
    first, family = found[0].given[0], _as_written(parsed.core_family)
    families = [family, *_other_families(found)]
    if first.is_initial:
        terms = families  # the given name may be anything
    else:
        terms = [f"{given} {form}" for given in (first.text[0], first.spelled.lower()) for form in families]
        terms += [f"{nickname} {family}" for nickname in _likeliest_relatives(first.text)]
    reached = search_terms(name)
    return sorted([term for term in dict.fromkeys(terms) if term not in reached][:_MOST_TERMS])


def _other_families(found: list[Reading]) -> list[str]:
    last = found[0].family.spelled.lower()
    earlier = [reading.family.spelled.lower() for reading in found if reading.shortened]
    return [last, *earlier, *(f"{family}-{last}" for family in earlier)]


def _likeliest_relatives(given: str) -> list[str]:
    """The table has no frequencies, but the forms in use are mostly listed both ways, plain cuts, or well connected."""
    mutual = mutual_relatives(given)

    def rank(form: str) -> tuple[bool, bool, int, str]:
        is_cut = given.startswith(form) or form.startswith(given)
        return form not in mutual, not is_cut, -len(relatives(form)), form

    return sorted(relatives(given), key=rank)[:_MOST_NICKNAMES]
