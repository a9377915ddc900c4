"""An export of papers, for tests that read it whole."""

import bibtexparser

from bot.formats import exports
from bot.formats.works import Header, Work


def listed(papers, title="Papers", stats=None, people=None, **details):
    """The works and their header. `stats` and `people` are by paper key."""
    works = [
        Work.of_paper(paper, (stats or {}).get(paper.key), (people or {}).get(paper.key, ()))
        for paper in papers
    ]
    return works, Header(title, has_citations=stats is not None, **details).describing(works)


def render(papers, form, **details):
    works, header = listed(papers, **details)
    return b"".join(exports.stream(works, form, header))


def package(papers, form, *, limit, **details):
    works, header = listed(papers, **details)
    return exports.package(iter(works), form, header, limit)


def bibtex_entries(text):
    """Each entry's fields by their names in lower case, with its `ENTRYTYPE` and `ID`."""
    library = bibtexparser.parse_string(text)
    assert not library.failed_blocks
    return [
        {"ENTRYTYPE": entry.entry_type, "ID": entry.key}
        | {field.key.lower(): field.value for field in entry.fields}
        for entry in library.entries
    ]
