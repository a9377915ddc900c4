"""Whatever Semantic Scholar writes stays text, and any flood fits two messages."""

import random

import pytest

from bot.chat.cards import alerts as cards
from bot.rules.citations import alerting
from storage.models import ids
from storage.models.alerts import Alert, AlertQueue, CitedPaper
from storage.models.citations import CitingPaper
from tests.chat.cards.test_hostile_text import check, text


def alert(rng, number):
    url = f"https://www.semanticscholar.org/paper/{number:040}"
    citing = CitingPaper(number, text(rng, 150), url, (text(rng, 30),), 3, -(2**63))
    first = ids.key_of("2401.00001") + rng.randrange(30)
    keys = range(first, first + rng.choice([1, 1, 2, 30, 200]))
    cited = tuple(CitedPaper(key, text(rng, 50), (text(rng, 20),)) for key in keys)
    return Alert(number, citing, cited, is_self_citation=True, is_older=rng.random() < 0.4)


@pytest.mark.parametrize("continues", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_a_message_fits_in_both_forms_and_links_each_paper_that_it_names(seed, continues):
    rng = random.Random(seed)
    alerts = [alert(rng, number) for number in range(1, 13)]
    post = alerting.next_post(alerts, AlertQueue(0, 12, continues), cards.fits)
    for plain in (False, True):
        reply = cards.render(post, plain=plain)
        check(reply, [])
        shown = "".join(embed.description for embed in reply.embeds)
        assert [shown.count(f"]({link})") for link in post.links] == [1] * len(post.links)
