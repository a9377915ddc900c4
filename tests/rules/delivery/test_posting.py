"""Which waiting events go out next, and in what form."""

import random

import pytest

from bot.rules.delivery import posting
from bot.rules.delivery.posting import Candidate
from bot.rules.delivery.ranking import Tier
from storage.models.destinations import Destination, Place, PlaceKind, Preferences
from storage.models.posts import PostStyle


def destination(kind):
    return Destination(1, Place(1, 1, kind), Preferences(), None, None, "", 0, None)


@pytest.mark.parametrize("kind", list(PlaceKind))
@pytest.mark.parametrize("seed", range(20))
def test_each_event_goes_out_once_and_all_doubts_together(kind, seed):
    rng = random.Random(seed)
    place = destination(kind)
    events = range(rng.choice([1, 3, 12, 80]))
    queue = [
        Candidate(event, rng.choice(list(Tier)), rng.choice("ab"), (), False) for event in events
    ]
    doubts = {each.event for each in queue if each.tier is Tier.DOUBTS}
    batches = []
    while batch := posting.next_batch(
        place, queue[:25] if posting.decides_alone(place, queue[:25]) else queue
    ):
        batches.append(batch)
        queue = [each for each in queue if each.event not in batch.events]
    assert sorted(event for batch in batches for event in batch.events) == list(events)
    assert [set(batch.events) for batch in batches if doubts & set(batch.events)] in ([], [doubts])
    assert all((batch.style is PostStyle.CARD) == (len(batch.events) == 1) for batch in batches)
