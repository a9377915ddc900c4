"""Where groups and formulas begin and end, in text that need not be valid TeX."""

import re

_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_DISPLAYS = r"(?:equation|eqnarray|align|gather|multline|displaymath|math)\*?"
MATH_OPENER = rf"\$\$?|\\[(\[]|\\begin\{{{_DISPLAYS}\}}"
_LANDMARK = re.compile(rf"{MATH_OPENER}|\\end\{{{_DISPLAYS}\}}|\\.|\{{", re.DOTALL)
_OPENER = re.compile(MATH_OPENER)
_CLOSERS = {r"\(": r"\)", r"\[": r"\]"}
_TEX_SIGN = re.compile(r"[\\^_{=<>]")
_PROSE = re.compile(r"\s[a-z]{2,}[,.;]?\s")


def pair_braces(text: str) -> dict[int, int]:
    """The position of each opening brace that has a partner, with the partner's."""
    pairs, opened = {}, []
    for match in _BRACE.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            pairs[opened.pop()] = match.start()
    return pairs


def formula_end(text: str, opener: str, start: int, end: int, braces: dict[int, int]) -> tuple[int, int] | None:
    """The extent of the delimiter that closes a formula whose body begins at `start`; None if it is no formula."""
    closer = _CLOSERS.get(opener) or opener.replace("begin", "end")
    at = start
    while match := _LANDMARK.search(text, at, end):
        if match[0].startswith(closer):
            if opener == "$" and _is_literal_dollar(text, start, match.start()):
                return None
            return match.start(), match.start() + len(closer)
        if _OPENER.fullmatch(match[0]):
            return None  # Formulas do not nest; giving up here also keeps a run of openers linear.
        at = braces.get(match.start(), match.end() - 1) + 1
    return None


def _is_literal_dollar(text: str, start: int, stop: int) -> bool:
    """Whether the dollar sign before text[start:stop] belongs to a price ("$5 to $10") or a name ("$HOME")."""
    body, after = text[start:stop], text[stop + 1 : stop + 2]
    leads_amount = body[:1].isdigit()
    if _TEX_SIGN.search(body):
        return leads_amount and after.isdigit() and body.endswith(" ") and bool(_PROSE.search(body))
    if leads_amount:
        return after.isdigit() or (bool(_PROSE.search(body)) and (body[-1] in " (" or "," in body or ". " in body))
    if text[max(start - 2, 0) : start - 1].isdigit() and body[-1:].isdigit():
        return body[0] in " ,.)/" and not after.isalnum()
    return body[:1].isalpha() and body.endswith(" ") and after.isalnum() and len(body) > 3
