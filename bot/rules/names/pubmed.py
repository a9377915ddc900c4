"""PubMed's style, "Brandt AJ", in which initials follow the family name without a comma.

People also sign "Hongyu LI" and "Prathosh AP", so the shape alone does not settle it.
"""

import re
from typing import NamedTuple

from bot.rules.names.printed import is_letter
from bot.rules.names.syllables import is_east_asian
from bot.rules.names.vocabulary import PARTICLES

_AUTHOR = re.compile(
    r"(?P<family>.+?) (?P<initials>(?:[^\W\d_a-z](?:\. ?)?-?){1,4})"
    r"(?: (?P<suffix>Jr|Sr|2nd|3rd|4th|II|III|IV)\.?)?"
)
_SUFFIXES = {"2nd": "II", "3rd": "III", "4th": "IV"}


class PubMedName(NamedTuple):
    family: str
    initials: str
    suffix: str

    @property
    def is_likely(self) -> bool:
        """False if the capitals may be a family name (Hongyu LI) or a degree (Ada Brandt MD)."""
        words = [word for word in self.family.split() if word.lower() not in PARTICLES]
        is_syllable = len(self.initials) > 1 and is_east_asian(self.initials.lower())
        if len(words) > 1 or is_syllable:
            return False
        return len(self.initials) <= 2 or not re.search("[AEIOUY]", self.initials[1:])

    @property
    def given_name_first(self) -> str:
        initials = re.sub(r"(\w)\.? ?", r"\1. ", self.initials).replace(" -", "-").strip()
        suffix = _SUFFIXES.get(self.suffix, self.suffix)
        return f"{initials} {self.family} {suffix}".strip()


def parse(text: str) -> PubMedName | None:
    """The parts of a name that has this shape, or None."""
    match = _AUTHOR.fullmatch(text)
    if not match or text.isupper():
        return None
    name = PubMedName(match["family"], match["initials"], match["suffix"] or "")
    if not name.initials.isupper() or name.initials in ("II", "III"):
        return None
    if any(map(is_letter, name.family.replace(".", ". ").split())):
        return None
    return name


def initials_first(text: str) -> str | None:
    """The name "A. J. Brandt" for "Brandt AJ", or None for a name of another shape."""
    name = parse(text)
    return name.given_name_first if name and name.is_likely else None
