import asyncio
import os

import pytest

from bot import child
from bot.errors import OperatorError, UserError


@pytest.fixture
async def worker():
    started = child.Child(idle_seconds=60)
    yield started
    await started.aclose()


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_calls_share_one_process_of_low_priority_with_one_thread_for_numpy(worker):
    first, second = await asyncio.gather(worker.call("os:getpid"), worker.call("os:getpid"))
    assert first == second != os.getpid()
    assert await worker.call("os:nice", 0) == min(19, os.nice(0) + child.NICENESS)
    assert await worker.call("os:getenv", "OPENBLAS_NUM_THREADS") == "1"


async def test_an_idle_process_ends_and_the_next_call_starts_another():
    worker = child.Child(idle_seconds=0.01)
    first = await worker.call("os:getpid")
    async with asyncio.timeout(30):
        while is_running(first):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert await worker.call("os:getpid") != first
    await worker.aclose()


async def test_a_single_call_leaves_no_process():
    assert not is_running(await child.call_once("os:getpid"))


async def test_an_expected_failure_reaches_the_caller(worker):
    with pytest.raises(UserError, match="is a category"):
        await worker.call("bot.rules.words.tokens:tokens", "cs.CL")


async def test_a_crash_is_reported_and_the_next_call_works(worker):
    with pytest.raises(OperatorError, match="os:_exit ended without an answer"):
        await worker.call("os:_exit", 1)
    assert await worker.call("builtins:len", "abc") == 3


async def test_a_hung_process_is_ended_and_the_next_call_works(worker, monkeypatch):
    pid = await worker.call("os:getpid")
    with monkeypatch.context() as patch:
        patch.setattr(child, "CALL_SECONDS", 0.01)
        with pytest.raises(OperatorError, match="time:sleep gave no answer"):
            await worker.call("time:sleep", 60)
    assert not is_running(pid)
    assert await worker.call("builtins:len", "abc") == 3


async def test_a_cancelled_call_does_not_answer_the_next(worker):
    pid = await worker.call("os:getpid")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.call("time:sleep", 60), 0.01)
    assert not is_running(pid)
    assert await worker.call("builtins:len", "abc") == 3
