"""A loopback stand-in for arXiv's query API, OAI-PMH service, daily feeds and author feeds.

    async with ArxivStandIn(papers) as arxiv:
        arxiv.announce(paper)  # then GET arxiv.api_url, arxiv.oai_url or f"{arxiv.rss_url}/cs+math"

A paper is a mapping with id, title, authors, abstract, categories and published, and optionally updated, version,
announced, comment, journal_ref, doi and owners (the names of the accounts that have claimed it).

Give names and titles in Unicode: like arXiv, the feeds and arXivRaw spell their accents in TeX. A name may
carry a suffix and an affiliation ("Tim Chase Jr (MIT)"). Not modelled: relevance scores, stemming,
category aliases, oai_dc and the informational OAI verbs.
"""

from tests.standins.arxiv.catalog import Paper
from tests.standins.arxiv.faults import FAULTS, Fault
from tests.standins.arxiv.standin import ArxivStandIn, Request

__all__ = ["FAULTS", "ArxivStandIn", "Fault", "Paper", "Request"]
