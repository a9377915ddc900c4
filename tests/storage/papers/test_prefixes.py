from bot.rules import words
from bot.services.papers import store
from storage.database import open_database
from storage.models.paper import Paper
from storage.papers import prefixes, search

TEXTS = [
    "Neural networks",
    "Net gains",
    r"K\"ahler $\gamma$-rays",
    "Multi-modal nets",
    "Việt Ελλάς Йод",
]
QUERIES = ['"neural net*"', "net* -gain", "ti:kah*", "abs:gam*", "multimodal*", "vie*", "Йо*"]


async def test_some_papers_alone_match_as_they_do_in_the_whole_index(tmp_path):
    pairs = [(title, abstract) for title in TEXTS for abstract in TEXTS]
    papers = [
        Paper(f"2301.{n:05}", title, (), abstract) for n, (title, abstract) in enumerate(pairs, 1)
    ]
    some = {paper.key for paper in papers[::2]}
    expressions = [words.expression(query) for query in QUERIES]
    async with open_database(tmp_path / "byline.db") as db:
        async with db.transaction() as tx:
            await store.save(tx, papers)
        alone = await prefixes.matching(db.read, expressions, some)
        for expression in expressions:
            expected = some.intersection(await search.best(db.read, expression))
            assert prefixes.of(expression)
            assert expected
            assert set(alone[expression]) == expected
