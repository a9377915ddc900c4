"""Lists of 120 long and hostile names still fit a message."""

import random
from datetime import UTC, datetime

import pytest

from bot.chat.cards import choices, doubts, imports, tracking
from bot.formats.watchlist import Entry, Problem
from bot.rules.people.grouping import Namesake
from bot.services.subscriptions.choices import NameChoice, OpenChoices
from bot.services.subscriptions.review import Following, OpenNames, OpenPaper, OpenPapers
from bot.services.subscriptions.watchlists import Import
from storage.models.destinations import Place
from storage.models.matches import Outcome
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.subscriptions.review import Doubt
from tests.chat.cards.test_hostile_text import check, paper, text

SNOWFLAKE = 2**63 - 1
PLACE = Place(SNOWFLAKE, SNOWFLAKE)
SCOPE = str(SNOWFLAKE)
KEY = 20270399999
ALL_OPTIONS = Options("cond-mat.mes-hall", SNOWFLAKE, SNOWFLAKE, 100_000, citations=True)


def subscription(number, name, *, everyone=False):
    person = Person(number, name, None, has_namesakes=True)
    since = datetime(2027, 3, 1, tzinfo=UTC)
    return Subscription(10**9 + number, 1, PLACE, person, name, ALL_OPTIONS, False, since, everyone)


def name(rng):
    return f"N{text(rng, 100)}"[:100]


def choice(rng, number):
    people = [
        Namesake([KEY - person], "cs.CL", [name(rng)], text(rng, 150), name(rng))
        for person in range(rng.choice([1, 30]))
    ]
    colleagues = [name(rng) for _ in range(rng.choice([0, 1, 5]))]
    return NameChoice(
        subscription(number, name(rng)), people, colleagues, is_safe=len(colleagues) > 1
    )


@pytest.mark.parametrize("seed", range(5))
def test_names_to_settle(seed):
    rng = random.Random(seed)
    shared = [choice(rng, number) for number in range(120)]
    settled = [subscription(number, name(rng), everyone=number % 2 == 0) for number in range(25)]
    check(choices.names(OpenNames(SCOPE, OpenChoices(shared, 5000), settled), page=1), [])
    for each in shared[:10]:
        check(choices.one_name_of_list(each, SCOPE), [])

    entries = [Entry(name(rng), line) for line in range(120)]
    problems = [Problem(line, text(rng, 200), text(rng, 50)) for line in range(120)]
    unknown = {entry: [name(rng)] * 3 for entry in entries}
    done = Import(
        PLACE, [text(rng, 300)], problems, entries, entries, unknown, shared, entries, final=True
    )
    check(imports.report(done), [])


@pytest.mark.parametrize("seed", range(5))
def test_papers_to_answer(seed):
    rng = random.Random(seed)
    waiting = []
    for number in range(1, 21):
        followed = subscription(number, name(rng))
        asked = paper(rng, number)
        doubt = Doubt(followed.id, asked.key, name(rng), Outcome.UNSURE, text(rng, 60), 1 / number)
        waiting.append(OpenPaper(followed, asked, doubt))
    answered = [
        (question.subscription, question.paper.key) for question in waiting[-doubts.PAGE_SIZE :]
    ]
    for number in (0, doubts.SHORTLIST):
        reply = doubts.page(OpenPapers(SCOPE, waiting, answered, theirs=True), number)
        check(reply, [question.paper for question in waiting[: doubts.PAGE_SIZE]])


def test_what_is_followed():
    rng = random.Random(0)
    following = [subscription(number, name(rng)) for number in range(120)]
    check(tracking.overview(Following(following, has_doubts=True), "server", 1), [])
