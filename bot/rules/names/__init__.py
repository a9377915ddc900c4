"""Author names: how to read, compare, store, find and show them. See docs/development/names.md."""

from bot.rules.names.author_lines import split_authors
from bot.rules.names.keys import RULE_VERSION, block, family_key, key, prefixes
from bot.rules.names.likeness import Likeness, compare, is_among
from bot.rules.names.mentions import Interpretation, Mention, Style, in_company, settle
from bot.rules.names.printed import Parts, is_collaboration, parts
from bot.rules.names.queries import possible_terms, reaches, search_terms
from bot.rules.names.reader import SeveralAuthorsError, clean, only_person, read, read_typed
from bot.rules.names.shown import shown_authors, shown_name
from bot.rules.names.suggestions import collaboration_keys, suggest
from bot.rules.names.typed import MAX_LENGTH, is_initials_only, is_one_word, literal
from bot.rules.names.watching import probe_keys, watch_keys

__all__ = [
    "MAX_LENGTH",
    "RULE_VERSION",
    "Interpretation",
    "Likeness",
    "Mention",
    "Parts",
    "SeveralAuthorsError",
    "Style",
    "block",
    "clean",
    "collaboration_keys",
    "compare",
    "family_key",
    "in_company",
    "is_among",
    "is_collaboration",
    "is_initials_only",
    "is_one_word",
    "key",
    "literal",
    "only_person",
    "parts",
    "possible_terms",
    "prefixes",
    "probe_keys",
    "reaches",
    "read",
    "read_typed",
    "search_terms",
    "settle",
    "shown_authors",
    "shown_name",
    "split_authors",
    "suggest",
    "watch_keys",
]
