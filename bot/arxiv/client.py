"""arXiv's interfaces, behind their one gate."""

from dataclasses import dataclass

from bot.arxiv.feeds import Feeds
from bot.arxiv.gate import Gate
from bot.arxiv.oai import Oai
from bot.arxiv.search import Search


@dataclass(frozen=True)
class Arxiv:
    gate: Gate
    search: Search
    oai: Oai
    feeds: Feeds
