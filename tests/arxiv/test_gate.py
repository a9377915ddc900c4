"""The gate, against a stand-in for arXiv."""

import asyncio
import threading
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from bot.arxiv import download, search
from bot.arxiv import gate as gate_module
from bot.arxiv.cooldowns import Cooldown
from bot.arxiv.errors import ArxivError, BlockedError, UnknownError
from bot.arxiv.gate import ATTEMPTS, Pace, Service, open_gate
from bot.arxiv.ledger import Ledger
from bot.arxiv.quota import on_behalf_of
from bot.arxiv.turns import Priority
from bot.rules.backoff import Backoff
from tests.standins.arxiv import ArxivStandIn

PAPER = {
    "id": "2401.00010",
    "title": "T",
    "authors": ["Li Na"],
    "abstract": "A",
    "categories": ["cs.LG"],
}
DELAY = 0.05


@pytest.fixture
async def arxiv():
    async with ArxivStandIn([PAPER | {"published": "2024-01-02T00:00:00Z"}]) as standin:
        yield standin


@pytest.fixture
def opened(tmp_path):
    def opened(delay=0.0, timeout=30.0, retry=60.0):
        return open_gate(tmp_path / "ledger", Pace(delay, timeout, Backoff(retry)))

    return opened


@pytest.fixture
def ask(arxiv):
    def ask(
        gate, label="", priority=Priority.POLL, service=Service.SEARCH, user=0, parse=search.parse
    ):
        query = {"id_list": PAPER["id"], "label": label}
        with on_behalf_of(user):
            return asyncio.create_task(gate.fetch(service, arxiv.api_url, query, parse, priority))

    return ask


def labels(arxiv):
    return [request.query["label"] for request in arxiv.requests]


def shortest_gap(arxiv):
    return min(later.time - earlier.time for earlier, later in pairwise(arxiv.requests))


async def hanging(arxiv):
    async with asyncio.timeout(30):
        while arxiv.pending_faults:  # noqa: ASYNC110 (the stand-in has no event to wait on)
            await asyncio.sleep(0.002)


async def test_requests_are_spaced_signed_and_one_at_a_time(arxiv, opened, ask):
    async with opened(DELAY) as gate:
        await asyncio.gather(*(ask(gate, service=service) for service in Service))
    assert (len(arxiv.requests), arxiv.peak_concurrency) == (len(Service), 1)
    assert shortest_gap(arxiv) >= DELAY
    assert all(request.user_agent.startswith("Byline/") for request in arxiv.requests)


async def test_a_redirect_is_followed_at_the_same_pace(arxiv, opened, ask):
    arxiv.fail_next("redirect")
    async with opened(DELAY) as gate:
        assert (await ask(gate)).total == 1
    assert shortest_gap(arxiv) >= DELAY


async def test_two_gates_with_one_ledger_keep_one_pace(arxiv, opened, ask):
    async with opened(DELAY) as bot, opened(DELAY) as terminal:
        await asyncio.gather(*(ask(gate) for gate in (bot, terminal) * 3))
    assert (len(arxiv.requests), arxiv.peak_concurrency) == (6, 1)
    assert shortest_gap(arxiv) >= DELAY


async def test_a_busy_gate_lets_another_with_the_same_ledger_in(arxiv, opened, ask):
    async with opened(0.02) as bot, opened(0.02) as terminal:
        await asyncio.gather(*[ask(bot, "bot") for _ in range(6)], ask(terminal, "terminal"))
    assert labels(arxiv).index("terminal") <= 2


async def test_waiting_requests_go_by_priority_then_by_arrival(arxiv, opened, ask):
    arxiv.fail_next("hang")
    async with opened() as gate:
        first = ask(gate, "first")
        await hanging(arxiv)
        order = {
            "b1": Priority.BACKGROUND,
            "poll": Priority.POLL,
            "b2": Priority.BACKGROUND,
            "person": Priority.PERSON,
        }
        waiting = [ask(gate, label, priority) for label, priority in order.items()]
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.gather(*waiting)
    assert labels(arxiv) == ["first", "person", "poll", "b1", "b2"]


async def test_people_who_never_stop_asking_leave_turns_for_the_rest(arxiv, opened, ask):
    async with opened() as gate:
        waiting = [ask(gate, "person", Priority.PERSON, user=user) for user in range(30)]
        waiting += [ask(gate, "poll", Priority.POLL) for _ in range(5)]
        waiting += [ask(gate, "background", Priority.BACKGROUND) for _ in range(5)]
        await asyncio.gather(*waiting)
    for label, longest_wait in [("person", 2), ("poll", 3), ("background", 8)]:
        turns = [turn for turn, taker in enumerate(labels(arxiv)) if taker == label]
        assert max(later - earlier - 1 for earlier, later in pairwise([-1, *turns])) <= longest_wait
    assert labels(arxiv)[:3] == ["person", "person", "poll"]


async def test_users_take_turns_however_much_each_asks(arxiv, opened, ask):
    async with opened() as gate:
        await asyncio.gather(
            *(ask(gate, user, Priority.PERSON, user=ord(user)) for user in "aaaabbc")
        )
    assert "".join(labels(arxiv)) == "abcabaa"


async def test_a_slow_parse_holds_up_nobody_and_ends_no_later_cooldown(arxiv, opened, ask):
    finish = threading.Event()
    async with opened() as gate:
        slow = ask(gate, "slow", parse=lambda body: finish.wait(30))
        arxiv.fail_next(429, when=lambda query: query["label"] == "next")
        with pytest.raises(ArxivError, match="HTTP 429"):
            await ask(gate, "next")
        finish.set()
        assert await slow
        assert gate.cooldown_left(Service.SEARCH) > 30


async def test_a_person_overtakes_work_that_is_waiting_out_the_delay(arxiv, opened, ask):
    async with opened(DELAY) as gate:
        await ask(gate, "first")
        background = ask(gate, "background", Priority.BACKGROUND)
        await asyncio.sleep(0)
        await asyncio.gather(background, ask(gate, "person", Priority.PERSON))
    assert labels(arxiv) == ["first", "person", "background"]
    assert shortest_gap(arxiv) >= DELAY


async def test_cancelled_requests_free_the_gate_and_keep_the_spacing(arxiv, opened, ask):
    arxiv.fail_next("hang")
    async with opened(DELAY) as gate, opened(DELAY) as other:
        doomed = [ask(gate, "sent"), ask(gate, "queued")]
        await hanging(arxiv)
        doomed.append(ask(other, "locked out"))
        await asyncio.sleep(DELAY)
        for task in doomed:
            task.cancel()
        await asyncio.wait_for(asyncio.gather(ask(gate, "after"), ask(other, "after")), 30)
        assert gate.cooldown_left(Service.SEARCH) == 0
    assert labels(arxiv) == ["sent", "after", "after"]
    assert shortest_gap(arxiv) >= DELAY


@pytest.mark.parametrize(
    "fault",
    ["406", "429", "500", "503", "rate200", "html", "empty", "truncated", "drop", "error_feed"],
)
async def test_a_failure_rests_its_own_service_only(arxiv, opened, ask, fault):
    arxiv.fail_next(fault)
    async with opened() as gate:
        for _ in range(2):
            with pytest.raises(ArxivError):
                await ask(gate)
        assert len(arxiv.requests) == 1
        assert 30 < gate.cooldown_left(Service.SEARCH) <= 75
        assert (await ask(gate, service=Service.FEEDS)).total == 1


async def test_waits_double_until_a_success(arxiv, opened, ask, caplog):
    async with opened(retry=0.01) as gate:
        for failures in (3, 1):
            arxiv.fail_next(429, failures)
            await ask(gate, priority=Priority.PERSON)
    waits = [record.args[-1] for record in caplog.records if record.name == gate_module.__name__]
    assert [
        int(wait / least) for wait, least in zip(waits, [0.01, 0.02, 0.04, 0.01], strict=True)
    ] == [1] * 4


@pytest.mark.parametrize("priority", [Priority.PERSON, Priority.MORE])
@pytest.mark.parametrize("fault", ["406", "500", "503", "html", "empty", "drop"])
async def test_a_person_gets_two_quick_retries_at_the_usual_spacing(
    arxiv, opened, ask, fault, priority
):
    arxiv.fail_next(fault, 2, retry_after="soon")
    async with opened(DELAY) as gate:
        assert (await ask(gate, priority=priority)).total == 1
        assert gate.cooldown_left(Service.SEARCH) == 0
    assert len(arxiv.requests) == 3
    assert shortest_gap(arxiv) >= DELAY


async def test_a_quick_retry_waits_for_retry_after_and_so_does_everyone(arxiv, opened, ask):
    arxiv.fail_next(503, retry_after=1)
    async with opened() as gate:
        await asyncio.gather(*(ask(gate, priority=Priority.PERSON, user=user) for user in (1, 2)))
    assert arxiv.requests[1].time - arxiv.requests[0].time >= 1


@pytest.mark.parametrize(
    ("fault", "requests", "cause"),
    [("406", 3, "HTTP 406"), ("429", 1, "HTTP 429"), ("rate200", 1, "rate exceeded")],
)
async def test_a_429_or_a_third_failure_backs_everyone_off(
    arxiv, opened, ask, fault, requests, cause
):
    arxiv.fail_next(fault, 100)
    async with opened() as gate:
        asking = [ask(gate, priority=Priority.PERSON, user=user) for user in range(10)]
        errors = await asyncio.gather(*asking, return_exceptions=True)
        assert 30 < gate.cooldown_left(Service.SEARCH, Priority.PERSON) <= 75
    assert {error.cause for error in errors} == {cause}
    assert len(arxiv.requests) == requests


async def test_a_failure_in_the_background_costs_a_person_no_retry(arxiv, opened, ask):
    arxiv.fail_next(406, 3)
    async with opened() as gate:
        with pytest.raises(ArxivError):
            await ask(gate, priority=Priority.BACKGROUND)
        assert gate.cooldown_left(Service.SEARCH) > 30
        assert (await ask(gate, priority=Priority.PERSON)).total == 1
        assert gate.cooldown_left(Service.SEARCH) == 0


async def test_a_person_is_told_after_a_few_attempts(arxiv, opened, ask):
    arxiv.fail_next(429, 10)
    async with opened(retry=0.001) as gate:
        with pytest.raises(ArxivError, match="HTTP 429"):
            await ask(gate, priority=Priority.PERSON)
    assert len(arxiv.requests) == ATTEMPTS


@pytest.mark.parametrize(
    ("asked", "low", "high"), [(20, 30, 75), (600, 570, 600), (10**9, 3570, 3600)]
)
async def test_retry_after_lengthens_a_wait_within_bounds(arxiv, opened, ask, asked, low, high):
    arxiv.fail_next(503, retry_after=asked)
    async with opened() as gate:
        with pytest.raises(ArxivError, match="HTTP 503"):
            await ask(gate, priority=Priority.PERSON)
        assert low < gate.cooldown_left(Service.SEARCH) <= high
    assert len(arxiv.requests) == 1


async def test_retry_after_may_be_a_date(arxiv, opened, ask):
    arxiv.fail_next(503, retry_after=formatdate(time.time() + 600, usegmt=True))
    async with opened() as gate:
        with pytest.raises(ArxivError):
            await ask(gate)
        assert 500 < gate.cooldown_left(Service.SEARCH) <= 601


async def test_a_403_stops_every_service_the_queue_and_a_restart(arxiv, opened, ask):
    arxiv.fail_next(403)
    async with opened() as gate:
        errors = await asyncio.gather(
            *(ask(gate, service=service) for service in Service), return_exceptions=True
        )
    assert isinstance(errors[0], BlockedError)
    assert {error.cause for error in errors} == {"HTTP 403"}
    async with opened() as gate:
        with pytest.raises(ArxivError, match="HTTP 403"):
            await ask(gate, priority=Priority.PERSON)
        assert min(map(gate.cooldown_left, Service)) > 3500
    assert len(arxiv.requests) == 1


@pytest.mark.parametrize(("set_back", "rest"), [(60, 3600), (86_400, 0)])
async def test_only_a_clock_set_far_back_ends_a_pause(tmp_path, opened, set_back, rest):
    then = time.time() + set_back
    ledger = Ledger(
        last_request=then, rests={Service.SEARCH: Cooldown(failures=1, until=then + 3600)}
    )
    (tmp_path / "ledger").write_text(ledger.model_dump_json())
    async with opened() as gate:
        assert gate.cooldown_left(Service.SEARCH) == rest


async def test_a_damaged_ledger_is_replaced(tmp_path, opened, ask):
    (tmp_path / "ledger").write_bytes(b'{"last_req\xff')
    async with opened() as gate:
        assert (await ask(gate)).total == 1
    assert Ledger.model_validate_json((tmp_path / "ledger").read_bytes()).last_request


async def test_a_refused_request_is_neither_repeated_nor_held_against_the_service(arxiv, opened):
    async with opened() as gate:
        with pytest.raises(UnknownError):
            await gate.fetch(
                Service.SEARCH, arxiv.api_url, {"id_list": "abc"}, search.parse, Priority.PERSON
            )
        assert (len(arxiv.requests), gate.cooldown_left(Service.SEARCH)) == (1, 0)


async def test_a_reply_that_never_comes_times_out(arxiv, opened, ask):
    arxiv.fail_next("hang")
    async with opened(timeout=0.05) as gate:
        with pytest.raises(ArxivError, match=r"no reply within 0\.05 s"):
            await ask(gate)


async def test_an_oversized_reply_is_refused(opened, ask, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 100)
    async with opened() as gate:
        with pytest.raises(ArxivError, match="a reply of over"):
            await ask(gate)
