import random

from bot.rules import words
from bot.services.papers import store
from storage.database import open_database
from storage.models.paper import Paper

PIECES = ["a", "a", " ", "$", "$x_2$", "γ", "𝔸", "é", "X-ray", r"\textbf{B}", "{", "C++"]


def random_papers(chance):
    texts = ["".join(chance.choices(PIECES, k=chance.randrange(8))) for _ in range(500)]
    return [Paper(f"2301.{n:05}", "Foam", ("Ada Brandt",), text) for n, text in enumerate(texts, 1)]


async def test_the_stored_stretch_gives_back_the_whole_indexed_abstract(tmp_path):
    papers = random_papers(random.Random(1))
    async with open_database(tmp_path / "byline.db") as db:
        async with db.transaction() as tx:
            await store.save(tx, papers, spell=store.spell_ahead(papers[:250]))
        indexed = await db.read.column("SELECT abstract FROM searchable ORDER BY key")
    assert indexed == ["".join(words.indexed(paper.abstract)) for paper in papers]
