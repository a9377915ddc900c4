"""Romanised East Asian names, in which one letter or one syllable more makes another person."""

import re

from bot.caches import cached_until_idle
from bot.rules.names.vocabulary import KOREAN_FAMILIES, OTHER_EAST_ASIAN_FAMILIES

_LONGEST_TWO_SYLLABLES = 12
_PINYIN = re.compile(
    r"[bpm](?:a[ino]?|ang|e[in]|eng|i[en]?|ia[no]|ing|ou?|u)|f(?:an?|ang|e[in]|eng|ou?|u)"
    r"|[dtnl](?:a[ino]?|ang|ei?|eng|i[eu]?|ia[no]|ing|ong|ou|u[ino]?|uan)|[nl](?:in|iang|v|ue)"
    r"|(?:[gkhrzcs]|[zcs]h)(?:a[ino]?|ang|e[in]?|eng|ong|ou|u[ino]?|uan)"
    r"|(?:[gkh]|[zcs]h)(?:uai?|uang)"
    r"|(?:[rzcs]|[zcs]h)i|[jqx](?:i[aenu]?|ia[no]|iang|ing|iong|u[en]?|uan)"
    r"|y(?:a[no]?|ang|e|in?|ing|ong|ou|u[en]?|uan)|w(?:a[in]?|ang|e[in]|eng|o|u)"
    r"|a[ino]|ang|e[nr]|ou"
)
_KOREAN = re.compile(
    r"(?:ch|sh|[bdghjkmnprst])?"  # the initial consonant
    r"(?:y?(?:eo|oo|ou|ae|[aeou])|w(?:ae?|oo?|eo|[ei])|eui?|ee|ui|i)"  # the vowel
    r"(?:ng|[klmnp])?"  # the final consonant
)


def is_syllable(word: str) -> bool:
    return bool(_PINYIN.fullmatch(word) or _KOREAN.fullmatch(word))


@cached_until_idle(maxsize=2048)
def is_east_asian(family: str) -> bool:
    """Whether a folded family name reads as Chinese, Korean or Vietnamese."""
    if family in KOREAN_FAMILIES or family in OTHER_EAST_ASIAN_FAMILIES:
        return True
    return bool(_PINYIN.fullmatch(family))


def halves(given: str, family: str) -> list[tuple[str, str]]:
    """The ways to read a given name as two syllables, the likeliest first: Xi-Nan, then Xin-An."""
    if len(given) > _LONGEST_TWO_SYLLABLES or _PINYIN.fullmatch(given):
        return []
    divisions = _divisions(given, _PINYIN)
    if not divisions and family in KOREAN_FAMILIES and not _KOREAN.fullmatch(given):
        divisions = _divisions(given, _KOREAN)
    # A second syllable seldom starts with a vowel.
    return sorted(divisions, key=lambda cut: cut[1][0] in "aeiou")


def _divisions(given: str, syllable: re.Pattern[str]) -> list[tuple[str, str]]:
    return [
        (given[:cut], given[cut:])
        for cut in range(2, len(given) - 1)
        if syllable.fullmatch(given, 0, cut) and syllable.fullmatch(given, cut)
    ]
