"""Where groups and formulas begin and end, in text that need not be valid TeX."""

import re
import sys

_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_DISPLAYS = r"(?:equation|eqnarray|align|alignat|flalign|gather|multline|displaymath|math)\*?"
MATH_OPENER = rf"\$\$?|\\[(\[]|\\begin\{{{_DISPLAYS}\}}"
# TeX raises only the k of 2^kappa, but its author meant the word. In x^ny, the y is a factor.
SCRIPT_WORD = re.compile(r"(?=[a-z]*[aeiou])[a-z]{3,}(?![a-zA-Z^_])")
_LANDMARK = re.compile(rf"{MATH_OPENER}|\\end\{{{_DISPLAYS}\}}|\\.|\{{", re.DOTALL)
_OPENER = re.compile(MATH_OPENER)
_ALIGNED = re.compile(r"(?:eqnarray|(?:fl)?align(?:at|ed)?|gather(?:ed)?|multline|split)\*?")
_ENVIRONMENT = re.compile(r"\\begin\{(?!equation|displaymath)([^{}]*)\}")
_CLOSERS = {r"\(": r"\)", r"\[": r"\]"}
_TEX_SIGN = re.compile(r"[\\^_{=<>]")
_CODE_POINT = re.compile(r"x(?P<hexadecimal>[0-9a-fA-F]{1,6})|(?P<decimal>[0-9]{1,7})")
_PROSE = re.compile(r"\s[a-z]{2,}[,.;]?\s")


def pair_braces(text: str) -> dict[int, int]:
    """Map each opening brace's position to its closing brace's. Unpaired braces are left out."""
    pairs = {}
    opened = []
    for match in _BRACE.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            pairs[opened.pop()] = match.start()
    return pairs


def has_rows(formula: str) -> bool:
    """Whether its & and \\\\ only lay out equations. In a matrix they have a meaning."""
    environments = _ENVIRONMENT.findall(formula)
    return bool(environments) and all(map(_ALIGNED.fullmatch, environments))


def code_point(code: str) -> str | None:
    """The printable character that MathJax's \\unicode{x2013} or \\unicode{8211} means, if any."""
    match = _CODE_POINT.fullmatch(code)
    if not match:
        return None
    number = int(match["decimal"]) if match["decimal"] else int(match["hexadecimal"], 16)
    if number > sys.maxunicode:
        return None
    character = chr(number)
    if character.isspace():
        return " "
    return character if character.isprintable() else None


def formula_end(
    text: str,
    opener: str,
    start: int,
    end: int,
    braces: dict[int, int],
) -> tuple[int, int] | None:
    """Where the closing delimiter starts and ends, for a formula whose body begins at `start`.

    None means that the opener begins no formula.
    """
    closer = _CLOSERS.get(opener) or opener.replace("begin", "end")
    at = start
    while match := _LANDMARK.search(text, at, end):
        if match[0].startswith(closer):
            if opener == "$" and _is_literal_dollar(text, start, match.start()):
                return None
            return match.start(), match.start() + len(closer)
        if _OPENER.fullmatch(match[0]):
            # Formulas do not nest. Stopping here also keeps a long run of openers from being slow.
            return None
        at = braces.get(match.start(), match.end() - 1) + 1
    return None


def _is_literal_dollar(text: str, start: int, stop: int) -> bool:
    """Whether the dollar sign before text[start:stop] belongs to a price or a name."""
    body = text[start:stop]
    after = text[stop + 1 : stop + 2]
    if body[:1].isdigit():
        return _is_price(body, after)
    if _TEX_SIGN.search(body):
        return False
    follows_amount = text[max(start - 2, 0) : start - 1].isdigit()
    if follows_amount and body[-1:].isdigit():  # 5$ or 10$
        return body[0] in " ,.)/" and not after.isalnum()
    # $HOME and $PATH
    return body[:1].isalpha() and body.endswith(" ") and after.isalnum() and len(body) > 3


def _is_price(body: str, after: str) -> bool:
    """Whether text between two dollar signs, which begins with a digit, is like "$5 to $10"."""
    is_prose = bool(_PROSE.search(body))
    if _TEX_SIGN.search(body):
        return after.isdigit() and body.endswith(" ") and is_prose
    if after.isdigit():
        return True
    return is_prose and (body[-1] in " (" or "," in body or ". " in body)
