import gc

import pytest

from tests.rig import open_rig


def pytest_runtest_setup():
    """The bot collects garbage after every poll, and would walk through all that earlier tests kept."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def papers():
    """What arXiv holds at first. A test module overrides this."""
    return []


@pytest.fixture
async def rig(tmp_path, papers):
    async with open_rig(tmp_path, papers, channels=2) as rig:
        yield rig
    assert not rig.discord.violations
    assert not rig.discord.unknown_routes


@pytest.fixture
async def bot(rig):
    """The rig, with the bot running and its first poll done."""
    async with rig.running():
        await rig.polls(1)
        yield rig
