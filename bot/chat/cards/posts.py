"""The messages that Byline sends of its own accord.

After a crash a post is recognised by its links. So it links each of its papers by `Notice.url`,
it links no other paper, and an edit keeps every link.
"""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.chat import markdown
from bot.chat.cards import announcement, answers, digest, headlines
from bot.chat.reply import MAX_CONTENT, Reply
from bot.rules import tex
from bot.services.delivery.sent import PostedPaper
from storage.models.posts import Notice, Post, PostStyle, read_event_url

MAX_THREAD_NAME = 100


def render(post: Post, *, plain: bool = False) -> Reply:
    """The message for a post. Its plain form is for when Discord has refused the other."""
    pings = " ".join(f"<@&{role}>" for role in post.pings)
    if plain:
        return Reply(content=f"{pings}\n{_plain(post)}".strip())
    if post.style is PostStyle.CARD:
        (notice,) = post.notices
        reply = announcement.card(notice)
    else:
        reply = digest.listing(post)
    return replace(reply, content=pings or None)


def fits(post: Post) -> bool:
    """Whether one message can hold this list or digest, in both forms."""
    plain = render(post, plain=True).content or ""
    return markdown.size(plain) <= MAX_CONTENT and digest.fits(post)


def thread_name(post: Post, *, plain: bool) -> str:
    """The title of a post in a forum."""
    if post.style is not PostStyle.CARD:
        return headlines.of_list(post)
    (notice,) = post.notices
    parts = []
    if not notice.sure:
        parts.append("Possibly")
    if update := headlines.update(notice):
        parts.append(update)
    parts.append(f"arXiv:{notice.paper.id}" if plain else tex.readable(notice.paper.title))
    return markdown.clipped(": ".join(parts), MAX_THREAD_NAME) or "Paper"


def answered(message: discord.Message, papers: Sequence[PostedPaper]) -> Reply:
    """A sent post, redrawn to show the answers given about its papers."""
    card_url = message.embeds[0].url if message.embeds else None  # a list's embed has none
    kind, detail = read_event_url(card_url or "")
    notices = [Notice(0, kind, detail, posted.paper, posted.causes) for posted in papers]
    if card_url and notices:
        reply = announcement.card(notices[0])
    else:
        reply = Reply(digest.marked(message.embeds, notices), digest.controls(notices))

    first_line, _, _ = message.content.partition("\n")
    mentions = first_line if first_line.startswith("<@") else ""
    summary = answers.summary(answers.asked_in(notices), MAX_CONTENT - len(mentions))
    return replace(reply, content=f"{mentions}\n{summary}".strip() or None)


def _plain(post: Post) -> str:
    """Nothing of arXiv's text, since that may be what Discord's filters refused."""
    if post.style is PostStyle.CARD:
        (notice,) = post.notices
        headline = headlines.of_card(notice, spellings=False)
        return f"{markdown.plain(headline, 1000)}\n<{notice.url}>"
    lines = [headlines.of_list(post)]
    for notice in post.notices:
        needs_no_mark = notice.sure or post.style is PostStyle.DOUBTS
        lines.append(f"<{notice.url}>" if needs_no_mark else f"Possibly: <{notice.url}>")
    return "\n".join(lines)
