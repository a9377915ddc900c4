"""One paper: as a card, and as an entry in a list."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

import discord

from bot.chat import markdown
from bot.chat.cards import stats as stats_cards
from bot.chat.reply import MAX_BUTTONS, MAX_CONTENT, TEAL, Attachment, Control, Reply, button, menu
from bot.formats import bibtex
from bot.formats.works import Header, Work
from bot.rules import names, tex
from bot.rules.citations import metrics
from bot.rules.papers import subjects, withdrawals
from bot.rules.papers.publication import Status, publication_of
from storage.models.citations import CitationStats
from storage.models.paper import Paper
from storage.models.subscriptions import Subscription

HUGE_AUTHOR_LIST = 50
MAX_ENTRY = 815  # five must fit the 4,096 characters of a description
CITED_AUTHORS = 10  # how many authors a shortened BibTeX entry keeps

_SIDE_BY_SIDE = ("Submitted", "Revised", "Citations")


def withdrawal_mark(paper: Paper) -> str:
    return "**Withdrawn**" if withdrawals.is_withdrawn(paper) else ""


def card(paper: Paper, stats: CitationStats | None = None, *, has_citations: bool = False) -> Reply:
    """All that is known of the paper, for someone who asked for it."""
    title = markdown.title(paper.title, 256)
    full = discord.Embed(title=title, url=paper.url, description=_description(paper), colour=TEAL)
    labels = [markdown.plain(subjects.label(code), 100) for code in paper.categories]
    fields = {
        "Subjects": markdown.lines(labels, 500),
        "Submitted": _submitted(paper),
        "Revised": revised(paper),
        "Citations": stats_cards.count(stats),
        "Comment": markdown.prose(paper.comment, 500, links=True),
        **publication(paper, stats),
    }
    for name, value in fields.items():
        if value:
            full.add_field(name=name, value=value, inline=name in _SIDE_BY_SIDE)
    if stats:
        stats_cards.add_credit(full, [stats])
    row = [cite_button(paper), button("Save", "save", paper.key), similar_button(paper)]
    if has_citations:
        row.append(button("Cited by", "cited-by", paper.key))
    return Reply([full], [row])


def _description(paper: Paper) -> str:
    authors = markdown.authors(names.shown_authors(paper.authors), 1000)
    abstract = markdown.prose(paper.abstract, 2500, links=True)
    on_arxiv = markdown.dotted(f"[arXiv:{paper.id}]({paper.url})", f"[PDF]({paper.pdf_url})")
    gap = "\n\n" if abstract else "\n"
    return gap.join(filter(None, [withdrawal_mark(paper), authors, abstract, on_arxiv]))


def publication(paper: Paper, stats: CitationStats | None = None) -> dict[str, str]:
    """The fields for where it was accepted or published, of which any may be empty."""
    found = publication_of(paper, stats)
    heading = "Accepted" if found.status is Status.ACCEPTED else "Published in"
    fields = {heading: markdown.plain(found.place, 300)}
    if paper.journal_ref and found.status is not Status.ACCEPTED:  # it says the same, in full
        fields = {"Journal reference": markdown.prose(paper.journal_ref, 300)}
    # A repository's DOI is no publication, but is still worth a link.
    dois = [found.doi] if found.doi else []
    dois += [doi.rstrip(",;") for doi in paper.doi.split()[:2]]
    links = [_doi_link(doi) for doi in dict.fromkeys(dois) if doi]
    return fields | {"DOI": markdown.lines(links[:2], 450)}


def _doi_link(doi: str) -> str:
    label = markdown.plain(doi, 80)
    url = f"https://doi.org/{quote(doi[:100], errors='replace')}"
    return markdown.link(label, url) or f"{label} ([link]({url}))"


def _submitted(paper: Paper) -> str:
    if not paper.published:  # the id gives only the month
        return f"{paper.submitted:%B %Y}"
    return f"{paper.published.day} {paper.published:%b %Y}"


def revised(paper: Paper) -> str:
    if not paper.updated or paper.updated.date() <= paper.submitted.date():
        return ""
    day = f"{paper.updated.day} {paper.updated:%b %Y}"
    return f"Version {paper.version}: {day}" if paper.version else day


def cite_button(paper: Paper) -> Control:
    return button("BibTeX", "cite", paper.key)


def similar_button(paper: Paper) -> Control:
    return button("Similar", "similar", paper.key)


def citation(paper: Paper, stats: CitationStats | None = None) -> Reply:
    """The whole BibTeX entry as a file, and as much of it as fits in a block to copy."""
    work = Work.of_paper(paper, stats)
    whole = bibtex.entry(work)
    comments = bibtex.layout(Header(title="").describing([work])).head  # the credit, if any
    file = Attachment(f"{paper.id.replace('/', '-')}.bib", f"{comments}{whole}\n".encode())
    as_of = metrics.as_of([stats] if stats else [])
    credit = f"\n{stats_cards.credit_line(as_of)}" if as_of else ""
    for shorter in _shorter_entries(work):
        remark = "" if shorter == whole else "-# Shortened. The file has the whole entry.\n"
        content = f"{remark}```bibtex\n{shorter}\n```{credit}"
        if markdown.size(content) <= MAX_CONTENT and "```" not in shorter:
            return Reply(content=content, attachments=[file])
    return Reply(content=credit.strip() or None, attachments=[file])


def _shorter_entries(work: Work) -> Iterator[str]:
    """The paper's BibTeX entry with less and less in it. The abstract goes before any author."""
    bare = replace(work, abstract="")
    if len(work.authors) <= HUGE_AUTHOR_LIST:
        yield bibtex.entry(work)
        yield bibtex.entry(bare)
    yield bibtex.entry(work, max_authors=CITED_AUTHORS)
    yield bibtex.entry(bare, max_authors=CITED_AUTHORS)


def headline(paper: Paper, limit: int) -> tuple[str, str]:
    """The title and the id. The title is the link if it can be, and otherwise the id is."""
    title = markdown.title(paper.title, limit)
    if linked_title := markdown.link(title, paper.url):
        return linked_title, paper.id
    return title, f"[{paper.id}]({paper.url})"


def entry(paper: Paper, number: int, people: str, stats: CitationStats | None = None) -> str:
    """A numbered item of a list: at most MAX_ENTRY characters, if `people` is at most 130."""
    title, paper_id = headline(paper, 330)
    subject = ""
    if paper.categories:
        subject = markdown.plain(subjects.label(paper.categories[0]), 60)
    parts = (
        f"**{number}\\. {title}**",
        markdown.small(people),
        markdown.prose(paper.abstract, 135).replace("\n", " "),
        markdown.small(withdrawal_mark(paper), str(paper.submitted.year), subject, paper_id),
    )
    text = "\n".join(filter(None, parts))
    room = min(MAX_ENTRY - markdown.size(text) - 1, 120)
    return f"{text}\n{stats_cards.line(paper, stats, room)}".rstrip("\n")


def opener(
    papers: Sequence[Paper],
    first: int,
    people: Mapping[int, Sequence[Subscription]] | None = None,
) -> list[Control]:
    """A row with a menu that shows the card of any of the papers, numbered from `first`.

    `people` are the followed people for whom each paper is listed. Its card then asks about them.
    """
    options = []
    for number, paper in enumerate(papers, first):
        followed = people[paper.key][:MAX_BUTTONS] if people else []
        value = ":".join(map(str, [paper.key, *(each.id for each in followed)]))
        options.append((value, f"{number}. {tex.readable(paper.title)}", f"arXiv:{paper.id}"))
    return menu("Open a paper in full", options, "open")
