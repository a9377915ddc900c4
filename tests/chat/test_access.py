"""Each command and control, by kind of member and kind of place."""

from dataclasses import dataclass

import pytest
from discord import app_commands

from bot.chat import registry
from bot.services.viewer import Right
from storage.models import ids
from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    PARSING,
    PHYSICISTS,
    WEI,
    query,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import linked

NONE, SEE, CHANGE, POST = Right
PRIVATE_TOPIC = "zeolites"
KEY = ids.key_of(LINGUIST_IDS[0])

# What each kind of member may do in each kind of place. They always act from "home".
RIGHTS = {
    "reader": {
        "home": SEE,
        "news": SEE,
        "private": NONE,
        "private thread": NONE,
        "archived thread": NONE,
    },
    "manager of home": {
        "home": POST,
        "news": SEE,
        "private": NONE,
        "private thread": NONE,
        "archived thread": NONE,
    },
    "manager": {
        "home": POST,
        "news": CHANGE,
        "private": NONE,
        "private thread": NONE,
        "archived thread": NONE,
    },
    "insider": {
        "home": POST,
        "news": CHANGE,
        "private": POST,
        "private thread": POST,
        "archived thread": POST,
    },
}

# The right that each needs in the place that it is about, and its options or the rest of its id.
COMMANDS = {
    "track": (POST, {"author": "Tove Falk"}),
    "untrack": (CHANGE, {"author": WEI}),
    "person": (SEE, {"author": "Tove Falk"}),
    "review": (CHANGE, {}),
    "settings": (CHANGE, {"delivery": "weekly"}),
    "topic add": (POST, {"query": "magnons"}),
    "topic remove": (CHANGE, {"query": PRIVATE_TOPIC}),
    "watchlist import": (POST, {"file": ("list.txt", b"Tove Falk\n")}),
    "watchlist export": (CHANGE, {}),
    "group papers": (SEE, {}),
    "group export": (SEE, {"format": "json"}),
    "recent": (SEE, {}),
    "picks": (SEE, {}),
    "why": (SEE, {"paper": LINGUIST_IDS[0]}),
}
CONTROLS = {
    "yes": (POST, "{subscription}:{key}"),
    "no": (CHANGE, "{subscription}:{key}"),
    "unanswer": (POST, "{subscription}:{key}"),
    "pick": (CHANGE, "{subscription}"),
    "choose": (CHANGE, "{subscription}:{key}"),
    "unchoose": (CHANGE, "{subscription}"),
    "same": (POST, "{subscription}:{subscription}"),
    "names": (SEE, "{place}:0"),
    "change": (CHANGE, "{place}:{subscription}:{key}"),
    "unsuggested": (CHANGE, "{place}:{subscription}:all"),
    "settle": (CHANGE, "{place}:{subscription}:{key}"),
    "hint": (CHANGE, "{place}:{subscription}:{key}"),
    "accept": (CHANGE, "{place}"),
    "everyone": (CHANGE, "{place}"),
    "unsettle": (CHANGE, "{place}:{subscription}"),
    "unsettle-all": (CHANGE, "{place}"),
    "recent": (SEE, "{place}:7:0"),
    "picks-more": (SEE, "{place}:channel:{key}"),
    "picks-less": (SEE, "{place}:channel:{key}"),
    "picks-undo": (SEE, "{place}:channel:{key}:none"),
    "picks-weekly": (POST, "{place}:channel"),
    "doubts": (SEE, "{place}:0"),
    "withheld": (SEE, "{place}"),
    "group": (SEE, "{place}::::0"),
    "group-maybe": (SEE, "{place}::::0"),
    "maybe-of": (SEE, "{subscription}"),
    "own": (POST, "{subscription}:{key}"),
    "disown": (CHANGE, "{subscription}:{key}"),
    "own-some": (POST, "{subscription}:{key}"),
    "disown-some": (CHANGE, "{subscription}:{key}"),
    "group-export": (SEE, "{place}::::json"),
    "tracked": (SEE, "{place}:0"),
    "theirs": (POST, "{place}:0:{subscription}:{key}"),
    "others": (CHANGE, "{place}:0:{subscription}:{key}"),
    "retract": (POST, "{place}:0:{subscription}:{key}"),
    "none": (CHANGE, "{place}:0"),
    "track-signer": (POST, "{key}:{place}:channel"),
    "meant-person": (SEE, "{place}:channel:Nobody Here"),
    "meant-untrack": (CHANGE, "{place}:channel:Nobody Here"),
    "meant-track": (POST, "{place}:channel:Tove Falk"),
    "respell": (POST, "{subscription}:Tove Falk"),
    "no-papers": (CHANGE, "{place}:{subscription}:{subscription}"),
}
# For a button that acts on all the options of a menu: that menu's action, and one option.
READS_MENU = {
    "accept": ("change", "{subscription}:{key}"),
    "everyone": ("unsuggested", "{subscription}:all"),
    "unsettle-all": ("unsettle", "{subscription}"),
    "none": ("others", "{subscription}:{key}"),
}
# Each has a test of its own below.
ABOUT_THE_SERVER = {
    "/tracked",
    "/status",
    "track",
    "undo",
    *("/reading done", "readings-undo", "/reading plan", "meeting-cancel"),
}
# These touch only arXiv's public records, the caller's own DMs, or the reading list, which is every member's.
ABOUT_NO_PLACE = {
    *("help", "unfiltered", "meant-papers", "meant-author", "meant-export"),
    *("/papers", "/author", "/export", "/paper", "/search", "/Show arXiv papers", "/help"),
    *(
        "/reading add",
        "/reading remove",
        "/reading list",
        "save",
        "unsave",
        "readings",
        "readings-export",
        "meetings-calendar",
    ),
    *("/follow", "/unfollow", "/forget", "follow-signer", "similar", "cited-by", "citing"),
    *("maybe", "whole-name", "whole-profile", "whole-export"),
    *("page", "person", "profile", "export", "open", "cite", "found", "ask", "follow", "forget"),
}


@pytest.fixture
def papers():
    return two_wei_wangs()


@pytest.fixture
def rig(rig):
    rig.options["poll_seconds"] = 0.5  # these tests are long, and hardly need the polls
    return rig


@dataclass
class Server:
    rig: object
    places: dict
    members: dict  # how each acts, as the stand-in takes it

    async def fill(self, place):
        """Leave the place following an unchosen Wei Wang and a topic, and nothing else of note."""
        how = {"channel_": self.places[place], "admin": True}
        await self.rig.discord.slash("untrack", author=WEI, **how)
        await track(self.rig, WEI, **how)
        await self.rig.discord.slash("topic add", query=PRIVATE_TOPIC, **how)

    def state(self):
        tables = (
            "subscriptions",
            "claims",
            "people (id, anchor)",
            "destinations (id, delivery, picks)",
            "pick_answers",
        )
        parts = (table.rstrip(")").partition(" (") for table in tables)
        return [
            query(self.rig, f"SELECT {columns or '*'} FROM {name}") for name, _, columns in parts
        ]

    async def press(self, action, place, member):
        """Press a control that is about the place, on some message in "home"."""
        sql = "SELECT s.id FROM subscriptions s JOIN destinations d ON d.id = destination WHERE place = ? AND person"
        ((subscription,),) = query(
            self.rig, f"{sql} ORDER BY s.id DESC LIMIT 1", self.places[place].id
        )
        facts = {"subscription": subscription, "key": KEY, "place": self.places[place].id}
        custom_id = f"{action}:{CONTROLS[action][1].format(**facts)}"
        controls = [{"type": 2, "style": 2, "label": "Press", "custom_id": custom_id}]
        if action in READS_MENU:
            menu, value = READS_MENU[action]
            options = [{"label": "One", "value": value.format(**facts)}]
            controls.append({"type": 3, "custom_id": f"{menu}:0", "options": options})
        message = self.rig.discord.message(
            (await self.rig.discord.slash("help", **self.members[member])).id
        )
        message.payload["components"] = [
            {"type": 1, "components": [control]} for control in controls
        ]
        return await self.rig.discord.click(message, "Press", **self.members[member])


@pytest.fixture
async def server(bot):
    discord = bot.discord
    reader, local, manager, insider = discord.users[1:5]
    home, news = discord.channels
    private = discord.add_channel()
    places = {
        "home": home,
        "news": news,
        "private": private,
        "private thread": discord.add_channel("private thread", parent=home),
        "archived thread": discord.add_channel("thread", parent=private),
    }
    discord.overwrite(home, local, allow=["manage_channels"])
    discord.overwrite(news, home.guild, deny=["send_messages"])
    discord.overwrite(private, home.guild, deny=["view_channel"])
    discord.overwrite(private, insider, allow=["view_channel"])
    discord.join(places["private thread"])
    discord.join(places["private thread"], insider)
    members = {
        "reader": {"user": reader},
        "manager of home": {"user": local},
        "manager": {"user": manager, "holding": ["manage_channels"]},
        "insider": {"user": insider, "holding": ["manage_channels"]},
    }
    server = Server(bot, places, members)
    for place in places:
        await server.fill(place)
    discord.archive(places["archived thread"])
    return server


def is_refusal(reply):
    return reply.text.startswith("You cannot")


def test_the_tables_leave_out_no_command_and_no_control():
    commands = [
        command
        for top in registry.COMMANDS
        for command in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    ]
    offered = {f"/{command.qualified_name}" for command in commands} | registry.CONTROLS.keys()
    assert (
        offered
        == {f"/{name}" for name in COMMANDS} | CONTROLS.keys() | ABOUT_THE_SERVER | ABOUT_NO_PLACE
    )


def test_no_two_commands_claim_one_action():
    assert sum(len(module.CONTROLS) for module in registry.MODULES) == len(registry.CONTROLS)


@pytest.mark.parametrize("member", RIGHTS)
async def test_a_command_needs_its_right_in_the_place_that_it_names(server, member):
    for place, held in RIGHTS[member].items():
        for command, (needed, options) in COMMANDS.items():
            if member == "reader" and needed > SEE:
                continue  # Discord does not offer it
            before = server.state()
            reply = await server.rig.discord.slash(
                command, channel_=server.places[place], **options, **server.members[member]
            )
            assert is_refusal(reply) == (held < needed), (command, place, reply.text)
            if held < needed:
                assert server.state() == before, (command, place)


@pytest.mark.parametrize("member", RIGHTS)
async def test_a_control_needs_its_right_in_the_place_that_it_is_about(server, member):
    for place, held in RIGHTS[member].items():
        for action, (needed, _) in CONTROLS.items():
            before = server.state()
            reply = await server.press(action, place, member)
            assert is_refusal(reply) == (held < needed), (action, place, reply.text)
            if held < needed:
                assert server.state() == before, (action, place)
            elif query(server.rig, "SELECT 1 FROM subscriptions WHERE everyone OR former_person"):
                await server.fill(place)


async def test_lists_of_the_server_and_autocomplete_show_only_what_the_caller_can_see(server):
    discord = server.rig.discord
    secrets = {
        place: f"Ingrid Secret{letter}"
        for place, letter in zip(server.places, "abcde", strict=True)
    }
    for place, name in secrets.items():
        await track(server.rig, name, channel_=server.places[place])
    discord.forbid(server.places["private"], "embed_links")
    for member, rights in RIGHTS.items():
        how = server.members[member]
        tracked = (await discord.slash("tracked", **how)).text
        completed = str(await discord.autocomplete("papers", author="Ingrid", **how))
        status = (await discord.slash("status", **how)).text
        for place, name in secrets.items():
            assert (name in tracked) == (rights[place] >= SEE), (member, place)
            if rights[place] is NONE:
                assert name not in completed, (member, place)
                assert str(server.places[place].id) not in status, (member, place)
        assert secrets["news"] in completed
    for command, option in (("untrack", "author"), ("topic remove", "query")):
        for member, offered in (("manager", False), ("insider", True)):
            given = {"channel_": server.places["private"], option: ""}
            assert (
                bool(await discord.autocomplete(command, **given, **server.members[member]))
                is offered
            )


async def test_track_here_needs_the_right_to_post_here(server):
    for member, rights in RIGHTS.items():
        listing = await server.rig.discord.slash(
            "papers", author=WEI, until=linked, **server.members[member]
        )
        reply = await server.rig.discord.click(listing, "Track here", **server.members[member])
        assert is_refusal(reply) == (rights["home"] < POST), member


async def test_changing_a_record_and_undoing_that_need_the_right_to_post(server):
    discord = server.rig.discord
    for place in ("news", "private"):
        given = {"author": WEI, "channel_": server.places[place]}
        for year, (member, rights) in enumerate(RIGHTS.items(), 2000):
            how = server.members[member]
            own = await discord.slash("person", left=f"{year + 20}", **given, **how)
            admins = await discord.slash("person", joined=f"{year}", admin=True, **given)
            copied = discord.message((await discord.slash("help", **how)).id)
            copied.payload["components"] = admins.payload["components"]
            undone = await discord.click(copied, "Undo", **how)
            assert is_refusal(own) == is_refusal(undone) == (rights[place] < POST), (member, place)


async def test_a_paper_is_marked_read_by_its_proposer_or_a_manager(server):
    slash = server.rig.discord.slash
    for paper, (member, rights) in zip(LINGUIST_IDS, RIGHTS.items(), strict=True):
        await slash("reading add", paper=paper)
        reply = await slash("reading done", paper=paper, **server.members[member])
        assert is_refusal(reply) == (rights["home"] < CHANGE), member
    assert "Marked as read" in (await slash("reading done", paper=LINGUIST_IDS[0])).text


async def test_a_manager_plans_anothers_paper_and_only_where_they_may_post(server):
    slash = server.rig.discord.slash
    paper = LINGUIST_IDS[0]
    for member, rights in RIGHTS.items():
        await slash("reading add", paper=paper)
        for place in ("home", "news", "private"):
            how = {"channel_": server.places[place], **server.members[member]}
            reply = await slash("reading plan", paper=paper, date="tomorrow", **how)
            assert is_refusal(reply) == (rights[place] < POST), (member, place)


async def test_an_answer_changes_nothing_where_its_giver_has_no_say(server):
    rig, places = server.rig, server.places
    for place in ("home", "news"):
        await track(rig, WEI, paper=LINGUIST_IDS[0], channel_=places[place])
    held_back = rig.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(rig)
    local = server.members["manager of home"]
    await rig.discord.click(
        await rig.discord.slash("why", paper=held_back, **local), f"Yes, it is {WEI}", **local
    )
    file = (
        "list.csv",
        f"name,papers,not_papers\n{WEI},arXiv:{LINGUIST_IDS[0]},arXiv:{LINGUIST_IDS[1]}\n".encode(),
    )
    await rig.discord.slash("watchlist import", file=file, **local)
    later = rig.discord.add_channel()
    await track(rig, WEI, paper=LINGUIST_IDS[0], channel_=later)

    physics = rig.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(rig)
    assert rig.posted(places["home"])[:1] == [held_back]
    assert physics in rig.posted(places["home"])
    assert rig.posted(places["news"]) == rig.posted(later) == []
    exported = await rig.discord.slash("watchlist export", channel_=places["news"], admin=True)
    assert LINGUIST_IDS[1].encode() not in exported.files["watchlist.csv"]


async def test_a_server_managers_answer_skips_a_channel_hidden_from_them(server):
    rig, places, manager = server.rig, server.places, server.members["manager"]
    first = rig.announce(WEI, "Zbigniew Okonkwo", "Henrietta Vasquez", **PARSING)
    await settled(rig)
    (post, *_) = (
        message for message in rig.posts(places["home"]) if message.channel is places["home"]
    )
    await rig.discord.click(post, "Not them", **manager)
    second = rig.announce(WEI, "Zbigniew Okonkwo", "Henrietta Vasquez", **PARSING)
    await settled(rig)
    assert rig.posted(places["news"]) == [first]
    assert second in rig.posted(places["private"])
