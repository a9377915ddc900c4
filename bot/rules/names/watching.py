"""Keys that find the followed names worth comparing with a printed one.

A followed name is filed under its watch keys, and a printed name is looked up by its probe keys.
Whenever `compare` calls two names the same or possibly so, they must have such a key in common.
Each kind of likeness has its own kind of key, so a change to `likeness` needs one here too.

    annikalindqvist   the key, or one given name with one family name
    alindqvist        watched by A. Lindqvist, probed by every A… Lindqvist
    alindqvist.       watched by every A… Lindqvist in full, probed only by initials
    annlindqvist~     the stem of a given name, for its nicknames and other spellings
"""

from bot.rules.names.author_lines import speaker_and_collaboration
from bot.rules.names.given_names import relatives, stem
from bot.rules.names.letters import join
from bot.rules.names.likeness import stands_alone
from bot.rules.names.parsed import NameParse, key_of, parse, parses, plain, swaps


def watch_keys(followed: str) -> frozenset[str]:
    """The keys under which to file a followed name."""
    name = parse(followed)
    keys = {key_of(name.core), *map(key_of, swaps(name))}
    for parsed in parses(name):
        first = parsed.given[0]
        family = parsed.family.text
        keys.update(_middle_name_keys(parsed))
        if first.is_initial:
            keys.add(join((first.text[0], family)))
            continue
        forms = relatives(first.text)
        if not parsed.east_asian:
            forms.add(first.text)
        keys.update(join((stem(form), family)) + "~" for form in forms)
        keys.add(join((first.text, family)))
        keys.add(join((first.text[0], family)) + ".")
    return frozenset(keys)


def probe_keys(printed: str) -> frozenset[str]:
    """The keys under which to look for the followers of a name on a paper."""
    if (simple := plain(printed)) and "-" not in simple[0]:
        given, family = simple
        return frozenset(_first_name_probes(given, family, is_initial=len(given) == 1))
    name = parse(printed)
    keys = {key_of(name.core)}
    keys.update(*map(probe_keys, speaker_and_collaboration(printed)))
    for parsed in parses(name):
        first = parsed.given[0]
        family = parsed.family.text
        keys.update(_first_name_probes(first.text, family, is_initial=first.is_initial))
        keys.update(_middle_name_keys(parsed))
    return frozenset(keys)


def _first_name_probes(first: str, family: str, *, is_initial: bool) -> tuple[str, ...]:
    abbreviated = join((first[0], family))
    if is_initial:
        return abbreviated, abbreviated + "."
    return abbreviated, join((first, family)), join((stem(first), family)) + "~"


def _middle_name_keys(parsed: NameParse) -> list[str]:
    middles = [word for word in parsed.given[1:] if stands_alone(word, parsed.east_asian)]
    return [join((word.text, parsed.family.text)) for word in middles]
