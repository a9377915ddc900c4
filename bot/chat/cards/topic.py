"""The reply to a new topic."""

from bot.chat import markdown
from bot.chat.cards.tracking import describe_options, where
from bot.chat.reply import Reply, note
from bot.rules.wording import counted
from bot.services.papers.lookup import Rate
from storage.models.destinations import Place
from storage.models.subscriptions import Options

BUSY_TOPIC = 20  # papers a day


def topic(text: str, place: Place, options: Options, rate: Rate | None, *, added: bool) -> Reply:
    words = markdown.escape(markdown.quoted(" ".join(text.split())))
    start = f"{'Now' if added else 'Already'} following **{words}** {where(place)}. {describe_options(options)}"
    if not rate:
        return note(f"{start}\n\nHow many papers a day that matches will be known after the first poll.")
    figure = f"{rate.per_day:.0f}" if rate.per_day >= 10 else f"{rate.per_day:.2g}"
    amount = "1 paper" if figure == "1" else f"{figure} papers"
    lately = f"Over the last {counted(rate.days, 'day')}, that would have matched about {amount} a day."
    advice = " Add words or a category, or choose a digest with /settings." if rate.per_day > BUSY_TOPIC else ""
    return note(f"{start}\n\n{lately}{advice}")
