"""From the bytes of a text file to its text, whatever the encoding."""

import codecs
import re
from contextlib import suppress

from bot.errors import UserError

SAVE_AS = "Save the list as text, CSV or xlsx"

_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\x1f\x8b": "a compressed archive",
}
_OTHER_SYNTAXES = {
    r"(?i)\s*<(?:\?xml|!doctype|html|table|meta|ul)\b": "HTML or XML",
    r'\s*(?:\[\s*["{]|\{\s*")': "JSON",
    r"(?m)^@[A-Za-z]+\{": "BibTeX",
    r"(?m)^TY  - ": "RIS",
    r"\s*BEGIN:VCARD": "a vCard file",
}
# The mark of UTF-32 LE starts with that of UTF-16 LE.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" write, the likeliest first.
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1254")
# The accented letters of one name come from one language. A wrong encoding mixes them: "Jiøí" for "Jiří".
_ALPHABETS = (
    *("àâæçéèêëîïôœùûüÿ", "áàâãçéêíïñóòôõúü", "àèéìòù", "äåéöüß", "åæéø"),
    *("áéíóöőúüű", "áčďéěíľňóřšťúůýž", "ąćęłńóśźż", "čćđšž", "ăâîşţ", "âçğıîöşûü"),
)
_SAMPLE_BYTES = 1 << 15
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_OTHER_SCRIPT = re.compile(rb"[\xa1-\xff]{5}")
_MISREAD_UTF8 = re.compile("[Â-Å][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|â€.")


def decode(content: bytes) -> str:
    """The text, with LF for every line end."""
    for magic, kind in _OTHER_KINDS.items():
        if content.startswith(magic):
            raise UserError(f"it is {kind}. {SAVE_AS}")
    text = _wide(content) or _narrow(content)
    text = re.sub("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text).replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text or len(_CONTROL.findall(text[:_SAMPLE_BYTES])) > 1 + min(len(text), _SAMPLE_BYTES) // 50:
        raise UserError(f"it is not a text file. {SAVE_AS}")
    for pattern, kind in _OTHER_SYNTAXES.items():
        if re.match(pattern, text) or (pattern.startswith("(?m)") and re.search(pattern, text)):
            raise UserError(f"it is {kind}. {SAVE_AS}")
    return text


def mend(text: str) -> str:
    """Undoes "JosÃ©", which a spreadsheet makes of UTF-8 that it opens without a byte-order mark."""
    return text if text.isascii() else _MISREAD_UTF8.sub(_reread, text)


def _reread(match: re.Match[str]) -> str:
    with suppress(UnicodeError):
        return b"".join(c.encode("latin-1" if c <= "\xff" else "cp1252") for c in match[0]).decode()
    return match[0]


def _wide(content: bytes) -> str:
    """The text if it is UTF-16 or UTF-32, else nothing."""
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            try:
                return content.decode(encoding)
            except UnicodeError:
                raise UserError(f"its {encoding.upper()} text is damaged or cut off. Save it again") from None
    if content.count(0) * 4 > len(content):
        for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
            with suppress(UnicodeError):
                text = content.decode(encoding)
                if len(text.encode("ascii", "ignore")) * 2 > len(text):
                    return text
    return ""


def _narrow(content: bytes) -> str:
    with suppress(UnicodeError):
        return content.decode()
    # A file that two programs wrote to can hold UTF-8 on some lines only.
    lines = content.splitlines(keepends=True)
    legacy = {line for line in set(lines) if not _is_utf8(line)}
    sample = b"".join(sorted(legacy))[:_SAMPLE_BYTES]
    if _OTHER_SCRIPT.search(sample) and b"\0" not in content:
        raise UserError("it is not text, or its encoding is unknown. Save the list as UTF-8")
    encoding = min(_LEGACY_ENCODINGS, key=lambda encoding: _oddities(sample.decode(encoding, "replace")))
    return "".join([line.decode(encoding, "replace") if line in legacy else line.decode() for line in lines])


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _oddities(text: str) -> int:
    """How many characters stand where a wrong encoding would put them, as in "JosŽ Mu–oz"."""
    text = f" {text} "
    misplaced = sum(_is_odd(*text[match.start() - 1 : match.end() + 1]) for match in _NON_ASCII.finditer(text))
    return 2 * misplaced + sum(not _fits_an_alphabet(word) for word in re.findall(r"\w+", text.lower()))


def _fits_an_alphabet(word: str) -> bool:
    letters = set(_NON_ASCII.findall(word))
    # Czech names end in ý. Anywhere else it is likelier a misread Turkish ı.
    return "ý" not in word[:-1] and any(letters.issubset(alphabet) for alphabet in _ALPHABETS)


def _is_odd(before: str, character: str, after: str) -> bool:
    if character.isupper():
        return before.islower() or not (before.isalpha() or after.isalpha() or after == ".")
    if character.islower() and character not in "ªºµƒ":
        return not before.isalpha() or after.isupper()
    if character in "’\xa0":
        return False
    if character in "‘“”•–—·":
        return before.isalpha() and after.islower()
    return before.isalpha() or after.isalpha()
