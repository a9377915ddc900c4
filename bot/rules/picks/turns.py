"""The order of picks: people take turns, and so do one person's interests."""

from collections import Counter
from collections.abc import Iterable

from bot.rules.picks.taste import Match, Taste


def best(taste: Taste, matches: Iterable[Match], limit: int) -> list[Match]:
    """Those that pass, in turns, and after them the others by score.

    A weak match gets no turn, since it would push out a good one.
    """
    ranked = sorted((match for match in matches if match.score > 0), key=lambda match: -match.score)
    chosen = _in_turns(taste, [match for match in ranked if match.passes], limit)
    return [*chosen, *(match for match in ranked if not match.passes)][:limit]


def _in_turns(taste: Taste, waiting: list[Match], limit: int) -> list[Match]:
    chosen: list[Match] = []
    turns_of_people = Counter[str]()
    turns_of_interests = Counter[int]()
    interests = {match.like for match in waiting}

    def place_in_queue(match: Match) -> tuple[int, int, bool]:
        people = taste.people[match.like]
        # A joint paper stands for whichever of its authors has had the fewest turns.
        turns = min(turns_of_people[person] for person in people)
        return turns, turns_of_interests[match.like], people.isdisjoint(taste.members)

    while waiting and len(chosen) < limit:
        match = min(waiting, key=place_in_queue)  # of equals the first, which has the best score
        waiting.remove(match)
        chosen.append(match)
        turns_of_people.update(taste.people[match.like])
        turns_of_interests.update(key for key in interests if taste.is_part_of(match.like, key))
    return chosen
