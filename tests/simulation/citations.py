"""Citation alerts, day by day, while Semantic Scholar refuses nine requests in ten or is down.

It also merges records and briefly says 0, and the bot is now and then restored from a backup.
"""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

from bot import app
from bot.rules.people.authors import Author
from bot.services.citations import pruning
from bot.services.viewer import OPERATOR
from storage.models import ids
from storage.models.destinations import DeliveryMode, Place
from storage.models.subscriptions import Options
from tests.rig import old
from tests.simulation.days import SHIPPED_WAITS
from tests.simulation.model import Model, now
from tests.simulation.shortcuts import skipped_waits
from tests.stage import open_stage
from tests.standins.scholar import ScholarStandIn

FAMOUS = "Annika Lindqvist"  # only her papers get floods and merges, which are told as a number
OTHERS = ("Marisol Quintanilla", "Tobias Achterberg", "Gudrun Eisenhauer")
PAPERS = {
    f"240{month}.0010{number}": author
    for number, author in enumerate((FAMOUS, *OTHERS))
    for month in range(1, 5)
}
HERS = [paper for paper, author in PAPERS.items() if author == FAMOUS]
FLOOD = 200
LAST_DAYS = 9  # without faults or news, so that the weekly digest falls due
TITLE = re.compile(r"work number (\d+)", re.IGNORECASE)
REST = re.compile(r"And ([\d,]+) more citing paper")
OLDER = re.compile(r"([\d,]+) older citing paper")
LONG_AGO = "2024-12-01"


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
    for_all: bool = False  # its setting for citations
    own_options: dict[str, bool | None] = field(default_factory=dict)  # of each followed author

    @property
    def wanted(self):
        options = self.own_options.items()
        return {author for author, own in options if (self.for_all if own is None else own)}


async def simulate(folder, days, seed):
    """Run that many days, and return a model with their counts and the verdict."""
    catalogue = [
        old(paper, author, f"Colleague {author.split()[1]}son") for paper, author in PAPERS.items()
    ]
    async with ScholarStandIn() as scholar:
        options = SHIPPED_WAITS | scholar.options | {"semantic_scholar_delay_seconds": None}
        async with open_stage(folder, catalogue, **options) as stage:
            run = Run(seed, stage, scholar)
            with skipped_waits(lambda seconds: stage.skip(seconds=seconds)):
                await run.live(days)
    return run.model


class Run:
    def __init__(self, seed, stage, scholar):
        self.model = Model()
        self._random = Random(f"{seed} citations")
        # Some crashes fall at a real moment. What the world does must not depend on when they fell.
        self._world = Random(f"{seed} world")
        self._stage = stage
        self._scholar = scholar
        self._readers = {}  # by their channel's id
        self._works = []  # for each citing paper, by number: its day, and the papers that it cites
        self._records = {}  # the first record of each citing paper, by number
        self._merged = set()  # the citing papers that a merge brought, which nobody should name
        self._unreadable = set()  # authors of whom a zero denies this refresh a first reading
        self._has_backup = False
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
            if await self._stage.until(self._crash, self._work()):
                self.model.counts["crashes"] += 1
            else:
                await self._back_up_or_restore()
        self._is_calm = True
        self._scholar.zeroed.clear()
        for _ in range(LAST_DAYS):
            self._stage.skip(days=1)
            await self._work()
        self._judge()

    async def _move_in(self):
        """Three channels want the same citations throughout. Returns a fourth, which does not."""
        for paper in PAPERS:
            self._scholar.know(paper, citations=self._random.randrange(30))
        for delivery in ("instant", "daily", "weekly"):
            reader = self._add_reader(delivery)
            await self._set_for_all(reader, delivery != "daily")
            for author in (FAMOUS, *self._random.sample(OTHERS[:2], self._random.randint(1, 2))):
                await self._follow(reader, author, None if reader.for_all else True)
            await self._follow(reader, OTHERS[2], False if reader.for_all else None)
            await self._stage.services.preferences.configure(
                reader.place, delivery=DeliveryMode(delivery)
            )
        return self._add_reader("visitor")

    def _add_reader(self, name):
        channel = self._stage.discord.add_channel("text")
        self._readers[channel.id] = Reader(name, Place(channel.guild, channel.id), set())
        return self._readers[channel.id]

    async def _follow(self, reader, author, own_option):
        await self._stage.services.tracking.track(
            OPERATOR,
            reader.place,
            Author(author),
            Options(citations=own_option),
            clear=["citations"],
        )
        assert await self._stage.load_catalogues()
        reader.own_options[author] = own_option
        self._note_wishes(reader)

    async def _set_for_all(self, reader, is_on):
        await self._stage.services.preferences.configure(reader.place, citations=is_on)
        reader.for_all = is_on
        self._note_wishes(reader)

    def _note_wishes(self, reader):
        earlier = reader.settled | reader.fresh
        for author in earlier - reader.wanted:
            reader.settled.discard(author)
            reader.fresh.discard(author)
            reader.owed -= self._citing(author)
        for author in reader.wanted - earlier:
            reader.fresh.add(author)
            # It starts from the stored reading, which can be as old as the last refresh.
            reader.allowed |= {
                number
                for number in self._citing(author)
                if self._works[number][0] >= self._refreshed_on
            }

    async def _change_mind(self, reader):
        if self._random.random() > 0.25:
            return
        self._has_backup = False  # a restore would undo this, which the model does not follow
        author = self._random.choice(OTHERS)
        if self._random.random() < 0.4:
            self.model.counts["changes of the setting"] += 1
            await self._set_for_all(reader, not reader.for_all)
            return
        self.model.counts["follows and unfollows"] += 1
        if author in reader.own_options and self._random.random() < 0.5:
            await self._stage.services.tracking.untrack(OPERATOR, reader.place, author)
            del reader.own_options[author]
            self._note_wishes(reader)
        else:
            await self._follow(reader, author, self._random.choice([None, None, True, False]))

    async def _back_up_or_restore(self):
        if self._has_backup and self._random.random() < 0.3:
            await self._stage.restore()
            await self._stage.poll()
            self._has_backup = False
            self.model.counts["restores"] += 1
        elif not self._has_backup:
            self._stage.back_up()
            self._has_backup = True

    def _citing(self, author):
        return {
            number
            for number, (_, cited) in enumerate(self._works)
            if author in map(PAPERS.get, cited)
        }

    async def _work(self):
        stage = self._stage
        began_on = now().date()
        self._unreadable = {PAPERS[paper] for paper in self._scholar.zeroed}
        await self._press_cited_by()
        await app.new_refresher(stage.core).refresh()
        self._refreshed_on = began_on
        for reader in self._readers.values():
            reader.settled |= reader.fresh - self._unreadable
            reader.fresh &= self._unreadable
        await stage.delivery.drain()
        await pruning.prune(stage.db)

    async def _press_cited_by(self):
        """Someone sees a paper's new citations before the refresh does, which changes no alert."""
        if self._random.random() < 0.5:
            key = ids.key_of(self._random.choice(list(PAPERS)))
            pages = [page async for page in self._stage.services.cited_by.pages(key, 0, user=1)]
            self.model.counts["failed lists" if pages[-1].problem else "lists shown"] += 1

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
        random = self._world
        counts = self.model.counts
        counts["days"] += 1
        self._outage_days = max(0, self._outage_days - 1)
        if not self._outage_days and random.random() < 0.06:
            self._outage_days = random.randint(2, 6)
        counts["days of outage"] += bool(self._outage_days)
        for _ in range(random.randrange(3)):
            day = random.choice((str(self._today), LONG_AGO))
            self._publish(random.sample(list(PAPERS), random.randint(1, 3)), day)
        if counts["days"] % 100 == 10:
            for _ in range(FLOOD):
                self._publish(HERS[:1], str(self._today))
        self._churn()

    def _churn(self):
        """Semantic Scholar's records change, though nothing new has been published."""
        random = self._world
        if random.random() < 0.1:
            self._merge(random.choice(HERS))
        self._scholar.zeroed.clear()
        if random.random() < 0.3:
            # A zero for a paper that the bot has never seen cited cannot be told from the truth.
            followed = set().union(*(reader.settled for reader in self._readers.values()))
            paper = random.choice([paper for paper in PAPERS if PAPERS[paper] in followed])
            self._scholar.zeroed.add(paper)
            self._unreadable.add(PAPERS[paper])
            self.model.counts["brief zeros"] += 1
        for number in range(len(self._works))[-5:]:
            if random.random() < 0.2:
                self._give_doi(number)
        if self._works and random.random() < 0.3:
            self._duplicate(random.randrange(len(self._works)))
        if random.random() < 0.3:  # a lost record can hide a new one in the count
            citing = self._scholar.citing[random.choice(list(PAPERS))]
            if citing and citing[0]["title"].startswith("Earlier"):
                del citing[0]

    def _publish(self, cited, day):
        number = len(self._works)
        self._works.append((self._today, cited))
        self._records[number] = self._scholar.cite(*cited, title=f"Work number {number}", day=day)
        authors = {PAPERS[paper] for paper in cited}
        for reader in self._readers.values():
            if authors & reader.settled:
                reader.owed.add(number)
            if authors & (reader.settled | reader.fresh):
                reader.allowed.add(number)

    def _merge(self, paper):
        """The paper's record absorbs its journal version's, with the citations of years ago."""
        for _ in range(self._world.randint(11, 40)):
            self._merged.add(len(self._works))
            self._publish([paper], LONG_AGO)
        self.model.counts["merges"] += 1

    def _give_doi(self, number):
        """The citing paper's link changes. In a merge, so does Semantic Scholar's id for it."""
        record = self._records[number]
        record["externalIds"] = {"DOI": f"10.1234/{number}"}
        if self._world.random() < 0.5:
            record["paperId"] = f"{number:040}"
        self.model.counts["changed links"] += 1

    def _duplicate(self, number):
        """Its journal version gets a record of its own."""
        _, cited = self._works[number]
        day = self._records[number]["publicationDate"]
        self._scholar.cite(
            *cited,
            title=f"WORK NUMBER {number}.",
            authors=["P. Ullman"],
            day=day,
            DOI=f"10.1234/{number}",
        )
        self.model.counts["second records"] += 1

    async def _on_message(self, message):
        reader = self._readers[message.channel.id]
        reader.named.update(map(int, TITLE.findall(message.text)))
        if REST.search(message.text):
            self._has_backup = False  # a restore may repeat a flood's count, as docs/posts.md says
        for number in REST.findall(message.text) + OLDER.findall(message.text):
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
            model.counts["citations counted"] += reader.counted
            for number, times in reader.named.items():
                if times > 1:
                    model.fault("repeated", f"work {number} in {reader.name}")
                if number not in reader.allowed or number in self._merged:
                    model.fault("unwanted", f"work {number} in {reader.name}")
            unnamed = sorted(reader.owed - reader.named.keys())
            if len(unnamed) != reader.counted:
                kind = "missed" if len(unnamed) > reader.counted else "repeated"
                model.fault(
                    kind,
                    f"{reader.name} got {reader.counted} as a number, for the {len(unnamed)} unnamed",
                )
