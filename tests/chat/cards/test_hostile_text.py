"""Whatever arXiv or a user writes stays text, and the message still fits."""

import json
import random
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from benchmarks.cards import payload, problems
from bot.chat import markdown
from bot.chat.cards import (
    cited_by,
    group,
    list_links,
    lists,
    paper_posts,
    picks,
    search,
    summary,
    tracking,
    why,
)
from bot.chat.cards import paper as paper_cards
from bot.rules.citations.metrics import Impact
from bot.rules.listing import Pager
from bot.rules.names.bylines import Signing
from bot.rules.papers.periods import Period
from bot.rules.people.authors import Author
from bot.rules.people.grouping import Namesake
from bot.services.authors.group import GroupListing, GroupPage, GroupQuery, Share
from bot.services.authors.listings import Absence, EmptyReason, Listing, Query
from bot.services.authors.summary import AuthorOverview, AuthorSummary
from bot.services.citations.cited_by import CitedByPage
from bot.services.diagnostics.why import Explanation
from bot.services.papers.searching import SearchPage
from bot.services.picks.picks import Similar, Week
from bot.services.picks.why import PickExplanation
from bot.services.subscriptions.confirmations import Confirmation
from bot.services.subscriptions.tracking import Tracked
from storage.models.citations import CitationStats, CitingRecord, ShownList
from storage.models.destinations import PicksMode, Place
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.picks import Origin, PickedPaper, PicksPost, Reason
from storage.models.posts import Cause, Notice, PaperPost, PostStyle
from storage.models.subscriptions import Options, Subscription
from tests.standins.discord import limits

PIECES = [
    *(
        "*",
        "**",
        "_",
        "__",
        "~~",
        "||",
        "`",
        "```",
        "\\",
        "[",
        "]",
        "(",
        ")",
        "<",
        ">",
        ":",
        "$",
        "{",
        "}",
    ),
    *(
        "\n",
        "\n  ",
        "\n> ",
        "\n# ",
        "\n-# ",
        "\n - ",
        "\n1. ",
        " ",
        "word ",
        "é",
        "漢",
        "😀",
        "𝔽" * 30,
    ),
    *(
        "@everyone",
        "@here",
        "<@666>",
        "<@&666>",
        "<#666>",
        "<t:666:R>",
        "</ban:666>",
        "<:x:666>",
        ":smile:",
    ),
    *(
        "https://evil.example/a_b",
        "[prize](https://evil.example)",
        "](https://evil.example)",
        "discord.gg/evil",
    ),
    *("https://arxiv.org/abs/1706.03762", r"\emph{a*}", r"\textbf{b}", r"$\alpha_*$"),
]
LIVE = re.compile(
    r"<[@#t/:]\S*666|@everyone|@here|https://evil|discord\.gg|arxiv\.org/abs/1706|:smile:|\|\||~~|`|__"
)
BARE_LINK = re.compile(r"(?<!\\)(?:\\\\)*<https://[!-;=?-~]+>")
SEEDS = range(20)


def text(rng, most):
    return "".join(
        rng.choices(rng.sample(PIECES, rng.choice([1, 3, len(PIECES)])), k=rng.choice([1, 5, most]))
    )


def paper(rng, number=1):
    return Paper(
        id=f"cond-mat/99010{number:02}",
        title=text(rng, 150),
        authors=tuple(text(rng, 30) for _ in range(rng.choice([1, 3, 40]))),
        abstract=text(rng, 700),
        categories=tuple(
            rng.choices(["cs.CE", "cond-mat.mes-hall", text(rng, 20)], k=rng.choice([0, 1, 12]))
        ),
        comment=text(rng, 200),
        journal_ref=text(rng, 100),
        doi=text(rng, 60),
    )


def notice(rng, number=1):
    found = paper(rng, number)
    names = enumerate(found.authors[: rng.choice([1, 2, 3, 40])])
    causes = (Cause(n, name, name, rng.random() < 0.5, text(rng, 60), None) for n, name in names)
    return Notice(number, rng.choice(list(Kind)), "2", found, tuple(causes))


def unescaped(source):
    """What is left for Discord to read as markup."""
    return re.sub(r"\\[^\w\s]|\\_", "x", source)


def in_utf16(value):
    """With each character that takes two units made two characters."""
    return json.loads(
        re.sub("[\U00010000-\U0010ffff]", "xx", json.dumps(value, ensure_ascii=False))
    )


def check(reply, papers, *, bare_links=False):
    """With `bare_links`, an address may be live if it shows as itself and asks for no preview."""
    message = payload(reply)
    assert not list(limits.check_message(in_utf16(message), {}))
    read = [message["content"] or ""]
    for embed in message["embeds"]:
        read += [
            part
            for name, part, _ in limits.embed_texts(embed)
            if name not in ("author.name", "footer.text")
        ]
    if bare_links:
        read = [BARE_LINK.sub("x", part) for part in read]
    for part in read:
        assert not LIVE.search(re.sub(r"\(https://doi\.org/[^)]*\)", "", unescaped(part)))
        assert not re.search(
            r"\[[^\]\n]*\\[^\]\n]*\]\(https://(arxiv|doi)", re.sub(r"\\\[", "", part)
        )
    linked = re.findall(
        r"https://arxiv\.org/abs/([\w./-]+\d)",
        "\n".join([*read, *(e.url or "" for e in reply.embeds)]),
    )
    assert set(linked) == {shown.id for shown in papers}


@pytest.mark.parametrize("seed", SEEDS)
def test_escaping_leaves_no_markup_and_loses_nothing(seed):
    rng = random.Random(seed)
    for source in (text(rng, 40) for _ in range(40)):
        escaped = markdown.escape(source)
        assert re.sub(r"\\([^\w\s]|_)", r"\1", escaped).replace("\u200b", "") == source
        assert not LIVE.search(unescaped(escaped))
        assert not re.search(r"[*_\[\]<\\]|^ *([>#+-]|\d+\. )", unescaped(escaped), re.MULTILINE)


@pytest.mark.parametrize("seed", SEEDS)
def test_citing_papers_stay_text_and_fit(seed):
    rng = random.Random(seed)
    now = datetime(2024, 1, 1, tzinfo=UTC)
    url = "https://doi.org/10.1234/" + "x" * rng.choice([176, 1500])
    citing = [
        (CitingRecord(text(rng, 200), url, (text(rng, 60), "Ada"), (), now.date()), True)
        for _ in range(10)
    ]
    stored = ShownList(250, 250, now)
    page = CitedByPage(paper(rng), Pager(250, 10, 1), citing, stored, 10**6, problem="Busy.")
    check(cited_by.page(page), [])


@pytest.mark.parametrize("seed", SEEDS)
def test_text_is_cut_to_its_limit(seed):
    rng = random.Random(seed)
    source, limit = text(rng, 300), rng.randrange(40, 300)
    for cut in (markdown.clipped, markdown.plain, markdown.title, markdown.prose):
        assert markdown.size(cut(source, limit)) <= limit
    names = [text(rng, 8) for _ in range(rng.randrange(1, 12))]
    assert (
        markdown.size(markdown.authors(names, limit, rng.sample(names, len(names) // 2))) <= limit
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_cards_and_announcements(seed):
    found = notice(random.Random(seed))
    post = PaperPost(PostStyle.CARD, (found,))
    check(paper_cards.card(found.paper), [found.paper], bare_links=True)
    for reply in (paper_posts.render(post), paper_posts.render(post, plain=True)):
        check(reply, [found.paper])
    assert not problems(paper_cards.citation(found.paper), [found.paper])
    assert 0 < markdown.size(paper_posts.thread_name(post, plain=False)) <= 100


@pytest.mark.parametrize("seed", SEEDS)
def test_lists_profiles_and_explanations(seed):
    rng = random.Random(seed)
    papers, pager = [paper(rng, number) for number in range(1, 6)], Pager(10_000, 5, 1_500)
    query = Query(
        Author(text(rng, 30)[:100]),
        "cs.CE",
        2024,
        f"trees {text(rng, 30)}".replace("*", "")[: list_links.MAX_KEYWORD],
    )
    listing, first = Listing(query, [1], datetime(2024, 1, 1, tzinfo=UTC), stale=True), papers[0]
    groups = [Namesake([n], "cs.CL", list(first.authors), first.title) for n in range(30)]
    tally = [(text(rng, 60), 1000) for _ in range(5)]
    stats = {
        each.key: CitationStats(1_000_000, listing.read_at, text(rng, 200), doi=text(rng, 40))
        for each in papers
    }
    check(lists.page(listing, pager, papers, groups, stats, in_server=True), papers)
    check(paper_cards.card(first, stats[first.key]), [first], bare_links=True)
    members = [text(rng, 30)[:100] for _ in range(20)]
    of_group = GroupQuery(2**63 - 1, Period("2024-01-01", "2025-01-01"), "cond-mat.stat-mech")
    person = Person(1, first.authors[0], None)
    followed = Subscription(
        1, 1, Place(1, 2), person, person.name, Options(), False, listing.read_at
    )
    doubtful = dict(enumerate(members))
    shares = [Share(followed, set(stats), doubtful, set(stats))]
    joint = GroupListing(of_group, [1] * 10_000, doubtful, shares, members, members)
    check(group.page(GroupPage(joint, pager, papers, stats), text(rng, 30)[:100]), papers)
    typed = f"trees {text(rng, 40)}".replace("*", "")[: search.MAX_QUERY]
    check(
        search.stored_results(
            SearchPage(typed, Pager(100, 5, 19), papers, 2000, True, 9000, False), stats
        ),
        papers,
    )
    for reason in EmptyReason:
        check(lists.nothing(Absence(listing, reason, first.authors[:3]), groups), [])
    figured = AuthorSummary((1999, 2024), tally, tally, papers[:3], Signing(tally, 1000, 1000), {})
    impact = Impact(1, 1_000_000, 100, listing.read_at)
    check(summary.card(AuthorOverview(listing, figured, impact, True, groups)), papers[:3])
    check(why.explanation(Explanation(first, [text(rng, 200) for _ in range(20)], [])), [first])
    person = Person(1, query.author.name, None)
    followed = Subscription(
        1, 1, Place.dm(1), person, person.name, Options(), False, listing.read_at
    )
    check(
        tracking.confirmation(Confirmation(Tracked(followed, added=True), listing, first), []),
        [first],
    )


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_picks_and_similar_papers(seed):
    rng = random.Random(seed)
    long = "*" * 300
    papers = [paper(rng, number) for number in range(1, 11)]
    phrases = (text(rng, 30), long)
    reason = Reason(text(rng, 150) + long, phrases, Origin.WRITTEN, text(rng, 30) + long)
    if not seed:  # every part as long as it may be
        papers = [replace(each, title=long, authors=(long,) * 9, abstract=long) for each in papers]
    picked = [PickedPaper(each, reason) for each in papers]
    place = Place(1, 2**63 - 1)
    check(picks.week(Week(place, PicksMode.OFF, picked, True, [])), papers)
    check(picks.week(Week(place, PicksMode.OFF, [], False, [text(rng, 30)])), [])
    check(picks.similar(Similar(paper(rng, 11), [(each, phrases) for each in papers])), papers)
    now = datetime(2024, 1, 1, tzinfo=UTC)
    post = PicksPost(tuple(picked[:5]), place, due=now, expires=now)
    for plain in (False, True):
        check(picks.render(post, plain=plain), papers[:5])
    explained = Explanation(papers[0], [long * 2] * 20, [])
    check(why.explanation(explained, PickExplanation("It was picked.", reason)), papers[:1])


@pytest.mark.parametrize("place", [0, 1650, 3299])
def test_the_followed_author_shows_among_3300(place):
    crowd = tuple(f"Member Number{number}" for number in range(3300))
    found, name = replace(paper(random.Random(place)), authors=crowd), crowd[place]
    reply = paper_posts.render(
        PaperPost(
            PostStyle.CARD,
            (Notice(1, Kind.NEW, "", found, (Cause(1, name, name, True, "", None),)),),
        )
    )
    check(reply, [found])
    assert re.search(rf"\*\*{name}\*\*.* and 3,2\d\d more", reply.embeds[0].description)
