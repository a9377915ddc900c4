"""`byline doctor`."""

import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial

from yarl import URL

from bot import proxies, wiring
from bot.chat import checkup, transport
from bot.cli import terminal
from bot.cli.scratch import scratch_services
from bot.errors import OperatorError
from bot.rules.text.wording import joined
from bot.services.diagnostics.doctor import Diagnosis
from config.settings import Settings
from storage.models.destinations import Place


async def run(settings: Settings) -> None:
    transport.configure(settings.discord_api_url, settings.discord_gateway_url)
    healthy = True
    async for diagnosis in _diagnoses(settings):
        verdict = "ok" if diagnosis.healthy else "FAIL"
        print(f"{verdict:6}{diagnosis.part}: {terminal.inert(diagnosis.text)}", flush=True)
        healthy &= diagnosis.healthy
    if not healthy:
        sys.exit(1)


async def _diagnoses(settings: Settings) -> AsyncIterator[Diagnosis]:
    for diagnosis in _proxies_in_use(settings):
        yield diagnosis
    check_discord = partial(_check_discord, settings.token)
    try:
        async with wiring.open_services(settings) as services:
            async for diagnosis in services.doctor.examine(check_discord):
                yield diagnosis
    except OperatorError as error:
        yield Diagnosis("Database", False, str(error))
        async with scratch_services(settings) as services:
            async for diagnosis in services.doctor.examine_network(check_discord):
                yield diagnosis


def _proxies_in_use(settings: Settings) -> Iterator[Diagnosis]:
    """A line for each proxy and the hosts that it serves. The later checks show if it works."""
    hosts = defaultdict[str, list[str]](list)
    addresses = [*settings.arxiv_urls, *transport.addresses()]
    if settings.citations:
        addresses.append(settings.semantic_scholar_url)
    for url in map(URL, addresses):
        try:
            if proxy := proxies.proxy_for(url):
                hosts[f"{proxy.origin()} is used for"].append(str(url.host))
        except proxies.ProxyError as error:
            hosts[f"{error} Byline connects directly to"].append(str(url.host))
    for route, names in hosts.items():
        yield Diagnosis("Proxy", True, f"{route} {joined(names)}.")


async def _check_discord(token: str, places: Sequence[Place]) -> list[Diagnosis]:
    if not token:
        return [Diagnosis("Token", False, terminal.NO_TOKEN)]
    try:
        return await checkup.check(token, places)
    except transport.TokenError:
        return [Diagnosis("Token", False, terminal.WRONG_TOKEN)]
