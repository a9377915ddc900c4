"""Ordering a list of papers, and cutting it into pages."""

from bot.rules.ordering import ListOrder
from bot.services.authors.publications import Listing
from bot.services.papers.figures import CitationFigures

PAGE_SIZE = 5


async def ordered(listing: Listing, figures: CitationFigures) -> list[int]:
    """The keys in the order that the query asks for."""
    if listing.query.order is ListOrder.cited:
        return await figures.most_cited_first(listing.keys)
    return listing.keys


def nearest_page(keys: list[int], wanted: int) -> tuple[int, list[int]]:
    """The number, from 0, and the keys of the wanted page, or of the nearest that exists."""
    last = (len(keys) - 1) // PAGE_SIZE
    number = max(min(wanted, last), 0)
    start = number * PAGE_SIZE
    return number, keys[start : start + PAGE_SIZE]
