"""arXiv's interfaces, behind their one gate."""

from contextlib import suppress
from dataclasses import dataclass

from bot.arxiv.errors import ArxivError, NoRecordsError
from bot.arxiv.feeds import Feeds
from bot.arxiv.gate import Gate, Service
from bot.arxiv.oai import Oai
from bot.arxiv.search import Search
from bot.arxiv.turns import Priority
from storage.models.paper import Paper

SINGLY_AT_MOST = 10  # while the search fails; through OAI-PMH, each paper costs a request


@dataclass(frozen=True)
class Arxiv:
    gate: Gate
    search: Search
    oai: Oai
    feeds: Feeds

    async def papers(self, paper_ids: list[str], priority: Priority) -> dict[str, Paper | None]:
        """The paper for each id, or None if arXiv says that it has no such paper.

        If the search fails, OAI-PMH is asked for the first few, and the other ids are left out.
        If that brings no answer either, the search's error is raised.
        """
        try:
            return await self.search.by_ids(paper_ids, priority)
        except ArxivError:
            # A person's request was already retried at the search. With the priority of a poll,
            # OAI-PMH is tried only once.
            once = max(priority, Priority.POLL)
            if answers := await self._fetch_singly(paper_ids[:SINGLY_AT_MOST], once):
                return answers
            raise

    async def retry_failing_search(self) -> None:
        """Send the search one small request if its last one failed.

        Days can pass in which nobody needs the search, and its recovery would go unnoticed.
        """
        if self.gate.outage(Service.SEARCH):
            await self.search.page("cat:econ.TH", Priority.POLL, size=1)

    async def _fetch_singly(
        self,
        paper_ids: list[str],
        priority: Priority,
    ) -> dict[str, Paper | None]:
        """Ask OAI-PMH for each id, until it fails. An id with an unreadable record is left out."""
        answers: dict[str, Paper | None] = {}
        with suppress(ArxivError):
            for paper_id in paper_ids:
                try:
                    if record := await self.oai.raw_record(paper_id, priority):
                        answers[paper_id] = record.paper
                except NoRecordsError:
                    answers[paper_id] = None
        return answers
