"""`byline mirror`."""

from datetime import date

from bot import wiring
from bot.arxiv.errors import ArxivError
from bot.cli.progress import open_meter
from bot.errors import OperatorError
from bot.rules.text.wording import counted
from config.settings import Settings


async def run(settings: Settings) -> None:
    async with wiring.open_services(settings) as services:
        with open_meter() as meter:

            def report(records: int, day: date) -> None:
                meter.update(f"{records:,} records, up to those changed on {day}")

            try:
                total = await services.mirror.harvest(report)
            except ArxivError as error:
                advice = "Run “byline mirror” again later; it goes on from here."
                raise OperatorError(f"{error} {advice}") from error
    print(f"Harvested {counted(total, 'record')}. The index is whole.")
