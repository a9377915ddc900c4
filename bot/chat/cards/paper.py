"""One paper: as a card, and as an entry in a list."""

from collections.abc import Collection, Sequence
from urllib.parse import quote

import discord

from bot.chat import markdown
from bot.chat.reply import TEAL, Attachment, Control, Reply, button, menu
from bot.formats import bibtex
from bot.rules import subjects, tex
from storage.paper import Paper

MAX_CONTENT = 2000


def embed(paper: Paper, url: str, *, bold: Collection[str] = (), abstract: int = 2500) -> discord.Embed:
    """Title, authors, subjects and links, with at most that much of the abstract."""
    parts = (
        markdown.authors(paper.authors, min(400 + 40 * len(bold), 1200) if bold else 1000, bold),
        markdown.prose(paper.abstract, abstract) if abstract else "",
        f"[arXiv:{paper.id}]({url}) · [PDF]({paper.pdf_url})",
    )
    description = "\n\n".join(filter(None, parts))
    return discord.Embed(title=markdown.title(paper.title, 256), url=url, description=description, colour=TEAL)


def card(paper: Paper) -> Reply:
    full = embed(paper, paper.url)
    labels = [markdown.plain(subjects.label(code), 100) for code in paper.categories]
    fields = {
        "Subjects": markdown.lines(labels, 500),
        "Submitted": _dates(paper),
        "Comment": markdown.prose(paper.comment, 500),
        **publication(paper),
    }
    for name, value in fields.items():
        if value:
            full.add_field(name=name, value=value, inline=name in ("Subjects", "Submitted"))
    return Reply([full], [[cite_button(paper)]])


def publication(paper: Paper) -> dict[str, str]:
    """Fields for the journal reference and the DOIs; either may be empty."""
    dois = [doi.rstrip(",;") for doi in paper.doi.split()[:2]]
    links = [f"{markdown.plain(doi, 80)} ([link](https://doi.org/{quote(doi[:100])}))" for doi in dois]
    return {"Journal reference": markdown.prose(paper.journal_ref, 300), "DOI": markdown.lines(links, 450)}


def _dates(paper: Paper) -> str:
    first = f"{paper.published:%d %b %Y}".lstrip("0") if paper.published else f"{paper.submitted:%B %Y}"
    if not paper.updated or paper.updated.date() <= paper.submitted.date():
        return first
    latest = f"Version {paper.version}" if paper.version else "Revised"
    return f"{first}\n{latest}: {paper.updated.day} {paper.updated:%b %Y}"


def cite_button(paper: Paper) -> Control:
    return button("BibTeX", "cite", paper.key)


def citation(paper: Paper) -> Reply:
    """In a block to copy from, or as a file if it would not fit or would close the block."""
    entry = bibtex.entry(paper)
    if len(block := f"```bibtex\n{entry}\n```") <= MAX_CONTENT and "```" not in entry:
        return Reply(content=block)
    return Reply(attachments=[Attachment(f"{paper.id.replace('/', '-')}.bib", f"{entry}\n".encode())])


def entry(paper: Paper, number: int, people: str) -> str:
    """At most 800 characters, if `people` is at most 130."""
    subject = markdown.plain(subjects.label(paper.categories[0]), 60) if paper.categories else ""
    facts = " · ".join(filter(None, (str(paper.submitted.year), subject, f"[{paper.id}]({paper.url})")))
    abstract = markdown.prose(paper.abstract, 170).replace("\n", " ")
    parts = (
        f"**{number}\\. {markdown.title(paper.title, 330)}**",
        facts,
        people and f"*{people}*",
        abstract and f"> {abstract}",
    )
    return "\n".join(filter(None, parts))


def opener(papers: Sequence[Paper], first: int) -> list[Control]:
    options = ((p.key, f"{n}. {tex.readable(p.title)}", f"arXiv:{p.id}") for n, p in enumerate(papers, first))
    return menu("Open a paper in full", options, "open")
