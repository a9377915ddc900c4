"""Turns at heavy work."""

import asyncio

import pytest

from bot.errors import UserError
from bot.services.authors.workload import JOBS_AT_ONCE, MAX_JOBS_PER_USER, Workload
from bot.services.viewer import OPERATOR


class Jobs:
    """Jobs that hold their turn until `release` is set."""

    def __init__(self):
        self.workload = Workload()
        self.release = asyncio.Event()
        self.started = []
        self.tasks = []

    async def add(self, server, user):
        self.tasks.append(asyncio.create_task(self.run(server, user)))
        await asyncio.sleep(0)

    async def run(self, server, user):
        viewer = OPERATOR.within(server)
        viewer.user = user
        async with self.workload.turn(viewer):
            self.started.append(server)
            await self.release.wait()
            await asyncio.sleep(0)

    async def finish(self):
        self.release.set()
        await asyncio.gather(*self.tasks, return_exceptions=True)


async def test_a_user_past_the_limit_is_told_so_until_their_jobs_end():
    jobs = Jobs()
    for server in range(MAX_JOBS_PER_USER):
        await jobs.add(server, user=7)
    with pytest.raises(UserError, match=f"{MAX_JOBS_PER_USER} exports, charts"):
        await jobs.run(server=99, user=7)
    await jobs.add(server=98, user=8)
    await jobs.finish()
    await jobs.run(server=99, user=7)
    assert jobs.started[-2:] == [98, 99]


async def test_a_server_waits_for_one_job_of_each_busy_server_and_not_for_all():
    jobs = Jobs()
    for user in range(1, 21):
        await jobs.add(server=user % JOBS_AT_ONCE, user=user)
    await jobs.add(server=99, user=99)
    assert len(jobs.started) == JOBS_AT_ONCE
    await jobs.finish()
    assert jobs.started[JOBS_AT_ONCE] == 99


async def test_a_cancelled_job_gives_back_its_place():
    jobs = Jobs()
    for _ in range(MAX_JOBS_PER_USER):
        await jobs.add(server=1, user=7)
    for task in jobs.tasks:
        task.cancel()
    await jobs.finish()
    await jobs.run(server=1, user=7)
    assert jobs.started == [1, 1]
