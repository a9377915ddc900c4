"""Author names: how to read, compare, store, find and show them. See docs/names.md."""

from bot.rules.names.author_lines import split_authors
from bot.rules.names.keys import RULE_VERSION, block, family_key, key, prefixes
from bot.rules.names.likeness import Likeness, compare, is_among
from bot.rules.names.printed import Parts, is_group, parts
from bot.rules.names.pubmed import initials_first
from bot.rules.names.queries import possible_terms, reaches, search_terms
from bot.rules.names.ranks import without_titles
from bot.rules.names.shown import shown_authors, shown_name
from bot.rules.names.suggestions import group_keys, suggest
from bot.rules.names.typed import (
    MAX_LENGTH,
    SeveralAuthorsError,
    clean,
    interpretations,
    is_initials_only,
    is_one_word,
    literal,
)
from bot.rules.names.watching import probe_keys, watch_keys

__all__ = [
    "MAX_LENGTH",
    "RULE_VERSION",
    "Likeness",
    "Parts",
    "SeveralAuthorsError",
    "block",
    "clean",
    "compare",
    "family_key",
    "group_keys",
    "initials_first",
    "interpretations",
    "is_among",
    "is_group",
    "is_initials_only",
    "is_one_word",
    "key",
    "literal",
    "parts",
    "possible_terms",
    "prefixes",
    "probe_keys",
    "reaches",
    "search_terms",
    "shown_authors",
    "shown_name",
    "split_authors",
    "suggest",
    "watch_keys",
    "without_titles",
]
