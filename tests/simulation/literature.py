"""What arXiv announces and changes."""

from datetime import timedelta

from tests.rig import old
from tests.simulation.model import ACCEPTED, ADDED, NEW, PUBLISHED, Paper

AUTHORS = (
    *(
        "Annika Lindqvist",
        "Oskar Brandt",
        "Zoë Müller",
        "Pál Erdős",
        "José Núñez",
        "Changlong Yu",
        "Priya Raman",
    ),
    *(
        "Kwame Mensah",
        "Jan van der Berg",
        "Haruto Sato",
        "Leila Haddad",
        "Nora Quist",
        "Ivan Petrov",
        "Mele Tupou",
    ),
)
STRANGERS = tuple(
    f"{given} {family}" for given in ("Tove", "Ugo", "Wren") for family in ("Falk", "Gallo", "Ito")
)
TOPICS = ("kagome", "lensing", "sheaves", "magnons")
CATEGORIES = ("cs.LG", "cs.CL", "math.CO", "hep-th", "quant-ph", "astro-ph.GA")
BLOCKED_WORD = "jackpot"
# Old papers that still change, and those that are only ever re-stamped.
LIVE = 40
DORMANT = 90


class Literature:
    def __init__(self, random, model):
        self._random = random
        self._model = model
        self._papers = [self._invent(f"23{n % 12 + 1:02}.{n + 100:05}") for n in range(LIVE)]
        self._dormant = [self._invent(f"19{n % 12 + 1:02}.{n + 100:05}") for n in range(DORMANT)]
        self._hidden = []
        self._had = set()
        self._days_to_restamp = random.randint(3, 8)

    def back_catalogue(self):
        return [
            old(paper.id, *paper.authors, **_fields(paper))
            for paper in self._papers + self._dormant
        ]

    def announcement(self, rig):
        random = self._random
        for _ in range(random.choice((0, 1, 2, 3))):
            self._change(
                rig.arxiv, random.choice((self._revise,) * 4 + (self._add_author, self._withdraw))
            )
        for _ in range(25 if random.random() < 0.03 else random.randint(3, 9)):
            self._announce(rig)

    def edits(self, arxiv):
        """Small changes arrive at any hour."""
        if self._random.random() < 0.8:
            edits = (self._touch, self._cross_list, self._publish, self._accept, self._deposit)
            self._change(arxiv, self._random.choice(edits))
        recent = self._random.choice(self._papers[-60:])
        if recent not in self._hidden:
            self._cross_list(arxiv, recent)

    def is_restamp_due(self):
        """Ask once a day."""
        self._days_to_restamp -= 1
        return self._days_to_restamp == 0

    def restamp(self, arxiv):
        self._days_to_restamp = self._random.randint(15, 60)
        self._model.counts["bulk re-stamps"] += 1
        for paper in self._dormant:
            arxiv.touch(paper.id)

    def out_of_sight(self):
        """Hidden papers that no later id gives away."""
        newest = max(paper.id for paper in self._papers[-50:] if paper not in self._hidden)
        return [paper for paper in self._hidden if paper.id > newest]

    def unhide(self, arxiv):
        self._hidden = self.out_of_sight()
        arxiv.hidden = {paper.id for paper in self._hidden}

    def close(self, rig):
        """One last paper, whose id gives away any that are hidden."""
        self._papers.append(Paper(rig.announce(STRANGERS[0]), [], [], []))

    def _invent(self, paper_id):
        random = self._random
        authors = random.sample(AUTHORS, random.choice((0, 0, 1, 1, 1, 2, 3))) + random.sample(
            STRANGERS, 2
        )
        words = [word for word in (*TOPICS, BLOCKED_WORD) if random.random() < 0.05]
        return Paper(paper_id, authors, words, random.sample(CATEGORIES, random.randint(1, 2)))

    def _announce(self, rig):
        paper = self._invent("")
        counts = self._model.counts
        held = self._random.randint(5, 60) if self._random.random() < 0.05 else 0
        submitted = rig.arxiv.now - timedelta(days=1 + held)
        paper.id = rig.announce(*paper.authors, published=f"{submitted:%FT%TZ}", **_fields(paper))
        self._papers.append(paper)
        self._model.happen(paper, NEW)
        counts.update({"papers": 1, "papers held": bool(held)})
        if self._random.random() < 0.03:
            counts["papers hidden"] += 1
            self._hidden.append(paper)
            rig.arxiv.hidden.add(paper.id)

    def _change(self, arxiv, change):
        paper = self._random.choice(
            self._random.choice((self._papers[-20:], self._papers[:LIVE], self._papers))
        )
        if paper not in self._hidden and not arxiv.papers[paper.id].withdrawals:
            change(arxiv, paper)

    def _revise(self, arxiv, paper, **fields):
        arxiv.revise(paper.id, **fields)
        self._model.counts["revisions"] += 1
        self._model.happen(paper, f"version-{len(arxiv.papers[paper.id].versions)}")

    def _add_author(self, arxiv, paper):
        name = self._random.choice(AUTHORS)
        # Whether an author joined a paper that the bot has yet to see cannot be told, even by a model.
        if name in paper.authors or any(news.paper is paper for news in self._model.unheard):
            return
        if self._first_time(paper, ADDED):
            self._revise(arxiv, paper, authors=[*paper.authors, name])
            paper.authors.append(name)
            self._model.happen(paper, ADDED)

    def _withdraw(self, arxiv, paper):
        arxiv.withdraw(paper.id)
        self._model.happen(paper, f"withdrawal-{len(arxiv.papers[paper.id].versions)}")

    def _publish(self, arxiv, paper):
        field, value = self._random.choice((("doi", "10.1000/sim"), ("journal_ref", "J. Sim. 1")))
        arxiv.touch(paper.id, **{field: value})
        gained = self._first_time(paper, field)
        if self._first_time(paper, PUBLISHED):
            self._model.happen(paper, PUBLISHED)
        elif gained:
            self._model.recur(paper, PUBLISHED)

    def _accept(self, arxiv, paper):
        arxiv.touch(paper.id, comment="Accepted at SIM 2027")
        if self._first_time(paper, ACCEPTED) and (paper, PUBLISHED) not in self._had:
            self._model.happen(paper, ACCEPTED)

    def _deposit(self, arxiv, paper):
        """A repository's DOI is no news."""
        if (paper, "doi") not in self._had:
            arxiv.touch(paper.id, doi="10.5281/zenodo.1")
            self._model.counts["repository DOIs"] += 1

    def _cross_list(self, arxiv, paper):
        if (category := self._random.choice(CATEGORIES)) not in paper.categories:
            arxiv.cross_list(paper.id, category)
            self._model.cross_list(paper, category)
            self._model.counts["cross-lists"] += 1

    def _touch(self, arxiv, paper):
        remark = "Accepted at" if (paper, ACCEPTED) in self._had else "Submitted to"
        arxiv.touch(paper.id, comment=f"{self._random.randint(2, 99)} pages. {remark} SIM 2027")
        self._model.counts["touches"] += 1

    def _first_time(self, paper, mark):
        first = (paper, mark) not in self._had
        self._had.add((paper, mark))
        return first


def _fields(paper):
    return {
        "title": " ".join(["Remarks on", *paper.words, "models"]),
        "categories": list(paper.categories),
    }
