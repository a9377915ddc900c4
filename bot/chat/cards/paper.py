"""One paper: as a card, and as an entry in a list."""

from collections.abc import Collection, Sequence
from urllib.parse import quote

import discord

from bot.chat import markdown
from bot.chat.reply import MAX_CONTENT, TEAL, Attachment, Control, Reply, button, menu
from bot.formats import bibtex
from bot.rules import subjects, tex
from storage.models.paper import Paper


def embed(paper: Paper, url: str, *, bold: Collection[str] = (), abstract: int = 2500) -> discord.Embed:
    """Title, authors, subjects and links, with at most that much of the abstract."""
    people = markdown.authors(paper.authors, min(400 + 40 * len(bold), 1200) if bold else 1000, bold)
    summary = markdown.prose(paper.abstract, abstract) if abstract else ""
    links = f"[arXiv:{paper.id}]({url}) · [PDF]({paper.pdf_url})"
    description = ("\n\n" if summary else "\n").join(filter(None, (people, summary, links)))
    return discord.Embed(title=markdown.title(paper.title, 256), url=url, description=description, colour=TEAL)


def card(paper: Paper) -> Reply:
    full = embed(paper, paper.url)
    labels = [markdown.plain(subjects.label(code), 100) for code in paper.categories]
    fields = {
        "Subjects": markdown.lines(labels, 500),
        **_dates(paper),
        "Comment": markdown.prose(paper.comment, 500),
        **publication(paper),
    }
    for name, value in fields.items():
        if value:
            full.add_field(name=name, value=value, inline=name in ("Submitted", "Revised"))
    return Reply([full], [[cite_button(paper)]])


def publication(paper: Paper) -> dict[str, str]:
    """Fields for the journal reference and the DOIs; either may be empty."""
    dois = [doi.rstrip(",;") for doi in paper.doi.split()[:2]]
    links = [_doi(doi) for doi in dois if doi]
    return {"Journal reference": markdown.prose(paper.journal_ref, 300), "DOI": markdown.lines(links, 450)}


def _doi(doi: str) -> str:
    label, url = markdown.plain(doi, 80), f"https://doi.org/{quote(doi[:100], errors='replace')}"
    return markdown.link(label, url) or f"{label} ([link]({url}))"


def _dates(paper: Paper) -> dict[str, str]:
    first = f"{paper.published:%d %b %Y}".lstrip("0") if paper.published else f"{paper.submitted:%B %Y}"
    if not paper.updated or paper.updated.date() <= paper.submitted.date():
        return {"Submitted": first}
    version = f"Version {paper.version}: " if paper.version else ""
    return {"Submitted": first, "Revised": f"{version}{paper.updated.day} {paper.updated:%b %Y}"}


def cite_button(paper: Paper) -> Control:
    return button("BibTeX", "cite", paper.key)


def citation(paper: Paper) -> Reply:
    """In a block to copy from, or as a file if it would not fit or would close the block."""
    entry = bibtex.entry(paper)
    if markdown.size(block := f"```bibtex\n{entry}\n```") <= MAX_CONTENT and "```" not in entry:
        return Reply(content=block)
    return Reply(attachments=[Attachment(f"{paper.id.replace('/', '-')}.bib", f"{entry}\n".encode())])


def headline(paper: Paper, limit: int) -> tuple[str, str]:
    """The title and the id. The title is the link if it can be, and otherwise the id is."""
    title = markdown.title(paper.title, limit)
    linked = markdown.link(title, paper.url)
    return (linked, paper.id) if linked else (title, f"[{paper.id}]({paper.url})")


def entry(paper: Paper, number: int, people: str) -> str:
    """At most 800 characters, if `people` is at most 130."""
    subject = markdown.plain(subjects.label(paper.categories[0]), 60) if paper.categories else ""
    title, paper_id = headline(paper, 330)
    parts = (
        f"**{number}\\. {title}**",
        markdown.small(people),
        markdown.prose(paper.abstract, 135).replace("\n", " "),
        markdown.small(str(paper.submitted.year), subject, paper_id),
    )
    return "\n".join(filter(None, parts))


def opener(papers: Sequence[Paper], first: int) -> list[Control]:
    options = ((p.key, f"{n}. {tex.readable(p.title)}", f"arXiv:{p.id}") for n, p in enumerate(papers, first))
    return menu("Open a paper in full", options, "open")
