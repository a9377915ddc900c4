"""Correcting a person's record, and undoing that."""

import pytest

from bot.errors import UserError
from bot.rules.people.authors import Author
from bot.services import clock
from bot.services.authors.group import GroupQuery
from bot.services.papers import pruning
from bot.services.subscriptions.corrections import Correction
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.models import ids
from storage.models.destinations import Place
from storage.models.matches import Kind, Match, Outcome
from storage.models.posts import Question
from storage.models.subscriptions import Options
from storage.polling import matches
from storage.subscriptions import changes, subscriptions
from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICIST_IDS,
    PHYSICISTS,
    WEI,
    two_wei_wangs,
)
from tests.rig import old
from tests.stage import open_stage

ADA, HOLM, OMAR = "Ada Brandt", "Ada Holm", "Omar Sesay"
AS_BRANDT, AS_HOLM, BY_INITIAL = "2401.00001", "2201.00001", "2301.00001"
STUDENT = 400000000000000003
ORCID = "0000-0002-1825-0097"


class Reader(Viewer):
    """A member who can see every channel, and manages none."""

    async def right_in(self, place):
        return Right.SEE


class Lab:
    """The services as the operator uses them in one channel."""

    def __init__(self, stage, place):
        self.stage = stage
        self.place = place
        self.viewer = OPERATOR.within(place.owner)

    @property
    def services(self):
        return self.stage.services

    def next_door(self, owner=None):
        channel = self.stage.discord.add_channel()
        return Lab(self.stage, Place(owner or channel.guild, channel.id))

    async def track(self, name, paper=None, clear=(), author_id="", **options):
        author = Author(name, (ids.key_of(paper),) if paper else (), author_id=author_id)
        tracked = await self.services.tracking.track(
            self.viewer, self.place, author, Options(**options), clear=clear
        )
        assert await self.stage.load_catalogues()
        return tracked

    async def untrack(self, name):
        return (await self.services.tracking.untrack(self.viewer, self.place, name)).change

    async def correct(self, name, by=None, **options):
        viewer = by or self.viewer
        found = await self.services.records.find(viewer, self.place, name)
        corrected = await self.services.records.correct(viewer, found, Correction.parse(**options))
        assert await self.stage.load_catalogues()
        return corrected.change

    async def undo(self, change, by=None):
        await self.services.undoing.undo(by or self.viewer, change)

    async def following(self):
        return await subscriptions.at_place(self.stage.db.read, self.place.id)

    async def export(self):
        return await self.services.watchlists.export(self.viewer, self.place)

    async def import_file(self, file):
        importing = self.services.watchlists.import_file(
            self.viewer, self.place, file, "list.csv", roles=()
        )
        assert (await anext(importing)).problems == []
        await importing.aclose()

    async def listed(self):
        listing = await self.services.group_lists.whole(self.viewer, GroupQuery(self.place.id))
        return {ids.id_of(key) for key in listing.keys}

    async def write_verdict(self, subscription, paper, outcome, likelihood):
        """Store a match, as a poll does after judging."""
        key = ids.key_of(paper)
        match = Match(subscription, key, Kind.NEW, "", HOLM, outcome, "", likelihood)
        async with self.stage.db.transaction() as tx:
            await matches.add(tx, [match], clock.now())

    async def posts(self, *authors, **fields):
        """Announce a paper, and return whether the first channel gets it."""
        paper = self.stage.rig.announce(*authors, **fields)
        await self.stage.poll()
        return paper in await self.stage.deliver()


@pytest.fixture
async def lab(tmp_path):
    papers = [
        old(AS_BRANDT, ADA, OMAR, **PARSING),
        old(AS_HOLM, HOLM, OMAR, **PARSING),
        old(BY_INITIAL, "A. Brandt", "Ilse Varga", **KAGOME),
        *two_wei_wangs(),
    ]
    async with open_stage(tmp_path, papers) as stage:
        await stage.poll()
        yield Lab(stage, stage.place)


@pytest.mark.parametrize("paper", [None, AS_BRANDT])
async def test_another_name_counts_wherever_the_first_does(lab, paper):
    await lab.track(ADA, paper)
    await lab.correct(ADA, also=HOLM)
    assert await lab.listed() == {AS_BRANDT, AS_HOLM}
    assert await lab.posts(HOLM, OMAR, **PARSING)
    why = await lab.services.explainer.explain(lab.viewer, AS_HOLM, lab.place)
    assert f"before {ADA} was tracked here" in why.sentences[-1]
    (offered,) = await lab.services.autocomplete.followed("Holm", lab.viewer, lab.place)
    assert offered.startswith(ADA)
    await lab.untrack(HOLM)
    assert await lab.following() == []


async def test_the_first_paper_under_a_new_name_is_known_by_the_team(lab):
    await lab.track(WEI, LINGUIST_IDS[0])
    await lab.correct(WEI, also="David Wang")
    assert await lab.posts("David Wang", *LINGUISTS, **PARSING)
    assert "Possibly" not in lab.stage.rig.posts()[-1].text
    assert not await lab.posts("David Wang", *PHYSICISTS, **KAGOME)


@pytest.mark.parametrize(("brandts", "holms"), [(None, None), (AS_BRANDT, None), (None, AS_HOLM)])
async def test_two_tracked_names_become_one_and_undo_parts_them(lab, brandts, holms):
    await lab.track(ADA, brandts, category="cs")
    await lab.track(HOLM, holms, member=STUDENT)
    before = await lab.export()
    waiting = lab.stage.rig.announce(HOLM, OMAR, **PARSING)
    await lab.stage.poll()

    change = await lab.correct(ADA, also=HOLM)
    (one,) = await lab.following()
    assert (one.author.names, one.options) == ((ADA, HOLM), Options("cs", member=STUDENT))
    assert await lab.listed() >= {AS_BRANDT, AS_HOLM}
    assert await lab.stage.deliver() == [waiting]

    await lab.undo(change)
    assert await lab.export() == before
    assert await lab.stage.deliver() == [waiting]


async def test_a_shared_other_name_does_not_bring_its_other_bearers(lab):
    await lab.track(ADA, member=STUDENT)
    before = await lab.export()
    change = await lab.correct(ADA, also=WEI, add=LINGUIST_IDS[0])
    assert await lab.listed() == {AS_BRANDT, *LINGUIST_IDS}
    assert not await lab.posts(WEI, *PHYSICISTS, **KAGOME)
    await lab.undo(change)
    assert await lab.export() == before


async def test_no_member_is_congratulated_on_every_paper_of_a_common_other_name(lab):
    await lab.track("Quirin Zedlitz", member=STUDENT)  # no paper of his could choose a person
    await lab.correct("Quirin Zedlitz", also=WEI)
    assert await lab.posts(WEI, *PHYSICISTS, **KAGOME)
    assert await lab.posts(WEI, *LINGUISTS, **PARSING)
    assert str(STUDENT) not in str([post.payload for post in lab.stage.rig.posts()])


async def test_the_buttons_on_a_joined_names_posts_still_work(lab):
    kept = (await lab.track(ADA)).subscription.id
    joined = (await lab.track(HOLM)).subscription.id
    assert await lab.posts(HOLM, OMAR, **PARSING)
    (paper,) = map(ids.key_of, await lab.stage.deliver())
    change = await lab.correct(ADA, also=HOLM)
    feedback = lab.services.feedback
    assert (await feedback.answer(lab.viewer, joined, paper, theirs=False)).id == kept
    (posted,) = await lab.services.sent_posts.read([Question(joined, paper)])
    assert [(cause.subject, cause.answer) for cause in posted.causes] == [(ADA, False)]
    await lab.undo(change)
    assert (await feedback.answer(lab.viewer, joined, paper, theirs=True)).id == joined
    await lab.untrack(HOLM)
    with pytest.raises(UserError, match="has been removed"):
        await feedback.answer(lab.viewer, joined, paper, theirs=True)


@pytest.mark.parametrize("written", ["before the join", "after the join"])
async def test_a_join_loses_no_paper_that_was_judged_for_the_joined_name(lab, written):
    kept = (await lab.track(ADA)).subscription.id
    joined = (await lab.track(HOLM)).subscription.id
    await lab.write_verdict(kept, AS_HOLM, Outcome.NOT, 0.3)
    if written == "after the join":
        await lab.correct(ADA, also=HOLM)
    # A Yes makes a paper theirs, and leaves the likelihood as it was.
    await lab.write_verdict(joined, AS_HOLM, Outcome.THEIRS, 0.1)
    if written == "before the join":
        await lab.correct(ADA, also=HOLM)
    assert await lab.stage.deliver() == [AS_HOLM]


async def test_a_name_changed_in_a_new_version_is_no_added_author(lab):
    await lab.track(ADA)
    await lab.correct(ADA, also=HOLM)
    assert await lab.posts(HOLM, OMAR, **PARSING)
    (paper,) = await lab.stage.deliver()
    lab.stage.skip(days=1)
    lab.stage.arxiv.revise(paper, authors=[ADA, OMAR])
    await lab.stage.poll()
    assert await lab.stage.deliver() == [paper]


async def test_same_person_makes_one_of_two_namesakes(lab):
    await lab.track(WEI, LINGUIST_IDS[0])
    second = await lab.track(WEI, PHYSICIST_IDS[0])
    apart = await lab.export()
    (first,) = second.namesakes
    lab.stage.core.wake_delivery.clear()
    joined = await lab.services.records.same_person(lab.viewer, second.subscription.id, first.id)
    assert lab.stage.core.wake_delivery.is_set()  # the joined answers may redraw posts
    assert [each.id for each in await lab.following()] == [first.id]
    assert await lab.listed() == {*LINGUIST_IDS, *PHYSICIST_IDS}
    await lab.undo(joined.change)
    assert await lab.export() == apart


async def test_other_names_outlast_a_choice_and_its_undoing(lab):
    await lab.track(WEI)
    await lab.correct(WEI, also=HOLM)
    chosen = await lab.track(WEI, LINGUIST_IDS[0])
    await lab.correct(WEI, also=ADA)
    whole_name = await lab.services.choices.undo(lab.viewer, chosen.subscription.id)
    assert chosen.subscription.author.other_names == (HOLM,)
    assert (whole_name.author.anchor, whole_name.author.other_names) == (None, (ADA, HOLM))


async def test_add_and_remove_work_without_a_chosen_person(lab):
    await lab.track(ADA)
    await lab.correct(ADA, add=f"arXiv: {BY_INITIAL}", remove=AS_BRANDT)
    assert await lab.listed() == {BY_INITIAL}
    assert await lab.stage.deliver() == []


async def test_add_does_not_post_a_paper_that_was_held_back(lab):
    await lab.track(WEI, LINGUIST_IDS[0])
    held_back = lab.stage.rig.announce(WEI, *PHYSICISTS, **KAGOME)
    await lab.stage.poll()
    await lab.correct(WEI, add=held_back)
    assert await lab.listed() >= {held_back, *PHYSICIST_IDS}
    assert await lab.stage.deliver() == []


async def test_a_refused_correction_changes_nothing(lab):
    await lab.track(ADA, AS_BRANDT)
    await lab.correct(ADA, left="2024")
    before = await lab.export()
    refusals = {
        "give that name under also": {"add": AS_HOLM},
        "no paper 2401.09999": {"add": "2401.09999"},
        "under both": {"add": BY_INITIAL, "remove": BY_INITIAL},
        "No paper would be left": {"remove": AS_BRANDT, "joined": "2020"},
        "later than left": {"joined": "2025", "also": HOLM},
        "for this person already": {"also": "Brandt, Ada"},
        "joined: “soon”": {"joined": "soon"},
    }
    for reason, options in refusals.items():
        with pytest.raises(UserError, match=reason):
            await lab.correct(ADA, **options)
    assert await lab.export() == before


async def test_an_author_id_is_cleared_and_undo_brings_it_back(lab):
    await lab.track(WEI, LINGUIST_IDS[0], author_id=ORCID)
    change = await lab.correct(WEI, clear="author_id")
    assert [each.author.author_id for each in await lab.following()] == [""]
    await lab.undo(change)
    assert [each.author.author_id for each in await lab.following()] == [ORCID]


async def test_dates_bound_one_channels_list_and_posts_until_they_are_cleared(lab):
    other = lab.next_door()
    for each in (lab, other):
        await each.track(WEI)
    await lab.correct(WEI, joined="2024-02", left="2025-01")
    assert await lab.listed() == {*PHYSICIST_IDS[:2], LINGUIST_IDS[-1]}
    assert len(await other.listed()) == 7
    late = lab.stage.rig.announce(WEI, *LINGUISTS, **PARSING)
    await lab.stage.poll()
    assert await lab.stage.deliver() == []
    why = await lab.services.explainer.explain(lab.viewer, late, lab.place)
    assert "2024-02 to 2025-01" in why.sentences[-1]
    await lab.correct(WEI, clear="left")
    assert await lab.posts(WEI, *LINGUISTS, **PARSING)


async def test_undo_takes_back_only_its_own_change_in_every_channel(lab):
    other = lab.next_door()
    for each in (lab, other):
        await each.track(WEI, LINGUIST_IDS[0])
    first = await lab.correct(WEI, also=HOLM, remove=" ".join(LINGUIST_IDS[1:3]), joined="2020")
    await lab.correct(WEI, also=ADA, add=LINGUIST_IDS[1], joined="2021", left="2026")
    await lab.stage.restart()
    await lab.undo(first)
    (here,), (there,) = await lab.following(), await other.following()
    assert here.author.names == there.author.names == (WEI, ADA)
    assert here.options == Options(joined="2021", left="2026")
    assert await other.listed() == {*LINGUIST_IDS, AS_BRANDT}
    with pytest.raises(UserError, match="undone already"):
        await lab.undo(first)


async def test_tracking_again_changes_only_what_is_given_and_can_be_undone(lab):
    await lab.track(WEI, category="cs", member=STUDENT)
    before = await lab.export()
    assert (await lab.track(WEI)).change is None
    again = await lab.track(WEI, LINGUIST_IDS[0], max_authors=50, clear=["category"])
    assert again.subscription.options == Options(member=STUDENT, max_authors=50)
    await lab.undo(again.change)
    assert await lab.export() == before


async def test_an_undone_untrack_restores_the_record_and_repeats_no_post(lab):
    tracked = await lab.track(WEI, LINGUIST_IDS[0], member=STUDENT, author_id=ORCID)
    await lab.correct(WEI, also=HOLM, remove=LINGUIST_IDS[1], joined="2020")
    assert await lab.posts(WEI, *LINGUISTS, **PARSING)
    sent = await lab.stage.deliver()
    waiting = lab.stage.rig.announce(WEI, *LINGUISTS, **PARSING)
    await lab.stage.poll()
    before = await lab.export()
    change = await lab.untrack(WEI)
    await lab.stage.restart()
    assert await lab.stage.deliver() == sent
    await lab.undo(change)
    assert await lab.export() == before
    assert [each.id for each in await lab.following()] == [tracked.subscription.id]
    assert await lab.stage.deliver() == [*sent, waiting]


async def test_an_undone_untrack_leaves_out_the_papers_that_were_pruned_meanwhile(lab):
    await lab.track(WEI, LINGUIST_IDS[0])
    waiting = lab.stage.rig.announce(WEI, *LINGUISTS, **PARSING)
    held_back = lab.stage.rig.announce(WEI, *PHYSICISTS, **KAGOME)
    await lab.stage.poll()
    change = await lab.untrack(WEI)
    lab.stage.skip(days=3)
    await pruning.prune(lab.stage.db, keep_days=1)
    await lab.undo(change)
    keys = [ids.key_of(waiting), ids.key_of(held_back)]
    assert await matches.of_papers(lab.stage.db.read, keys) == []
    assert await lab.stage.load_catalogues()
    assert await lab.stage.deliver() == []


async def test_an_undone_choice_lists_everyone_again_though_no_answer_changes(lab):
    await lab.track(WEI)
    await lab.correct(WEI, add=LINGUIST_IDS[0])
    everyone = await lab.listed()
    choice = await lab.track(WEI, LINGUIST_IDS[0])
    assert await lab.listed() < everyone
    await lab.undo(choice.change)
    assert await lab.listed() == everyone


async def test_neither_undo_nor_an_import_leaves_dates_with_no_day_between_them(lab):
    await lab.track(ADA, joined="2025")
    file = await lab.export()
    earlier = await lab.correct(ADA, joined="2020")
    await lab.correct(ADA, left="2021")
    with pytest.raises(UserError, match="later than left"):
        await lab.undo(earlier)
    await lab.import_file(file)
    assert await lab.export() == file


async def test_undo_does_not_follow_someone_twice_or_bring_back_a_removed_person(lab):
    await lab.track(ADA)
    correction = await lab.correct(ADA, joined="2020")
    removal = await lab.untrack(ADA)
    with pytest.raises(UserError, match="has been removed"):
        await lab.undo(correction)
    await lab.track(ADA)
    with pytest.raises(UserError, match="tracked again"):
        await lab.undo(removal)


async def test_undo_brings_back_nothing_that_forget_erased(lab):
    dm = Lab(lab.stage, Place.dm(STUDENT))
    await dm.track(ADA)
    await lab.track(ADA, member=STUDENT)
    await lab.track(OMAR, member=STUDENT)
    unfollowed = await dm.untrack(ADA)
    in_server = [await lab.untrack(ADA), (await lab.track(OMAR, clear=["member"])).change]
    await lab.services.erasure.remove_owner(STUDENT)
    assert str(STUDENT).encode() not in lab.stage.rig.database.read_bytes()
    with pytest.raises(UserError, match="no longer keeps it"):
        await dm.undo(unfollowed)
    for change in in_server:
        await lab.undo(change)
    assert [each.options for each in await lab.following()] == [Options(), Options()]


async def test_no_change_keeps_the_id_of_a_deleted_channel_or_outlasts_its_server(lab):
    other = lab.next_door()
    for each in (lab, other):
        await each.track(ADA, member=STUDENT)
    change = await lab.correct(ADA, also=HOLM)
    db = lab.stage.db.read
    await lab.services.erasure.remove_place(other.place.id)
    assert [step.place for step in (await changes.get(db, change)).steps] == [lab.place]
    assert await db.column("SELECT discord_id FROM change_mentions") == [STUDENT]
    await lab.services.erasure.remove_owner(lab.place.owner)
    assert await db.all("SELECT id FROM changes UNION SELECT change FROM change_mentions") == []


async def test_only_the_latest_changes_are_kept_and_only_for_a_week(lab, monkeypatch):
    monkeypatch.setattr(changes, "MOST_CHANGES", 2)
    monkeypatch.setattr(changes, "EXPIRED_AT_ONCE", 1)
    await lab.track(ADA)
    made = [await lab.correct(ADA, joined=year) for year in ("2020", "2021", "2022")]
    db = lab.stage.db.read
    assert [bool(await changes.get(db, each)) for each in made] == [False, True, True]
    lab.stage.skip(days=8)
    await lab.stage.prune()
    assert not await changes.get(db, made[-1])


async def test_a_member_has_a_say_only_about_themselves_and_where_they_are_linked(lab):
    student = Reader(STUDENT, lab.place.owner, manages_server=False)
    other = lab.next_door()
    await other.track(ADA)
    await lab.track(ADA)
    linking = await lab.track(ADA, member=STUDENT)
    await lab.track(HOLM)
    change = await lab.correct(ADA, by=student, remove=AS_BRANDT)
    assert (await lab.listed(), await other.listed()) == ({AS_HOLM}, {AS_BRANDT})
    for refused in (
        lab.correct(HOLM, by=student, remove=AS_HOLM),
        lab.correct(ADA, by=student, also=HOLM),
        other.correct(ADA, by=student, left="2020"),
        lab.undo(linking.change, by=student),
    ):
        with pytest.raises(UserError, match="You cannot"):
            await refused
    await lab.undo(change, by=student)
    assert AS_BRANDT in await lab.listed()


async def test_a_typed_middle_initial_is_kept_in_its_own_channel(lab):
    other, third = lab.next_door(), lab.next_door()
    await other.track(ADA)
    await third.track(ADA)
    await lab.track("Ada K. Brandt")
    await third.track("Ada M. Brandt")
    followed = [(await each.following())[0].subject for each in (lab, other, third)]
    assert followed == ["Ada K. Brandt", ADA, "Ada M. Brandt"]
    await lab.correct("Ada K. Brandt", remove=AS_BRANDT)
    assert await other.listed() == {AS_BRANDT}


async def test_a_whole_record_survives_an_export_and_an_import(lab):
    await lab.track(WEI, LINGUIST_IDS[0], author_id=ORCID)
    await lab.correct(WEI, remove=LINGUIST_IDS[1], also="David Wang")
    everyone = await lab.track(ADA)
    await lab.services.choices.choose(lab.viewer, everyone.subscription.id, None)
    await lab.correct(ADA, also=HOLM, add=BY_INITIAL, remove=AS_BRANDT, joined="2022", left="2026")
    elsewhere = lab.next_door(owner=77)
    file = await lab.export()
    await elsewhere.import_file(file)
    ada, wei = await elsewhere.following()
    assert (ada.everyone, ada.author.anchor, ada.author.other_names) == (True, None, (HOLM,))
    assert wei.author.author_id == ORCID
    assert await elsewhere.export() == file
    assert await elsewhere.listed() == await lab.listed()


async def test_removing_names_without_papers_spares_one_whose_other_name_has_some(lab):
    first = (await lab.track("Quirin Zedlitz")).subscription
    last = (await lab.track("Ada Oyelaran")).subscription
    await lab.correct("Ada Oyelaran", also=HOLM)
    watchlists = lab.services.watchlists
    removed = await watchlists.remove_without_papers(lab.viewer, lab.place.id, first.id, last.id)
    assert [each.id for each in removed] == [first.id]
