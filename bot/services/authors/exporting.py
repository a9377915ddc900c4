"""An author's list, made ready to be written to a file."""

from dataclasses import dataclass

from bot.services.authors.packing import PaperList
from bot.services.authors.publications import Absence, Listing, Publications, Query, ordered
from bot.services.papers.figures import CitationFigures
from bot.services.viewer import Viewer


@dataclass(frozen=True)
class ExportedList:
    listing: Listing
    papers: PaperList


class Exporting:
    def __init__(self, publications: Publications, figures: CitationFigures) -> None:
        self._publications = publications
        self._figures = figures

    async def export(self, query: Query, viewer: Viewer) -> ExportedList | Absence:
        """The author's whole list, once arXiv has brought all that it will."""
        listing = await self._publications.best(query, viewer)
        if not listing.keys:
            return await self._publications.why_empty(listing, viewer)
        return ExportedList(listing, await self.paper_list(listing))

    async def paper_list(self, listing: Listing) -> PaperList:
        """The listed papers in the query's order, with the author's name to be set in bold."""
        query = listing.query
        keys = await ordered(listing, self._figures)
        own_names = dict.fromkeys(keys, (query.author.name,))
        return PaperList(keys, query.title, listing.caveat, own_names)
