"""Requests to Semantic Scholar, and how they fail."""

import pytest

from bot.scholar.client import open_scholar
from bot.scholar.errors import BusyError, ForbiddenError, ScholarError, UnservableError
from tests.standins.scholar import ScholarStandIn


@pytest.fixture
async def service():
    async with ScholarStandIn() as service:
        service.know("hep-th/9901001", citations=3)
        yield service


@pytest.fixture
async def client(service):
    async with open_scholar(service.url, "hush") as client:
        yield client


async def test_unknown_papers_are_none_even_when_all_are(client):
    unknown, known = await client.papers(["2401.00001", "hep-th/9901001"])
    assert (unknown, known.stats.citations) == (None, 3)
    assert await client.papers(["2401.00001", "2401.00002"]) == [None, None]


async def test_an_old_style_id_can_be_paged(client):
    page = await client.citing("hep-th/9901001", 0, 2)
    assert (len(page.citing), page.next_offset) == (2, 2)


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (429, BusyError),
        (403, ForbiddenError),
        (400, UnservableError),
        (500, UnservableError),
        (503, ScholarError),
    ],
)
async def test_each_failure_has_its_error_without_the_key(service, client, status, expected):
    service.fault = lambda papers: status
    with pytest.raises(
        ScholarError, match=rf"^Semantic Scholar is not answering \(HTTP {status}\)\.$"
    ) as caught:
        await client.papers(["2401.00001"])
    assert (caught.type, service.keys) == (expected, {"hush"})
