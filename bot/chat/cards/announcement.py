"""A post about one paper."""

import discord

from bot.chat import markdown
from bot.chat.cards import answers, headlines, menus
from bot.chat.cards import paper as paper_cards
from bot.chat.cards.answers import MAX_ROWS
from bot.chat.reply import AMBER, MAX_BUTTONS, SLATE, TEAL, Control, Reply, add_fields, button
from bot.rules import names
from bot.rules.delivery import ranking
from bot.rules.papers import subjects
from bot.rules.papers.publication import publication_of
from bot.rules.text.wording import joined
from storage.models.matches import ACCEPTED, Kind
from storage.models.posts import Notice

SHORT_ABSTRACT = 220  # about five lines on a phone
DOUBTFUL_ABSTRACT = 130
SHORT_AUTHOR_LINE = 130
ROOM_FOR_A_FOLLOWED_AUTHOR = 30
LONGEST_AUTHOR_LINE = 1200
LONGEST_VENUE = 100


def card(notice: Notice) -> Reply:
    paper = notice.paper
    embed = discord.Embed(
        title=markdown.title(paper.title, 256),
        url=notice.url,
        description=_description(notice),
        colour=_colour(notice),
    )
    embed.set_author(name=markdown.clipped(headlines.of_card(notice), 256))
    if paper.categories:
        primary, *others = paper.categories
        footer = markdown.dotted(subjects.label(primary), *others)
        embed.set_footer(text=markdown.clipped(footer, 200))
    add_fields(embed, _fields(notice))
    return Reply([embed], _controls(notice))


def _description(notice: Notice) -> str:
    """The authors, the start of the abstract and the links to arXiv.

    Addresses in the abstract stay text, because recovery after a crash tells by a post's links
    which papers it was about.
    """
    paper = notice.paper
    lines = [paper_cards.withdrawal_mark(paper), _authors(notice)]
    if paper.abstract and (length := _abstract_length(notice)):
        abstract = markdown.prose(paper.abstract, length).replace("\n", " ")
        lines.append(f"\n{abstract}")
    links = (f"[arXiv:{paper.id}]({notice.url})", f"[PDF]({paper.pdf_url})")
    lines.append(markdown.small(*links, markdown.plain(_venue(notice), LONGEST_VENUE)))
    return "\n".join(filter(None, lines))


def _venue(notice: Notice) -> str:
    """Where a new paper is accepted or published already. An update has fields for that."""
    publication = publication_of(notice.paper)
    return publication.label if _is_new_paper(notice) and publication.venue else ""


def _authors(notice: Notice) -> str:
    followed = {names.shown_name(cause.printed) for cause in notice.causes if not cause.is_topic}
    room = SHORT_AUTHOR_LINE + ROOM_FOR_A_FOLLOWED_AUTHOR * len(followed)
    shown = names.shown_authors(notice.paper.authors)
    return markdown.authors(shown, min(room, LONGEST_AUTHOR_LINE), names.shown_authors(followed))


def _is_doubtful(notice: Notice) -> bool:
    return not notice.sure and any(cause.is_doubtful for cause in notice.causes)


def _is_new_paper(notice: Notice) -> bool:
    return notice.sure and notice.kind in (Kind.NEW, Kind.ADDED)


def _abstract_length(notice: Notice) -> int:
    if _is_new_paper(notice):
        return SHORT_ABSTRACT
    return DOUBTFUL_ABSTRACT if _is_doubtful(notice) else 0


def _colour(notice: Notice) -> int:
    """Teal for new papers, amber for doubtful or withdrawn ones, and grey for the rest."""
    if _is_doubtful(notice) or notice.kind is Kind.WITHDRAWAL:
        return AMBER
    return TEAL if _is_new_paper(notice) else SLATE


def _fields(notice: Notice) -> dict[str, str]:
    doubts = [
        markdown.plain(f"{cause.subject}: {cause.reason}.", 250)
        for cause in notice.causes
        if cause.is_doubtful and cause.reason
    ]
    fields = {"Why Byline is unsure": markdown.lines(doubts, 600)}
    if shared := _unanswered_shared_names(notice):
        text = f"Several people publish as {joined(shared)}. All are posted until one is chosen."
        fields["A shared name"] = markdown.plain(text, 250)
    if notice.kind is Kind.PUBLICATION:
        fields |= paper_cards.publication(notice.paper)
    if notice.detail == ACCEPTED:  # the version that brought it gets no post of its own
        fields["Latest version"] = paper_cards.revised(notice.paper)
    if notice.kind in (Kind.VERSION, Kind.WITHDRAWAL) or notice.detail == ACCEPTED:
        fields["Comment"] = markdown.prose(notice.paper.comment, 500)
    return fields


def _unanswered_shared_names(notice: Notice) -> list[str]:
    return [cause.subject for cause in ranking.shared_names(notice.causes) if cause.answer is None]


def _controls(notice: Notice) -> list[list[Control]]:
    """The paper's buttons, then the answers. Those about several people are menus."""
    paper = notice.paper
    row = [
        button("Abstract", menus.OPEN, paper.key),
        button("Save", menus.SAVE, paper.key),
        paper_cards.cite_button(paper),
        paper_cards.similar_button(paper),
    ]
    asked = answers.asked_in([notice])
    answer_buttons = answers.buttons(asked[0]) if len(asked) == 1 else []
    answer_menus = [] if answer_buttons else answers.menu_rows(asked)
    answer_buttons += answers.pick_buttons([notice], MAX_BUTTONS - len(answer_buttons))
    has_spare_row = 1 + len(answer_menus) < MAX_ROWS
    if len(row) + len(answer_buttons) > MAX_BUTTONS and has_spare_row:
        return [row, answer_buttons, *answer_menus]
    return [[*row, *answer_buttons][:MAX_BUTTONS], *answer_menus][:MAX_ROWS]
