"""The reply to a new topic."""

from bot.chat import markdown
from bot.chat.cards.tracking import describe_options, where
from bot.chat.command_links import clickable
from bot.chat.reply import Reply, note
from bot.rules import words
from bot.rules.papers import subjects
from bot.rules.people.following import verb
from bot.rules.text.wording import counted
from bot.services.subscriptions.topics import FollowedTopic
from storage.models.subscriptions import Options

BUSY_TOPIC = 20  # papers a day
MAX_INTERPRETATION = 2000


def confirmation(followed: FollowedTopic) -> Reply:
    adverb = "Now" if followed.added else "Still"
    if followed.topic:
        subject = markdown.quoted(followed.topic)
        options = followed.options
        interpretation = markdown.plain(words.describe(followed.topic), MAX_INTERPRETATION)
    else:
        subject = f"all of {subjects.label(followed.options.category)}"
        options = Options(ping=followed.options.ping)
        interpretation = "That is every new paper in the category, cross-lists included."
    place = followed.place
    opening = f"{adverb} {verb(place)}ing **{markdown.escape(subject)}** {where(place)}."
    paragraphs = [f"{opening} {describe_options(options)}".strip(), interpretation, _rate(followed)]
    return note("\n\n".join(paragraphs))


def _rate(followed: FollowedTopic) -> str:
    rate = followed.rate
    if not rate:
        return "How many papers a day that matches will be known after the first poll."
    days = counted(rate.days, "day")
    if not rate.per_day:
        return f"Over the last {days}, that would have matched no paper."
    sentence = f"Over the last {days}, that would have matched about {_amount(rate.per_day)} a day."
    if rate.per_day <= BUSY_TOPIC:
        return sentence
    narrower = "words" if followed.options.category else "words or a category"
    return clickable(f"{sentence} Add {narrower}, or choose a digest with /settings.")


def _amount(papers: float) -> str:
    """A number of papers, with a fraction only below ten."""
    if papers >= 10:
        return f"{papers:.0f} papers"
    figure = f"{papers:.2g}"
    return "1 paper" if figure == "1" else f"{figure} papers"
