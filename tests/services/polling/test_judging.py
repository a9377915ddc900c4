"""Judging from the database: what is read, what is shared, and what is dismissed unread."""

from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest

from bot.rules import names
from bot.rules.identity import Verdict
from bot.rules.people.authors import Author
from bot.services import clock
from bot.services.papers import store
from bot.services.polling import judging
from bot.services.polling.judging import Judge
from bot.services.viewer import OPERATOR
from storage.database import open_database
from storage.models import ids
from storage.models.paper import Paper
from storage.models.reports import Report
from storage.papers import catalogues
from storage.polling import reports
from storage.subscriptions import people
from tests.stage import open_stage

PARSING = ("Parsing low-resource languages with treebank transfer", "cs.CL")
MAGNETS = ("Magnon bands of a honeycomb antiferromagnet", "cond-mat.str-el")
_numbers = count(1)


def paper(*authors, about=PARSING):
    return Paper(f"{clock.now():%y%m}.{next(_numbers):05}", about[0], authors, categories=about[1:])


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "byline.db") as db:
        yield db


async def keep(db, *papers, reported=None):
    async with db.transaction() as tx:
        await store.save(tx, papers)
        if reported:
            await reports.put(
                tx, {stored.key: Report(reported, True, None, ()) for stored in papers}
            )
    return papers


async def follow(db, name, anchor=None, *, loaded=True):
    keys = store.follow_keys(name)
    async with db.transaction() as tx:
        if loaded:
            await catalogues.mark_read(tx, keys.query, keys.name_key, clock.now())
        return await people.add(tx, next(_numbers), name, anchor and anchor.key, keys)


async def judged(judge, person, new):
    claims = {person.anchor: True} if person.anchor else {}
    same = any(names.compare(person.name, author) is names.Likeness.SAME for author in new.authors)
    (judgement,) = await judge.papers(person, claims, [(new, same)])
    return judgement


async def test_a_name_is_read_once_for_all_its_people(db):
    his, hers = await keep(
        db, paper("Wei Wang", "Ada Brandt"), paper("Wei Wang", "Ilse Varga", about=MAGNETS)
    )
    (new,) = await keep(db, paper("Wei Wang", "Ada Brandt"))
    followed = [await follow(db, "Wei Wang", anchor) for anchor in (his, hers)]
    judge = Judge(db.read)
    with patch.object(store, "keys_of", wraps=store.keys_of) as reads:
        verdicts = [(await judged(judge, person, new)).verdict for person in followed]
    assert verdicts == [Verdict.THEIRS, Verdict.NOT]
    assert reads.call_count == 1


async def test_a_paper_that_arrives_later_extends_what_was_read(db):
    (first,) = await keep(db, paper("Wei Wang", "Ada Brandt"))
    person = await follow(db, "Wei Wang", first)
    judge = Judge(db.read)
    await judged(judge, person, paper("Wei Wang", "Ilse Varga"))
    await judged(judge, person, paper("Wei Wang", "Ada Brandt", "Nils Okoro"))
    assert (
        await judged(judge, person, paper("Wei Wang", "Nils Okoro"))
    ).reason == "shares a co-author: Nils Okoro"


async def test_a_name_that_was_dropped_from_memory_is_judged_alike(db):
    his, hers = await keep(db, paper("Wei Wang", "Ada Brandt"), paper("Lei Zhang", "Ilse Varga"))
    (new,) = await keep(db, paper("Wei Wang", "Lei Zhang", "Ada Brandt"))
    wang, zhang = await follow(db, "Wei Wang", his), await follow(db, "Lei Zhang", hers)
    with (
        patch.object(judging, "MOST_REMEMBERED", 1),
        patch.object(store, "keys_of", wraps=store.keys_of) as reads,
    ):
        judge = Judge(db.read)
        before, _, after = [await judged(judge, person, new) for person in (wang, zhang, wang)]
    assert before == after
    assert reads.call_count == 3


async def test_prepared_names_without_papers_cost_no_query(db):
    followed = [await follow(db, f"{given} Randulfsen") for given in ("Solveig", "Sven", "Sigrid")]
    (new,) = await keep(db, paper("S. Randulfsen", "A. Brandt"), reported=clock.now())
    judge = Judge(db.read)
    await judge.prepare(followed)
    with patch.object(db.read, "all", side_effect=AssertionError):
        assert {(await judged(judge, person, new)).verdict for person in followed} == {Verdict.NOT}


async def test_a_name_whose_catalogue_has_not_loaded_is_not_dismissed(db):
    person = await follow(db, "Solveig Randulfsen", loaded=False)
    assert (await judged(Judge(db.read), person, paper("S. Randulfsen"))).verdict is Verdict.UNSURE


@pytest.mark.parametrize(
    ("name", "printed", "about", "age", "expected"),
    [
        ("Solveig Randulfsen", "S. Randulfsen", PARSING, timedelta(days=9), Verdict.UNSURE),
        ("Solveig Randulfsen", "S. Randulfsen", MAGNETS, timedelta(days=9), Verdict.NOT),
        ("Solveig Randulfsen", "S. Randulfsen", PARSING, timedelta(), Verdict.NOT),
        ("Wei Wang", "W. Wang", PARSING, timedelta(days=9), Verdict.NOT),
    ],
)
async def test_earlier_papers_under_rare_initials_show_a_field(
    db, name, printed, about, age, expected
):
    await keep(db, paper(printed, "A. Brandt"), reported=clock.now() - age)
    (new,) = await keep(db, paper(printed, "I. Varga", about=about), reported=clock.now())
    assert (await judged(Judge(db.read), await follow(db, name), new)).verdict is expected


@pytest.mark.parametrize(("in_stream", "expected"), [(True, Verdict.NOT), (False, Verdict.UNSURE)])
async def test_a_family_name_that_the_stream_often_shows_is_no_longer_rare(db, in_stream, expected):
    relatives = [
        paper(*(f"{given} Randulfsen" for given in ("Arne", "Bo", "Eirik", "Liv")))
        for _ in range(100)
    ]
    await keep(db, *relatives, reported=clock.now() if in_stream else None)
    await keep(db, paper("Solveig Randulfsen", "Ada Brandt"))
    person = await follow(db, "Solveig Randulfsen")
    assert (
        await judged(Judge(db.read), person, paper("S. Randulfsen", "I. Varga"))
    ).verdict is expected


@pytest.mark.parametrize("has_initials_paper", [False, True])
async def test_a_rare_name_with_a_middle_name_is_shown_without_any_paper(db, has_initials_paper):
    if has_initials_paper:
        await keep(db, paper("S. Randulfsen", about=MAGNETS))
    person = await follow(db, "Solveig Randulfsen")
    judgement = await judged(Judge(db.read), person, paper("Solveig Marie Randulfsen"))
    assert judgement.verdict is Verdict.UNSURE


async def test_the_first_paper_of_a_rare_name_is_posted_under_a_longer_spelling(tmp_path):
    async with open_stage(tmp_path) as stage:
        await stage.poll()
        await stage.track("Solveig Randulfsen")
        await stage.load_catalogues()
        stage.rig.announce("S. Randulfsen")
        hers = stage.rig.announce("Solveig Marie Randulfsen")
        await stage.poll()
        assert await stage.deliver() == [hers]


async def test_a_paper_posted_under_initials_lends_its_coauthors_to_a_later_poll(tmp_path):
    team = ("H. Okonkwo", "Z. Kettering", "P. Oyelaran")
    async with open_stage(tmp_path) as stage:
        anchor = stage.rig.announce("Wei Wang", "Ada Kasparavicius", "Omar Randulfsen")
        await stage.poll()
        chosen = Author("Wei Wang", (ids.key_of(anchor),))
        await stage.services.tracking.track(OPERATOR, stage.place, chosen)
        await stage.load_catalogues()
        first = stage.rig.announce("W. Wang", "A. Kasparavicius", "O. Randulfsen", *team)
        await stage.poll()
        await stage.restart()
        second = stage.rig.announce("W. Wang", *team, categories=["astro-ph.SR"], title="Stars")
        await stage.poll()
        assert await stage.deliver() == [first, second]
