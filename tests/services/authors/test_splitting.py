"""A name is split once, and its groups grow with its papers."""

from unittest.mock import patch

import pytest

from bot.rules import identity
from bot.services.authors.splitting import Splitter
from bot.services.authors.workload import Workload
from bot.services.papers import store
from bot.services.viewer import OPERATOR
from storage.database import open_database
from storage.models.paper import Paper
from tests.chat.conftest import KAGOME, LINGUISTS, PARSING, PHYSICISTS, WEI

EACH = 150


def paper(paper_id, authors, topic):
    return Paper(paper_id, topic["title"], authors, topic["abstract"], tuple(topic["categories"]))


def linguists(paper_id):
    return paper(paper_id, (WEI, *LINGUISTS), PARSING)


def physicists(paper_id):
    return paper(paper_id, (WEI, *PHYSICISTS), KAGOME)


class Shelf:
    def __init__(self, db):
        self.db = db
        self.splitter = Splitter(db, Workload())

    async def add(self, *papers):
        async with self.db.transaction() as tx:
            await store.save(tx, papers)

    async def namesakes(self):
        """The keys by category. `weighed` is then the number of papers that were split."""
        listed = await store.keys_of(self.db.read, WEI)
        with patch.object(identity, "split", wraps=identity.split) as split:
            namesakes = await self.splitter.split(WEI, listed, OPERATOR)
        self.weighed = sum(len(call.args[1]) for call in split.call_args_list)
        return {namesake.category: namesake.keys for namesake in namesakes}


@pytest.fixture
async def shelf(tmp_path):
    async with open_database(tmp_path / "byline.db") as db:
        shelf = Shelf(db)
        await shelf.add(*(linguists(f"2401.{number:05}") for number in range(1, EACH + 1)))
        await shelf.add(*(physicists(f"2402.{number:05}") for number in range(1, EACH + 1)))
        await shelf.namesakes()
        yield shelf


async def test_an_unchanged_name_is_not_split_again(shelf):
    namesakes = await shelf.namesakes()
    assert [len(keys) for keys in namesakes.values()] == [EACH, EACH]
    assert shelf.weighed == 0


async def test_new_papers_join_their_people_without_a_whole_split(shelf):
    orbits = {
        "title": "Orbits of comets",
        "abstract": "Comets orbit.",
        "categories": ["astro-ph.EP"],
    }
    strangers = paper("2501.00003", (WEI, "Zbigniew Okonkwo"), orbits)
    new = [linguists("2501.00001"), physicists("2501.00002"), strangers]
    await shelf.add(*new)
    namesakes = await shelf.namesakes()
    assert shelf.weighed < EACH / 2
    assert {category: keys[0] for category, keys in namesakes.items()} == {
        added.categories[0]: added.key for added in new
    }
    assert [len(keys) for keys in namesakes.values()] == [EACH + 1, EACH + 1, 1]


async def test_a_name_that_has_grown_much_is_split_afresh(shelf):
    await shelf.add(*(linguists(f"2501.{number:05}") for number in range(1, 31)))
    await shelf.namesakes()
    assert shelf.weighed == 2 * EACH + 30


async def test_a_paper_that_loses_the_name_leaves_its_group(shelf):
    revised = paper("2401.00001", LINGUISTS, PARSING)
    await shelf.add(revised)
    assert revised.key not in (await shelf.namesakes())["cs.CL"]
