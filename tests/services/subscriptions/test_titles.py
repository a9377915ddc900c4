"""Completing a paper from the words of its title."""

import pytest

from bot.services.subscriptions import autocomplete
from bot.services.viewer import Right, Viewer
from storage.models.destinations import Place
from tests.rig import old
from tests.stage import open_stage

SAVED, STORED = "2301.00001", "2301.00002"


class Member(Viewer):
    def __init__(self, user, owner, *sees):
        super().__init__(user, owner, manages_server=False)
        self.sees = sees

    async def right_in(self, place):
        return Right.SEE if place in self.sees else Right.NONE


@pytest.fixture
async def stage(tmp_path):
    papers = [
        old(SAVED, "Ada Brandt", title='Foam of Schr\\"odinger'),
        old(STORED, "Ada Brandt", title="Foam"),
    ]
    async with open_stage(tmp_path, papers) as stage:
        await stage.track("Ada Brandt")
        yield stage


async def offered(stage, typed, viewer):
    return [title.paper_id for title in await stage.services.autocomplete.paper(typed, viewer)]


async def test_only_what_was_saved_here_or_sent_in_sight_is_offered(stage):
    server, user = stage.place.owner, stage.discord.users[1]
    hidden, dm = Place(server, stage.discord.add_channel().id), Place.dm(user)
    await stage.track("Mia Kent", hidden)
    await stage.track("Omar Sesay", dm)
    here, there, private = (
        stage.rig.announce(name, title="Parsing by foam")
        for name in ("Ada Brandt", "Mia Kent", "Omar Sesay")
    )
    assert await stage.poll()
    await stage.deliver()
    member = Member(user, server, stage.place, dm)
    await stage.services.reading.save(member, SAVED)
    for typed in ("", "f", "foa", "FOAM"):
        assert await offered(stage, typed, member) == [SAVED, here]
        assert await offered(stage, typed, Member(user, server, hidden)) == [SAVED, there]
        assert await offered(stage, typed, Member(user, user, dm)) == [private]
    assert await offered(stage, "schrödinger fo", member) == [SAVED]
    assert await offered(stage, here, member) == [here]
    assert await offered(stage, there, member) == []
    assert await offered(stage, '"foam" OR NEAR(x* 泡 \0', member) == []


async def test_an_old_post_is_found_behind_newer_ones(stage, monkeypatch):
    monkeypatch.setattr(autocomplete, "TITLES_READ", 1)
    first = stage.rig.announce("Ada Brandt", title="Parsing by foam")
    for _ in range(2):
        assert await stage.poll()
        await stage.deliver()
        stage.rig.announce("Ada Brandt", title="Kagome")
    member = Member(1, stage.place.owner, stage.place)
    assert await offered(stage, "foam pars", member) == [first]
    monkeypatch.setattr(autocomplete, "TITLE_SECONDS", 0)
    assert await offered(stage, "foam pars", member) == []
