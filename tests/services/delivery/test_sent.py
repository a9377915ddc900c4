"""What is still known of earlier posts."""

from bot.chat.cards import recent as cards
from bot.services.viewer import OPERATOR
from storage.models import ids
from storage.papers import papers
from tests.services.delivery.conftest import NAME, waiting


async def recent_lines(stage):
    page = await stage.services.sent_posts.recent(OPERATOR, stage.place, 7)
    lines = cards.page(page).embeds[0].description.splitlines()
    return [line for line in lines if line.startswith("- ")]


async def test_a_pruned_paper_is_listed_by_its_id_even_once_nobody_follows_it(stage):
    (paper,) = await waiting(stage)
    await stage.deliver()
    async with stage.db.transaction() as tx:
        await papers.remove(tx, [ids.key_of(paper)])
    link = f"- [arXiv:{paper}](https://arxiv.org/abs/{paper})"
    assert await recent_lines(stage) == [f"{link} · by {NAME}"]
    await stage.services.tracking.untrack(OPERATOR, stage.place, NAME)
    assert await recent_lines(stage) == [f"{link} · since removed"]


async def test_a_paper_with_an_update_is_listed_once(stage):
    await stage.track(NAME, updates=True)
    (paper,) = await waiting(stage)
    await stage.deliver()
    stage.skip(days=1)
    for revised in (paper, "2301.00001"):
        stage.arxiv.revise(revised)
    await stage.poll()
    assert len(await stage.deliver()) == 3
    assert ["New version" in line for line in sorted(await recent_lines(stage))] == [True, False]
