"""The feeds of papers that an author has claimed, by arXiv author id or ORCID."""

from collections.abc import Iterable

from aiohttp import web

from tests.standins.arxiv.api import entry
from tests.standins.arxiv.catalog import Catalog
from tests.standins.arxiv.markup import ARXIV, ATOM, tag, xml


class AuthorFeeds:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._claims: dict[str, tuple[str, set[str]]] = {}

    def claim(self, author_id: str, name: str, paper_ids: Iterable[str]) -> None:
        _, earlier = self._claims.get(author_id, (name, set()))
        self._claims[author_id] = name, earlier.union(paper_ids)

    def respond(self, author_id: str, *, empty: bool) -> web.Response:
        if author_id not in self._claims:
            return web.Response(
                status=404, text="<html><body>Not Found</body></html>", content_type="text/html"
            )
        name, ids = self._claims[author_id]
        papers = (
            [] if empty else [self._catalog.papers[i] for i in ids if i in self._catalog.papers]
        )
        papers.sort(key=lambda paper: (paper.versions[0], paper.id), reverse=True)
        body = tag("title", f"{name}'s articles on arXiv") + tag(
            "id", f"http://arxiv.org/a/{author_id}"
        )
        body += tag("updated", f"{self._catalog.clock.now:%FT%TZ}")
        body += "".join(entry(paper, len(paper.versions)) for paper in papers)
        return xml(
            f'<feed xmlns:arxiv="{ARXIV}" xmlns="{ATOM}">{body}</feed>',
            "application/atom+xml; charset=utf-8",
        )
