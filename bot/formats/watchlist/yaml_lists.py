"""Reads the names in a YAML file, as lab sites and other bots keep them."""

import re

import yaml

from bot.errors import UserError
from bot.formats.watchlist.headers import Heading, heading_of, heads_other_things, is_heading
from bot.formats.watchlist.model import (
    SAVE_AS,
    Entry,
    Finding,
    Row,
    check_count,
    check_separators,
    holds_name,
    problem,
)
from bot.formats.watchlist.tables import read_cell, read_name_parts

# Keys, values and brackets. Each takes about a kilobyte once it is parsed.
_MAX_ITEMS = 30_000
_MAX_DEPTH = 20
_UNKNOWN_KEY = "Its YAML key does not say that this is a person. Move it under “authors”."

_KEY = re.compile(r"(?m)^ {0,40}(?:- +)?([A-Za-z_][\w-]{0,40}):(?: +(\S)|\s*$)")
_NO_PEOPLE = "it is YAML, and has no names under a key such as “authors” or “name”"


def read(text: str) -> list[Finding] | None:
    """The people in a YAML file, or None if the text is a plain list or a table."""
    if not _has_keys_of_a_program(text):
        return None
    try:
        _check_size(text)
        # Nodes know their line, and composing them runs no constructor and copies no alias.
        documents = list(yaml.compose_all(text, yaml.BaseLoader))
        search = PeopleSearch()
        for document in documents:
            search.visit(document, among_people=_is_roster(document))
    except (yaml.YAMLError, RecursionError) as error:
        if _is_list_with_labels(text):
            return None
        raise UserError(f"it looks like YAML, but cannot be read as that. {SAVE_AS}") from error
    if not any(isinstance(finding, Entry) for finding in search.findings):
        raise UserError(_NO_PEOPLE)
    return search.findings


def _check_size(text: str) -> None:
    depth = 0
    for count, event in enumerate(yaml.parse(text, yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if count > _MAX_ITEMS or depth > _MAX_DEPTH:
            limits = f"{_MAX_ITEMS:,} keys and values, or {_MAX_DEPTH} levels"
            raise UserError(f"it is YAML with more than {limits}. {SAVE_AS}")


def _has_keys_of_a_program(text: str) -> bool:
    """Whether the text has keys such as a program's file has, and so is meant as YAML.

    Parsing cannot tell, because a plain list under the heading "Theory:" is valid YAML too.
    """
    keys: list[tuple[str, str]] = _KEY.findall(text)
    if len(keys) == 1:
        key, value_start = keys[0]
        return key.islower() and value_start == "["
    has_records = bool(re.search(r"(?m)^ *- +\w+: ", text))
    has_roster = any(key in ("people", "members", "researchers", "team") for key, _ in keys)
    for key, value_start in set(keys):
        heading = heading_of(key)
        if heading is Heading.NAME and value_start and has_records:
            return True
        if not key.islower():
            continue
        if "_" in key or heading in (Heading.AUTHOR, Heading.NAME, Heading.FAMILY):
            return True
        is_setting = has_roster and not _announces_people(key)
        if value_start and (is_setting or heading is Heading.OTHER):
            return True
    return False


def _is_list_with_labels(text: str) -> bool:
    """True of "Ada Brandt / email: ...", where people stand on lines without a key."""
    lines = [line for line in text.split("\n") if line[:1].strip() and line[0] != "#"]
    return any(":" not in line and line[0] != "-" and holds_name(line) for line in lines[:20])


class PeopleSearch:
    """Walks a document, and collects what its keys say to be people."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self._visited: set[yaml.Node] = set()  # Aliases can repeat a node without end.

    def visit(self, node: yaml.Node, among_people: bool) -> None:
        """Read a node. `among_people` says that a key above it announced people."""
        if node in self._visited:
            return
        self._visited.add(node)
        if isinstance(node, yaml.MappingNode):
            self._visit_mapping(node, among_people)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self.visit(item, among_people)
        elif among_people:
            self._add(node)
        elif holds_name(node.value):
            self.findings.append(problem(_line(node), node.value, _UNKNOWN_KEY))
        check_count(len(self.findings))

    def _visit_mapping(self, node: yaml.MappingNode, among_people: bool) -> None:
        fields = _fields(node)
        members = [value for key, value in _collections(node) if _announces_people(key.value)]
        # A "name" beside "members" names the group, unless there is also a field such as "email".
        is_person = not members or Heading.OTHER in fields
        if among_people and is_person and self._add_record(fields):
            for value in members:
                self.visit(value, among_people=True)
            return
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or heads_other_things(key.value):
                continue
            is_scalar = isinstance(value, yaml.ScalarNode)
            if is_scalar and heading_of(key.value) is Heading.NAME:
                continue  # The name of a site, a job or a group.
            if _announces_people(key.value):
                self.visit(value, among_people=True)
            elif among_people and _is_person_as_key(key, value):
                self._add(key)
            elif not is_scalar:
                self.visit(value, among_people)
            elif among_people and heading_of(key.value) is None:
                self.visit(value, among_people=False)

    def _add_record(self, fields: dict[Heading | None, yaml.Node]) -> bool:
        """Add the person whom these fields describe. Returns False if they name nobody."""
        if Heading.GIVEN in fields and Heading.FAMILY in fields:
            headings = (Heading.GIVEN, Heading.MIDDLE, Heading.FAMILY)
            parts = [fields[heading].value for heading in headings if heading in fields]
            self.findings += read_name_parts(_line(fields[Heading.GIVEN]), parts)
            return True
        for heading in (Heading.AUTHOR, Heading.NAME):
            if heading in fields:
                self.visit(fields[heading], among_people=True)
                return True
        return False

    def _add(self, node: yaml.Node) -> None:
        text = node.value.strip()
        if text not in ("", "~", "null"):
            check_separators([text])
            self.findings += read_cell(Row(_line(node), [text]), text)


def _is_roster(document: yaml.Node) -> bool:
    """Whether a document needs no key to announce people, being a list or a map of records."""
    if not isinstance(document, yaml.MappingNode):
        return True
    if _has_full_name(document) and Heading.OTHER in _fields(document) and len(document.value) > 1:
        return not _collections(document)  # One person's page, as against a program's settings.
    records = [value for key, value in document.value if _is_record(key, value)]
    return len(records) == len(document.value)


def _is_record(key: yaml.Node, value: yaml.Node) -> bool:
    if not isinstance(value, yaml.MappingNode):
        return False
    return _has_full_name(value) or _is_person_as_key(key, value)


def _has_full_name(node: yaml.MappingNode) -> bool:
    fields = _fields(node)
    return Heading.NAME in fields or Heading.AUTHOR in fields or Heading.FAMILY in fields


def _is_person_as_key(key: yaml.Node, value: yaml.Node) -> bool:
    """True of "Ada Brandt: {role: head}", but not of a heading above a list."""
    if not isinstance(key, yaml.ScalarNode) or isinstance(value, yaml.SequenceNode):
        return False
    if isinstance(value, yaml.MappingNode) and _has_full_name(value):
        return False
    return not key.value.islower() and holds_name(key.value)


def _fields(node: yaml.MappingNode) -> dict[Heading | None, yaml.Node]:
    """The plain values of a mapping, by what their keys would say as a table's headings."""
    fields: dict[Heading | None, yaml.Node] = {}
    for key, value in node.value:
        if isinstance(key, yaml.ScalarNode) and isinstance(value, yaml.ScalarNode) and value.value:
            fields.setdefault(heading_of(key.value), value)
    return fields


def _collections(node: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
    """The keys of a mapping that hold lists or mappings, each with what it holds."""
    return [
        (key, value)
        for key, value in node.value
        if isinstance(key, yaml.ScalarNode) and not isinstance(value, yaml.ScalarNode)
    ]


def _announces_people(key: str) -> bool:
    """True of "authors", "phd_students" and "authors_of_interest", but not of "author_url"."""
    words = re.findall("[a-z]+", key[:200].lower())
    if is_heading(key):
        return True
    if not words or words[-1] in ("name", "names"):
        return False
    return is_heading(words[-1]) or words[0] in ("authors", "people")


def _line(node: yaml.Node) -> int:
    return node.start_mark.line + 1
