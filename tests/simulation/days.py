"""The course of a run, day by day."""

import asyncio
from datetime import timedelta
from random import Random
from unittest.mock import patch

from bot.services.polling import ingest
from bot.services.polling.judging import Judge
from config.settings import Settings
from storage.polling import matches
from tests.simulation.literature import Literature
from tests.simulation.model import Model, now
from tests.simulation.shortcuts import picking_anything, skipped_waits, small_transactions
from tests.simulation.users import Users
from tests.simulation.weather import Weather
from tests.stage import PAUSE, START, open_stage

LAST_DAYS = 9  # without faults, so that every weekly digest falls due
SHIPPED_WAITS = {
    name: Settings.model_fields[name].default for name in ("retry_seconds", "arxiv_delay_seconds")
}


async def simulate(folder, days, seed):
    """Run that many announcement days, and return the model with its counts and its verdict."""
    model = Model()
    literature = Literature(Random(f"{seed} arXiv"), model)
    options = SHIPPED_WAITS | {
        "arxiv_timeout_seconds": 1,
        "keep_days": 10,
    }  # a timeout is real time
    async with open_stage(folder, literature.back_catalogue(), **options) as stage:
        stage.arxiv.oai_page_size = 8
        await Run(seed, model, literature, stage).live(days)
    model.faults["missed"] += [
        f"at the end: {news.paper.id} in {place.name}" for place, news in model.owed
    ]
    return model


class Run:
    def __init__(self, seed, model, literature, stage):
        self._model = model
        self._literature = literature
        self._stage = stage
        self._rig = rig = stage.rig
        self._random = Random(f"{seed} bot")
        self._operator = Random(f"{seed} operator")  # its own, so that timing moves no backup
        self._users = Users(Random(f"{seed} users"), model, rig.discord)
        self._weather = Weather(Random(f"{seed} weather"), model, rig, self._users.channels)
        self._crash = asyncio.Event()
        self._posts_to_crash = 0
        self._writes_to_crash = 0
        self._add_matches = matches.add
        self._may_meddle = False
        self._days_to_restore = None
        self._day = self._reckoned = START
        rig.discord.on_message = self._on_message

    async def live(self, days):
        with (
            skipped_waits(self._wait),
            small_transactions(),
            picking_anything(),
            patch.object(matches, "add", self._on_matches),
            patch.object(ingest, "take_page", self._interrupted(ingest.take_page)),
            patch.object(Judge, "papers", self._interrupted(Judge.papers)),
        ):
            await self._live(days)

    async def _live(self, days):
        await self._users.move_in(self._stage.services)
        while self._model.counts["announcement days"] < days:
            await self._ordinary_day()
            self._day += timedelta(days=1)
        self._weather.end()
        self._literature.close(self._rig)
        for _ in range(LAST_DAYS):
            await self._calm_evening()
            self._day += timedelta(days=1)

    async def _ordinary_day(self):
        rig = self._rig
        random = self._random
        self._go_to(self._day + timedelta(hours=1))
        self._weather.dawn()
        await self._keep_backups()
        restamping = self._literature.is_restamp_due()
        flaky = restamping and await self._starts_in_good_health()
        if restamping:
            self._literature.restamp(rig.arxiv)
        if self._day.weekday() < 5:
            self._model.counts["announcement days"] += 1
            self._literature.announcement(rig)
        if flaky:
            await self._flaky_long_run()
        for hour in (2, 13):
            self._go_to(self._day + timedelta(hours=hour))
            self._literature.edits(rig.arxiv)
            if self._weather.outage != "bot":
                await self._round()
        if not self._weather.outage and random.random() < 0.6:
            await self._calm_evening()

    async def _keep_backups(self):
        """Now and then, make a backup and restore it some days later."""
        if self._days_to_restore is None:
            if self._operator.random() < 0.15:
                self._stage.back_up()
                self._model.back_up(self._users.places)
                self._days_to_restore = self._operator.choice((1, 1, 2, 4, 9))
            return
        self._days_to_restore -= 1
        if not self._days_to_restore:
            await self._stage.restore()
            self._model.restore()
            self._model.counts["restores"] += 1
            self._days_to_restore = None

    async def _starts_in_good_health(self):
        if self._weather.outage:
            return False
        self._weather.clear()
        self._model.may_hear()
        return await self._quiet_poll()

    async def _flaky_long_run(self):
        """Read a bulk re-stamp while every few pages fail. It advances, so it needs no fallback."""
        requests = self._rig.arxiv.requests
        seen = len(requests)
        self._weather.make_stream_flaky()
        self._model.may_hear()
        await self._stage.poller.poll(self._stage.delivery.drain)
        self._model.counts["flaky long runs"] += 1
        detours = [r for r in requests[seen:] if r.path.startswith("/rss") or "set" in str(r.query)]
        if detours:
            self._model.fault(
                "wasted", f"{len(detours)} requests went round a stream that advanced"
            )

    async def _round(self):
        stage = self._stage
        random = self._random
        counts = self._model.counts
        if random.random() < (0.5 if self._weather.outage else 0.05):
            await stage.restart()
            counts["restarts"] += 1
        await self._users.act(stage.services)
        self._weather.strike()
        crash = self._plan_crash()
        # The model could not tell whether a command that a crash cut short has taken effect.
        self._may_meddle = crash not in ("at a random moment", "between storing and judging")
        self._model.may_hear()
        if await stage.until(self._crash, self._work(attempts=random.randint(1, 5))):
            counts[f"crashes {crash}"] += 1
            self._writes_to_crash = 0
            if random.random() < 0.3:  # what is half judged is delivered before the rest
                await stage.delivery.drain()
        self._posts_to_crash = 0
        self._writes_to_crash = 0
        self._may_meddle = False
        await self._users.act(stage.services)

    def _plan_crash(self):
        self._crash = asyncio.Event()
        random = self._random
        if (roll := random.random()) > 0.35:
            return None
        self._weather.cast_doubt()
        if roll > 0.22:
            self._writes_to_crash = random.choice((1, 1, 2, 3))
            return "between storing and judging"
        if roll > 0.07:
            self._posts_to_crash = random.randint(1, 3)
            return "after a post was stored"
        asyncio.get_running_loop().call_later(random.uniform(0, 0.1), self._crash.set)
        return "at a random moment"

    async def _work(self, attempts):
        await self._stage.load_catalogues()
        for _ in range(attempts):
            if await self._stage.poller.attempt():
                break
            self._wait(self._stage.poller.retry_seconds())
        await self._stage.core.picker.pick_due()
        await self._stage.delivery.drain()

    async def _calm_evening(self):
        self._go_to(self._day + timedelta(hours=23))
        self._weather.clear()
        self._model.may_hear()
        # A request can still time out on a busy machine, and a refusal that arXiv has cached lasts until midnight.
        if await self._quiet_poll() and await self._quiet_poll():
            await self._stage.core.picker.pick_due()
            await self._stage.delivery.drain()
            self._model.calm(self._users.places, self._literature.out_of_sight())
            self._literature.unhide(self._rig.arxiv)
            self._model.counts["calm evenings"] += 1
        await self._stage.prune()
        for channel in self._users.channels.values():
            for thread in [channel] if channel.parent else self._rig.discord.threads(channel)[-40:]:
                if not thread.archived:
                    self._rig.discord.archive(thread)

    async def _quiet_poll(self):
        self._go_to(now() + PAUSE)
        return await self._stage.load_catalogues() and await self._stage.poller.attempt()

    def _wait(self, seconds):
        self._go_to(now() + timedelta(seconds=seconds))

    def _go_to(self, moment):
        moment = max(moment, now())
        self._stage.clock.move_to(moment)
        self._rig.discord.forget_nonces()
        for place in self._users.places:
            place.digests_due += len(place.digest_times(self._reckoned, moment))
            place.picks_are_due |= bool(place.pick_times(self._reckoned, moment))
        self._reckoned = moment

    def _interrupted(self, step):
        """The step of a poll, after which users may change something before the poll goes on."""

        async def interrupted(*arguments):
            result = await step(*arguments)
            if self._may_meddle and self._random.random() < 0.1:
                await self._meddle()
            return result

        return interrupted

    async def _meddle(self):
        await self._users.act(self._stage.services)
        await self._users.waver(self._stage.services)
        self._model.may_hear()
        self._model.counts["interruptions of a poll by users"] += 1

    async def _on_matches(self, *arguments):
        self._writes_to_crash -= 1
        if self._writes_to_crash == 0:
            self._crash.set()
            await asyncio.Event().wait()
        await self._add_matches(*arguments)

    async def _on_message(self, message):
        self._users.read(message)
        self._model.counts["messages while the stream was down"] += self._weather.outage in (
            "stream",
            "OAI-PMH",
        )
        self._posts_to_crash -= 1
        if not self._posts_to_crash:
            self._crash.set()
            await asyncio.sleep(0.01)  # the crash comes before the reply
