import asyncio

import pytest

from bot.services.polling.pacing import prefetched


async def test_the_next_item_is_prepared_while_the_caller_works_and_no_more():
    prepared = []

    async def numbers():
        for number in range(3):
            prepared.append(number)
            yield number

    seen = []
    async with prefetched(numbers()) as items:
        async for number in items:
            await asyncio.sleep(0)
            seen.append((number, prepared[-1]))
    assert seen == [(0, 1), (1, 2), (2, 2)]


async def test_a_fault_in_preparing_reaches_the_caller():
    async def numbers():
        yield 1
        raise TimeoutError

    async with prefetched(numbers()) as items:
        assert await anext(items) == 1
        with pytest.raises(TimeoutError):
            await anext(items)


async def test_preparing_stops_when_the_caller_leaves():
    stopped = asyncio.Event()

    async def numbers():
        yield 1
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    async with prefetched(numbers()) as items:
        await anext(items)
        await asyncio.sleep(0)
    assert stopped.is_set()
