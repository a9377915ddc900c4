import pytest

from tests.rig import old
from tests.stage import open_stage

NAME = "Annika Lindqvist"


@pytest.fixture
def papers():
    return [old("2301.00001", NAME)]


@pytest.fixture
async def stage(tmp_path, papers):
    async with open_stage(tmp_path, papers) as stage:
        await stage.track(NAME)
        yield stage


async def waiting(stage, count=1, **fields):
    announced = [stage.rig.announce(NAME, **fields) for _ in range(count)]
    assert await stage.poll()
    return announced


async def health(stage):
    return await stage.services.monitor.read(None)


async def waiting_count(stage):
    return sum((await health(stage)).waiting.values())
