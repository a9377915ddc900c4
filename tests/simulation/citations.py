"""Citation alerts, day by day, while Semantic Scholar refuses nine requests in ten or is down."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

from bot import app
from bot.rules.authors import Author
from bot.services.citations import pruning
from storage.models.destinations import DeliveryMode, Place
from storage.models.subscriptions import Options
from tests.rig import old
from tests.simulation.days import SHIPPED_WAITS
from tests.simulation.model import Model, now
from tests.simulation.shortcuts import skipped_waits
from tests.stage import open_stage
from tests.standins.scholar import ScholarStandIn

FAMOUS = "Annika Lindqvist"  # only her papers get floods, whose rest is told as a number
OTHERS = ("Marisol Quintanilla", "Tobias Achterberg", "Gudrun Eisenhauer")
PAPERS = {
    f"240{month}.0010{number}": author
    for number, author in enumerate((FAMOUS, *OTHERS))
    for month in range(1, 5)
}
FLOOD = 200
LAST_DAYS = 9  # without faults or news, so that the weekly digest falls due
TITLE = re.compile(r"work number (\d+)", re.IGNORECASE)
REST = re.compile(r"And ([\d,]+) more citing paper")


@dataclass
class Reader:
    """A place, and the citing papers, by number, that it should hear of."""

    name: str
    place: Place
    settled: set[str]  # followed since before the end of a refresh
    fresh: set[str] = field(default_factory=set)  # followed since then
    owed: set[int] = field(default_factory=set)
    allowed: set[int] = field(default_factory=set)  # depends on when the first reading fell
    named: Counter = field(default_factory=Counter)
    counted: int = 0  # told only as a number


async def simulate(folder, days, seed):
    """Run that many days, and return a model with their counts and the verdict."""
    catalogue = [
        old(paper, author, f"Colleague {author.split()[1]}son") for paper, author in PAPERS.items()
    ]
    async with ScholarStandIn() as scholar:
        options = SHIPPED_WAITS | scholar.options | {"semantic_scholar_delay_seconds": None}
        async with open_stage(folder, catalogue, **options) as stage:
            run = Run(Random(f"{seed} citations"), stage, scholar)
            with skipped_waits(lambda seconds: stage.skip(seconds=seconds)):
                await run.live(days)
    return run.model


class Run:
    def __init__(self, random, stage, scholar):
        self.model = Model()
        self._random = random
        self._stage = stage
        self._scholar = scholar
        self._readers = {}  # by their channel's id
        self._works = []  # for each citing paper, by number: its day, and the papers that it cites
        self._today = now().date()
        self._is_calm = True
        self._outage_days = 0
        self._refreshed_on = self._today  # when the last finished refresh began
        self._crash = asyncio.Event()
        scholar.fault = self._on_request
        stage.discord.on_message = self._on_message

    async def live(self, days):
        visitor = await self._move_in()
        await self._work()
        self._is_calm = False
        while self.model.counts["days"] < days:
            self._stage.skip(hours=self._random.randint(2, 24))
            self._catch_up()
            await self._change_mind(visitor)
            self._crash = asyncio.Event()
            if self._random.random() < 0.2:
                asyncio.get_running_loop().call_later(self._random.uniform(0, 0.1), self._crash.set)
            self.model.counts["crashes"] += await self._stage.until(self._crash, self._work())
        self._is_calm = True
        for _ in range(LAST_DAYS):
            self._stage.skip(days=1)
            await self._work()
        self._judge()

    async def _move_in(self):
        """Three channels follow the same people throughout. Returns a fourth, which does not."""
        for paper in PAPERS:
            self._scholar.know(paper, citations=self._random.randrange(30))
        for delivery in ("instant", "daily", "weekly"):
            reader = self._add_reader(delivery)
            for author in (FAMOUS, *self._random.sample(OTHERS[:2], self._random.randint(1, 2))):
                await self._follow(reader, author)
            await self._stage.services.preferences.configure(
                reader.place, delivery=DeliveryMode(delivery)
            )
        return self._add_reader("visitor")

    def _add_reader(self, name):
        channel = self._stage.discord.add_channel("text")
        self._readers[channel.id] = Reader(name, Place(channel.guild, channel.id), set())
        return self._readers[channel.id]

    async def _follow(self, reader, author):
        await self._stage.services.tracking.track(
            reader.place, Author(author), Options(citations=True)
        )
        assert await self._stage.load_catalogues()
        reader.fresh.add(author)
        # It starts from the stored reading, which can be as old as the last refresh.
        reader.allowed |= {
            number
            for number in self._citing(author)
            if self._works[number][0] >= self._refreshed_on
        }

    async def _change_mind(self, reader):
        if self._random.random() > 0.15:
            return
        author = self._random.choice(OTHERS)
        self.model.counts["follows and unfollows"] += 1
        if author not in reader.settled | reader.fresh:
            await self._follow(reader, author)
            return
        await self._stage.services.tracking.untrack(reader.place, author)
        reader.settled.discard(author)
        reader.fresh.discard(author)
        reader.owed -= self._citing(author)

    def _citing(self, author):
        return {
            number
            for number, (_, cited) in enumerate(self._works)
            if author in map(PAPERS.get, cited)
        }

    async def _work(self):
        stage = self._stage
        began_on = now().date()
        async with app.open_refresher(stage.rig.settings, stage.core) as refresher:
            await refresher.refresh()
        self._refreshed_on = began_on
        for reader in self._readers.values():
            reader.settled |= reader.fresh
            reader.fresh.clear()
        await stage.delivery.drain()
        await pruning.prune(stage.db)

    def _on_request(self, papers):
        """The world moves on while the bot waits for an answer."""
        self._catch_up()
        if self._is_calm:
            return None
        status = None
        if self._outage_days:
            status = 503
        elif self._random.random() < 0.9:
            status = 429
        self.model.counts[f"requests met with {status or 200}"] += 1
        if self._random.random() < 0.01:
            self._crash.set()
        return status

    def _catch_up(self):
        while self._today < now().date():
            self._today += timedelta(days=1)
            if not self._is_calm:
                self._dawn()

    def _dawn(self):
        random = self._random
        counts = self.model.counts
        counts["days"] += 1
        self._outage_days = max(0, self._outage_days - 1)
        if not self._outage_days and random.random() < 0.06:
            self._outage_days = random.randint(2, 6)
        counts["days of outage"] += bool(self._outage_days)
        for _ in range(random.randrange(3)):
            self._publish(random.sample(list(PAPERS), random.randint(1, 3)))
        if counts["days"] % 100 == 10:
            for _ in range(FLOOD):
                self._publish([next(iter(PAPERS))])
        if self._works and random.random() < 0.3:
            self._duplicate(random.randrange(len(self._works)))
        if random.random() < 0.3:  # a lost record can hide a new one in the count
            citing = self._scholar.citing[random.choice(list(PAPERS))]
            if citing and citing[0]["title"].startswith("Earlier"):
                del citing[0]

    def _publish(self, cited):
        number = len(self._works)
        self._works.append((self._today, cited))
        day = self._random.choice((str(self._today), "2024-12-01"))
        self._scholar.cite(*cited, title=f"Work number {number}", day=day)
        authors = {PAPERS[paper] for paper in cited}
        for reader in self._readers.values():
            if authors & reader.settled:
                reader.owed.add(number)
            if authors & (reader.settled | reader.fresh):
                reader.allowed.add(number)

    def _duplicate(self, number):
        """Its journal version gets a record of its own."""
        _, cited = self._works[number]
        self._scholar.cite(
            *cited, title=f"WORK NUMBER {number}.", authors=["P. Ullman"], DOI=f"10.1234/{number}"
        )
        self.model.counts["second records"] += 1

    async def _on_message(self, message):
        reader = self._readers[message.channel.id]
        reader.named.update(map(int, TITLE.findall(message.text)))
        for number in REST.findall(message.text):
            reader.counted += int(number.replace(",", ""))
        self.model.counts["messages"] += 1
        self._stage.discord.forget_nonces()
        if not self._is_calm and self._random.random() < 0.1:
            self._crash.set()
            await asyncio.sleep(0.01)  # the crash comes before the reply

    def _judge(self):
        model = self.model
        for reader in self._readers.values():
            model.counts["citations owed"] += len(reader.owed)
            model.counts["citations named"] += reader.named.total()
            model.counts["citations counted in a flood"] += reader.counted
            for number, times in reader.named.items():
                if times > 1:
                    model.fault("repeated", f"work {number} in {reader.name}")
                if number not in reader.allowed:
                    model.fault("unwanted", f"work {number} in {reader.name}")
            unnamed = sorted(reader.owed - reader.named.keys())
            if len(unnamed) != reader.counted:
                kind = "missed" if len(unnamed) > reader.counted else "repeated"
                model.fault(
                    kind,
                    f"{reader.name} got {reader.counted} as a number, for the {len(unnamed)} unnamed",
                )
