"""A post about papers: a card, a list or a digest.

It links each of its papers by `Notice.url` and links no other paper. An edit keeps every link.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.chat import markdown
from bot.chat.cards import announcement, answers, digest, headlines, menus
from bot.chat.reply import MAX_CONTENT, Reply
from bot.rules import tex
from bot.rules.delivery import ranking
from bot.rules.text.wording import joined
from bot.services.delivery.sent import PostedPaper
from storage.models.matches import Kind
from storage.models.posts import Notice, PaperPost, PostStyle, read_event_url

MAX_THREAD_NAME = 100
MAX_CONGRATULATED = 40  # members in one message, whose content also holds the roles
CONGRATULATIONS = ", congratulations! 🎉"
_LONGEST_ID = 2**64 - 1
_PLAIN_HEADLINE = 350
_ENDS_WITH_USER = re.compile(r"<@\d+>$")


def render(post: PaperPost, *, plain: bool = False) -> Reply:
    mentions = _mentions(post.pings, post.members[:MAX_CONGRATULATED])
    if plain:
        return Reply(content=f"{mentions}\n{_plain(post)}".strip())
    if post.style is PostStyle.CARD:
        (notice,) = post.notices
        reply = announcement.card(notice)
    else:
        reply = digest.listing(post)
    return replace(reply, content=mentions or None)


def _mentions(roles: Sequence[int], members: Sequence[int]) -> str:
    """The first line of a post's content. Only there does a mention notify anyone."""
    parts = [f"<@&{role}>" for role in roles]
    if members:
        parts.append(joined(f"<@{member}>" for member in members) + CONGRATULATIONS)
    return " ".join(parts)


def fits(post: PaperPost) -> bool:
    if len(post.notices) == 1:
        return True
    member_count = len(ranking.congratulated(post.notices))
    if member_count > MAX_CONGRATULATED:
        return False
    members = tuple(range(_LONGEST_ID - member_count, _LONGEST_ID))
    plain = render(replace(post, members=members), plain=True).content or ""
    return markdown.size(plain) <= MAX_CONTENT and digest.fits(post)


def thread_name(post: PaperPost, *, plain: bool) -> str:
    if post.style is not PostStyle.CARD:
        return headlines.of_list(post)
    (notice,) = post.notices
    parts = []
    if not notice.sure:
        parts.append("Possibly")
    if update := headlines.update(notice.kind, notice.detail):
        parts.append(update)
    parts.append(f"arXiv:{notice.paper.id}" if plain else tex.readable(notice.paper.title))
    return markdown.clipped(": ".join(parts), MAX_THREAD_NAME) or "Paper"


def answered(message: discord.Message, papers: Sequence[PostedPaper]) -> Reply:
    """A sent post, redrawn to show the answers given about its papers."""
    url = message.embeds[0].url if message.embeds else None  # only a card's embed has one
    card = read_event_url(url or "")
    kind, detail = (card.kind, card.detail) if card else (Kind.NEW, "")
    notices = [Notice(0, kind, detail, posted.paper, posted.causes) for posted in papers]
    if card and notices:
        reply = announcement.card(notices[0])
    else:
        controls = digest.controls(notices, menus.offered_on(message))
        reply = Reply(digest.marked(message.embeds, notices), controls)

    mentions = _kept_mentions(message.content, notices)
    summary = answers.summary(answers.asked_in(notices), MAX_CONTENT - len(mentions))
    return replace(reply, content=f"{mentions}\n{summary}".strip() or None)


def shows(message: discord.Message, redrawn: Reply) -> bool:
    """Whether the post has these answers already. They are in its content and its list's marks."""
    sent = [message.content, *(embed.description for embed in message.embeds)]
    return sent == [redrawn.content or "", *(embed.description for embed in redrawn.embeds)]


def _kept_mentions(content: str, notices: Sequence[Notice]) -> str:
    """The mentions in a sent post's first line.

    After "Not them" the member is still mentioned, but no longer congratulated.
    """
    first_line, _, _ = content.partition("\n")
    if not first_line.startswith("<@"):
        return ""
    mentions = first_line.removesuffix(CONGRATULATIONS)
    if _ENDS_WITH_USER.search(mentions) and ranking.congratulated(notices):
        return mentions + CONGRATULATIONS
    return mentions


def _plain(post: PaperPost) -> str:
    """The post with none of arXiv's text, since that may be what Discord's filters refused."""
    if post.style is PostStyle.CARD:
        (notice,) = post.notices
        headline = headlines.of_card(notice, spellings=False)
        return f"{markdown.plain(headline, _PLAIN_HEADLINE)}\n<{notice.url}>"
    lines = [headlines.of_list(post)]
    for notice in post.notices:
        needs_no_mark = notice.sure or post.style is PostStyle.DOUBTS
        lines.append(f"<{notice.url}>" if needs_no_mark else f"Possibly: <{notice.url}>")
    return "\n".join(lines)
