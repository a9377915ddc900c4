"""What is followed, and where."""

from collections.abc import Sequence
from itertools import groupby

import discord

from bot.chat import markdown
from bot.chat.cards import choices, collaborations, lists, spelling
from bot.chat.cards import paper as paper_cards
from bot.chat.command_links import clickable
from bot.chat.reply import AMBER, MAX_BUTTONS, TEAL, Control, Reply, button, note, page_buttons
from bot.rules.listing import Pager
from bot.rules.papers import subjects
from bot.rules.people import authors
from bot.rules.people.doubts import signed
from bot.rules.people.following import is_one_person, needs_choice, tenure, verb
from bot.rules.text.wording import capitalised, counted, joined
from bot.services.authors.listings import EmptyReason
from bot.services.subscriptions import scopes
from bot.services.subscriptions.confirmations import Confirmation
from bot.services.subscriptions.review import Following
from bot.services.subscriptions.tracking import Tracked
from storage.models.destinations import Place, PlaceKind
from storage.models.subscriptions import Options, Subscription

PAGE_SIZE = 25
UNDO = "undo"
SAME_PERSON = "same"


def where(place: Place) -> str:
    return "by DM" if place.kind is PlaceKind.DM else f"in <#{place.id}>"


def followed(place: Place) -> str:
    """Such as "tracked in #papers" or "followed by DM"."""
    return f"{verb(place)}ed {where(place)}"


def subject(subscription: Subscription) -> str:
    """The author or topic, escaped."""
    if person := subscription.person:
        return markdown.plain(authors.described(person), 130)
    if subscription.subject:
        return markdown.plain(markdown.quoted(subscription.subject), 130)
    return markdown.escape(f"all of {subscription.options.category}")


def describe_options(options: Options) -> str:
    """A sentence for each option that is set."""
    sentences = []
    if options.category:
        sentences.append(f"Only papers in {markdown.escape(subjects.label(options.category))}.")
    if options.ping:
        sentences.append(f"Posts ping <@&{options.ping}>.")
    if options.max_authors:
        sentences.append(f"Papers with over {counted(options.max_authors, 'author')} are left out.")
    if period := str(tenure(options)):
        sentences.append(f"Only papers of their time here count: {period}.")
    if options.member:
        sentences.append(
            f"<@{options.member}> is congratulated on each paper that is surely theirs.",
        )
    if options.citations:
        sentences.append("New papers that cite theirs are told too.")
    elif options.citations is False:
        sentences.append("Papers that cite theirs are not told, whatever `/settings` says.")
    return " ".join(sentences)


def confirmation(state: Confirmation, warnings: Sequence[str]) -> Reply:
    subscription = state.tracked.subscription
    adverb = "Now" if state.tracked.added else "Still"
    place = subscription.place
    who = f"**{subject(subscription)}**"
    if subscription.everyone:
        who = f"everyone named {who}"
    if other_names := subscription.author.other_names:
        who += f", also {markdown.plain(joined(other_names), 300)},"
    replaced = markdown.plain(state.tracked.replaced, 130)
    instead = f", in place of {replaced}" if replaced else ""
    paragraphs = [
        f"{adverb} {verb(place)}ing {who} {where(place)}{instead}. "
        f"{describe_options(subscription.options)}",
        _record(state),
        _doubtful(state),
    ]
    if author_id := markdown.escape(subscription.author.author_id):
        paragraphs.append(f"If a paper is in doubt, Byline looks at arXiv's page for {author_id}.")

    rows: list[list[Control]] = []
    if state.choice:
        paragraphs.append(choices.question(state.choice))
        rows = choices.controls(state.choice, "choose")
    elif state.undoable:
        rows = [[button("Undo", "unchoose", subscription.id)]]
    if state.tracked.namesakes:
        paragraphs.append(_second_person(state.tracked))
        rows.append(_same_person_row(state.tracked))
    if not state.undoable:
        rows.append(undo_row(state.tracked.change))

    if state.listing and (suggested := state.listing.collaboration):
        paragraphs.append(markdown.plain(suggested.advice, lists.MAX_REMARKS))
        rows.append(collaborations.for_place(suggested, subscription.place))
    elif state.absence and state.absence.reason is EmptyReason.UNKNOWN_NAME:
        rows.append(spelling.buttons(state.absence.suggestions, spelling.REPLACE, subscription.id))

    problems = [text for text in (*warnings, _problem(state), _waiting_for_choice(state)) if text]
    paragraphs += [f"⚠️ {text}" for text in problems]
    return note("\n\n".join(filter(None, paragraphs)), *rows, colour=AMBER if problems else TEAL)


def undo_row(change: int | None) -> list[Control]:
    return [button("Undo", UNDO, change)] if change else []


def _second_person(tracked: Tracked) -> str:
    earlier = joined(f"**{subject(each)}**" for each in tracked.namesakes[:MAX_BUTTONS])
    return f"This is taken for another person than {earlier}. If it is not, press Same person."


def _same_person_row(tracked: Tracked) -> list[Control]:
    people = [each.author for each in tracked.namesakes]
    buttons = []
    for earlier in tracked.namesakes[:MAX_BUTTONS]:
        label = "Same person"
        if len(people) > 1:
            label += f" as {authors.distinct_label(earlier.author, people)}"
        buttons.append(button(label, SAME_PERSON, tracked.subscription.id, earlier.id))
    return buttons


def _record(state: Confirmation) -> str:
    """The number of papers and the latest one, so that the user notices a mistyped name."""
    if not state.listing and not state.problem:
        return "Looking up their papers on arXiv…"
    if not state.listing or not state.latest:
        return ""
    title, paper_id = paper_cards.headline(state.latest, 300)
    latest = f"**{title}** ({state.latest.submitted:%B %Y}, {paper_id})"
    count = capitalised(state.listing.count)
    return f"{count} on arXiv. The latest is {latest}.\n-# Only papers from now on are announced."


def _doubtful(state: Confirmation) -> str:
    if not state.listing or not (doubtful := state.listing.doubtful):
        return ""
    papers = f"{counted(len(doubtful), 'further paper')}, {signed(doubtful.values())},"
    return f"{markdown.plain(papers, 300)} may be theirs. {clickable('Answer with /person.')}"


def _problem(state: Confirmation) -> str:
    if state.problem:
        return (
            f"{markdown.escape(state.problem)} The name is not checked yet, "
            "but its new papers will be announced."
        )
    if not state.listing:
        return ""
    name_has_papers = (EmptyReason.SHARED_INITIALS, EmptyReason.NONE_SURE)
    if state.absence and state.absence.reason not in name_has_papers:
        check = f"Check the spelling, and /un{verb(state.tracked.subscription.place)} it if wrong."
        guess = lists.did_you_mean(state.absence.suggestions) or clickable(check)
        if state.listing.collaboration:
            guess = ""
        return (
            f"arXiv lists no papers under this name, but any that comes will be announced. {guess}"
        )
    return markdown.escape(state.listing.problem)


def _waiting_for_choice(state: Confirmation) -> str:
    """A warning that congratulations and citation alerts wait until one person is chosen."""
    subscription = state.tracked.subscription
    if is_one_person(subscription):
        return ""
    held = []
    if subscription.options.member:
        held.append("nobody is congratulated")
    if subscription.wants_citations:
        held.append("no citation is told")
    return f"This name is shared, so {joined(held)} until one person is chosen." if held else ""


def removal(removed: Sequence[Subscription], change: int | None = None) -> Reply:
    lines = [
        f"No longer {verb(gone.place)}ing **{subject(gone)}** {where(gone.place)}."
        for gone in removed
    ]
    return note(markdown.lines(lines, 4000), undo_row(change))


def overview(state: Following, scope: str, page: int) -> Reply:
    following = state.following
    pager = Pager(len(following), PAGE_SIZE, page)
    lines = []
    for place, of_place in groupby(following[pager.shown], lambda subscription: subscription.place):
        lines.append(f"\n**{capitalised(where(place))}**")
        lines += map(_line, of_place)

    buttons = page_buttons(pager, "tracked", scope)
    if any(map(needs_choice, following)):
        buttons.append(button("Settle shared names", "names", scope, 0))
    if state.has_doubts:
        buttons.append(button("Papers held back", "withheld", scope))
    if scope == scopes.SERVER:
        buttons.append(button("My own follows", "tracked", scopes.OWN, 0))
        embed = discord.Embed(title="This server tracks", colour=TEAL)
        empty = "Nothing yet. Start with /track or /watchlist import."
    else:
        embed = discord.Embed(title="You follow", colour=TEAL)
        empty = "Nothing yet. Start with /follow."
    embed.description = markdown.lines(lines, 4096).strip() or clickable(empty)
    if following:
        embed.set_footer(text=_counts(following, pager))
    return Reply([embed], [buttons])


def _counts(following: Sequence[Subscription], pager: Pager) -> str:
    topics = sum(not subscription.person for subscription in following)
    counts = [counted(len(following) - topics, "author")]
    if topics:
        counts.append(counted(topics, "topic"))
    if unchosen := sum(map(needs_choice, following)):
        counts.append(f"{counted(unchosen, 'shared name')} to settle with /review")
    return markdown.dotted(*counts, pager.position)


def _line(subscription: Subscription) -> str:
    options = subscription.options
    parts = [f"- {subject(subscription)}"]
    if subscription.person and subscription.person.other_names:
        parts.append(f"also {markdown.plain(joined(subscription.person.other_names), 60)}")
    if needs_choice(subscription):
        parts.append("⚠️ shared, nobody chosen")
    if subscription.everyone:
        parts.append("everyone of this name")
    if not subscription.person:
        parts.append("topic")
    if options.category and subscription.subject:
        parts.append(options.category)
    return markdown.dotted(*parts, *_short_options(options))


def _short_options(options: Options) -> list[str]:
    parts = []
    if options.ping:
        parts.append(f"<@&{options.ping}>")
    if options.member:
        parts.append(f"is <@{options.member}>")
    if options.max_authors:
        parts.append(f"up to {counted(options.max_authors, 'author')}")
    if period := str(tenure(options)):
        parts.append(period)
    if options.citations is not None:
        parts.append("citations" if options.citations else "no citations")
    return parts
