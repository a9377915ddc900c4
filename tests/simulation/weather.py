"""What goes wrong, on both sides."""

from collections import Counter
from itertools import cycle

from tests.simulation.literature import BLOCKED_WORD
from tests.standins.arxiv import FAULTS

DISCORD_FAULTS = (
    (500, False),
    (502, True),
    (503, False),
    (504, True),
    ("lost", True),
    (429, False),
)
REFUSALS = (
    (),
    ("view_channel",),
    ("embed_links",),
)  # never the history: without it, a post of unknown fate waits
OUTAGES = ("stream", "OAI-PMH", "arXiv", "Discord", "bot")
LONG_WAITS = (45, 600, 3600, 4 * 3600)  # seconds that a rate limit asks for
ENDLESS = 100  # more requests than any one round makes


class Weather:
    def __init__(self, random, model, rig, channels):
        self._random = random
        self._model = model
        self._channels = channels
        self._arxiv = rig.arxiv
        self._discord = rig.discord
        self._arxiv.cache_oai_errors = True
        self._discord.blocked_words = {BLOCKED_WORD}
        # In turn, so that even a short run meets every kind.
        self._arxiv_faults, self._discord_faults, self._outages = (
            cycle(random.sample(list(kinds), len(kinds)))
            for kinds in (FAULTS, DISCORD_FAULTS, OUTAGES)
        )
        self.outage = ""
        self._outage_days = 0
        self._laid = Counter()

    def dawn(self):
        random = self._random
        self._outage_days = max(0, self._outage_days - 1)
        if not self._outage_days:
            self.outage = next(self._outages) if random.random() < 0.07 else ""
            self._outage_days = random.choice((1, 2, 2, 3, 4, 8)) if self.outage else 0
        if self.outage:
            self._model.counts[f"days without {self.outage}"] += 1
        for place in self._channels:
            if random.random() < (0.02 if place.open else 0.2):
                self._set_open(place, not place.open)

    def strike(self):
        """Lay the faults for one round of polling and delivery."""
        random = self._random
        self.clear()
        self._lay_outage()
        while random.random() < 0.3:
            kind = next(self._arxiv_faults)
            # One in two waits for a later page, or for another service.
            when = random.choice((None, lambda query: "from" not in query))
            self._arxiv.fail_next(
                kind, 1 if kind == "hang" else random.choice((1, 1, 2, 4)), when=when
            )
        while random.random() < 0.25:
            kind, stored = next(self._discord_faults)
            self._discord.fail_next(kind, 1 if kind == 429 else random.randint(1, 3), stored=stored)
            if random.random() < 0.3:
                self._discord.fail_next(503, route="GET /(channels|guilds)|POST /users")
            self.cast_doubt()
        if random.random() < 0.1:
            self._discord.fail_next(429, random.randint(1, 4), seconds=random.choice(LONG_WAITS))
            self.cast_doubt()
        self._laid = self._pending()

    def make_stream_flaky(self):
        """Have one in every few requests fail, never two in a row."""
        requests = self._arxiv.requests
        period = self._random.randint(2, 4)
        kind = self._random.choice(("503", "429", "truncated", "drop"))
        self._arxiv.fail_next(
            kind, ENDLESS, path="/oai", when=lambda _: len(requests) % period == 0
        )
        self._laid = self._pending()

    def _pending(self):
        sides = {"arXiv": self._arxiv, "Discord": self._discord}
        return Counter(
            f"{name} faults met: {f.kind}{', for long' * (getattr(f, 'seconds', 0) in LONG_WAITS)}"
            for name, side in sides.items()
            for f in side.pending_faults
        )

    def _lay_outage(self):
        self._arxiv.down = self.outage == "arXiv"
        if self.outage == "stream":
            self._arxiv.fail_next(
                503, ENDLESS, path="/oai", retry_after=0, when=lambda query: "set" not in str(query)
            )
        elif self.outage == "OAI-PMH":
            self._arxiv.fail_next(503, ENDLESS, path="/oai")
        elif self.outage == "Discord":
            self._discord.fail_next(503, ENDLESS, route=" /(channels|guilds)")
            self.cast_doubt()

    def cast_doubt(self):
        for place in self._channels:
            place.maybe_sent = True

    def clear(self):
        self._model.counts.update(self._laid - self._pending())
        self._laid.clear()
        self._arxiv.down = False
        self._arxiv.clear_faults()
        self._discord.clear_faults()

    def end(self):
        self.outage = ""
        for place in self._channels:
            self._set_open(place, True)

    def _set_open(self, place, is_open):
        place.open = is_open
        if is_open:
            self._discord.allow(self._channels[place])
        else:
            self._discord.forbid(self._channels[place], *self._random.choice(REFUSALS))
            self._model.counts["closures"] += 1
            place.maybe_sent = True  # what was composed before the refusal goes out as it is
