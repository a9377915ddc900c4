"""Whether a name is several people's."""

from collections.abc import Sequence

from bot.rules import identity
from bot.rules.people.grouping import Group

SECOND_PERSON = 2  # papers; a single stray one is as often the same person with new co-authors


def is_shared(name: str, groups: Sequence[Group]) -> bool:
    """Whether the name's papers, by person with the largest first, call for a choice."""
    full_names = {group.full_name for group in groups if group.full_name}
    if len(full_names) > 1:  # initials that fit several
        return True
    if len(groups) > 1 and len(groups[1].keys) >= SECOND_PERSON:
        return True
    return bool(groups) and identity.is_common(name)


def is_known_shared(name: str, *, has_namesakes: bool) -> bool:
    """The same without a split: the name is common, or a split has been noted to show namesakes."""
    return has_namesakes or identity.is_common(name)
