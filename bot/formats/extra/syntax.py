"""From the text of a .bib file to its entries.

bibtexparser cuts the text into entries and fields. It passes over several mistakes, such as a
missing comma, so the values are read here, where a mistake can be reported.
"""

import logging
import re
from collections.abc import Iterator, Mapping

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from bot.errors import UserError
from bot.formats import citing
from bot.formats.works import BibEntry
from bot.rules.text import wrapping
from bot.rules.text.wording import shortened

LONGEST_VALUE = 200_000  # characters; a list of 5,000 authors has half as many

_COMMENT_LINE = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_COMMENT_BLOCK = re.compile(r"^[ \t]*@comment\s*(?=\{)", re.MULTILINE | re.IGNORECASE)
_SPACE = re.compile(r"(?:\s|%.*)*+")  # with any comments
_NAME = re.compile(r"[^\s\"#%'(),={}]+")
_KEY = re.compile(r"[^\s{}]+")
_DELIMITER = re.compile(r'[{}]|(?<!\\)"')
_LOOSE_FIELD = re.compile(r",?\s*[\w-]+\s*=")
_UNOPENED_ENTRY = re.compile(r"^[ \t]*@(?!comment)\w+", re.MULTILINE | re.IGNORECASE)
# BibTeX's styles define the months. al-folio's switches are often typed without braces.
_PREDEFINED = {word: word for word in (*citing.MONTHS, "true", "false")}


class EntryError(UserError):
    """A mistake at a line of the file, counted from 1."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


def entries(text: str, file_name: str) -> Iterator[BibEntry]:
    """Raises EntryError at the first entry that is broken."""
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # It would repeat our errors.
    blocks = parse_string(_without_comments(text), parse_stack=[]).blocks
    strings = dict(_PREDEFINED)
    line_after_entry = 0
    for parsed in blocks:
        line = (parsed.start_line or 0) + 1
        block = _unless_failed(parsed, line)
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings, line)
        elif isinstance(block, model.Entry):
            fields = _fields(block, strings, line)
            yield BibEntry(block.entry_type, block.key, fields, f"{file_name}, line {line}")
            line_after_entry = line + (block.raw or "").count("\n") + 1
        elif isinstance(block, model.ImplicitComment):
            _check_comment(block.comment, line, follows_entry=line <= line_after_entry)


def _without_comments(text: str) -> str:
    """The text with its comments blanked out. bibtexparser would read the entries within them."""
    text = _COMMENT_LINE.sub("", text)
    pieces = []
    at = 0
    while comment := _COMMENT_BLOCK.search(text, at):
        end = _closing(text, comment.end())
        if not end:
            raise EntryError(text.count("\n", 0, comment.end()) + 1, "@comment is never closed.")
        pieces += [text[at : comment.start()], "\n" * text.count("\n", comment.start(), end)]
        at = end
    return "".join(pieces) + text[at:]


def _unless_failed(block: model.Block, line: int) -> model.Block:
    """The block. One that only repeats a key or field is let through, to be judged later."""
    if not isinstance(block, model.ParsingFailedBlock):
        return block
    if block.ignore_error_block:
        return block.ignore_error_block
    start = shortened((block.raw or "").partition("\n")[0], 50)
    raise EntryError(line, f"“{start}” lacks a brace, a quotation mark, a comma or an = sign.")


def _check_comment(text: str, line: int, *, follows_entry: bool) -> None:
    """BibTeX skips the text between entries, but some of it is plainly meant as an entry."""
    if follows_entry and _LOOSE_FIELD.match(text):
        raise EntryError(line, "A field stands after the end of its entry. Remove the extra }.")
    if match := _UNOPENED_ENTRY.search(text):
        line += text.count("\n", 0, match.start())
        raise EntryError(line, f"{match[0].strip()} lacks its opening brace.")


def _fields(block: model.Entry, strings: Mapping[str, str], line: int) -> dict[str, str]:
    if not _KEY.fullmatch(block.key) or not block.entry_type:
        raise EntryError(line, "An entry needs a type and a key of one word: @book{brandt2022, …")
    fields: dict[str, str] = {}
    for field in block.fields:
        line = (field.start_line or 0) + 1
        name = field.key[_after_space(field.key, 0) :].lower()
        if not _NAME.fullmatch(name):
            shown = shortened(wrapping.one_line(field.key), 50)
            raise EntryError(line, f"“{shown}” is not the name of a field.")
        if name == "month" and field.value.isalpha() and field.value.lower() not in strings:
            value = field.value  # Crossref writes month=sept.
        else:
            value = wrapping.one_line(_value(field.value, strings, line))
        if fields.setdefault(name, value) != value:
            raise EntryError(line, f"{block.key} has two different values for {name}.")
    return {name: value for name, value in fields.items() if value}


def _value(text: str, strings: Mapping[str, str], line: int) -> str:
    """The pieces that # joins: texts in braces or quotation marks, numbers and abbreviations."""
    value = ""
    at = 0
    while text:
        piece, at = _piece(text, _after_space(text, at), strings, line)
        value += piece
        if len(value) > LONGEST_VALUE:
            raise EntryError(line, f"A value has over {LONGEST_VALUE:,} characters.")
        at = _after_space(text, at)
        if at == len(text):
            break
        if text[at] != "#":
            rest = shortened(wrapping.one_line(text[at:]), 30)
            raise EntryError(line, f"A comma is missing before “{rest}”.")
        at += 1
    return value


def _piece(text: str, at: int, strings: Mapping[str, str], line: int) -> tuple[str, int]:
    """The piece that starts there, and where it ends."""
    if word := _NAME.match(text, at):
        if not word[0].isdecimal() and word[0].lower() not in strings:
            name = shortened(word[0], 50)
            raise EntryError(line, f"No @string above defines {name}. Put the text in braces.")
        return strings.get(word[0].lower(), word[0]), word.end()
    end = _closing(text, at)
    if not end:
        raise EntryError(line, "The braces or quotation marks of a value do not pair up.")
    return text[at + 1 : end - 1], end


def _closing(text: str, at: int) -> int | None:
    """The place after the partner of the brace or quotation mark at `at`, if it has one."""
    closer = {"{": "}", '"': '"'}.get(text[at : at + 1])
    depth = 0
    for delimiter in _DELIMITER.finditer(text, at + 1):
        if depth == 0 and delimiter[0] == closer:
            return delimiter.end()
        depth += {"{": 1, "}": -1}.get(delimiter[0], 0)
        if depth < 0:
            break
    return None


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
