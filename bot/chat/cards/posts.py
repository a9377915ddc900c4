"""The messages that Byline sends of its own accord. Each kind is drawn by one module."""

from typing import Any, Protocol

from bot.chat.cards import alerts, meetings, paper_posts, picks
from bot.chat.reply import Reply
from storage.models.alerts import AlertPost
from storage.models.meetings import ReminderPost
from storage.models.messages import Post
from storage.models.picks import PicksPost
from storage.models.posts import PaperPost


class PostCards(Protocol):
    """What the module for a kind of post defines.

    A post has a rich form, and a plain one for when Discord has rejected the rich one.
    """

    def render(self, post: Any, *, plain: bool = False) -> Reply:
        """The message. Both forms hold all of `post.links`, by which it is found after a crash."""

    def fits(self, post: Any) -> bool:
        """Whether one message can hold the post, in both forms."""

    def thread_name(self, post: Any, *, plain: bool) -> str:
        """Its title in a forum."""


_KINDS: dict[type[Post], PostCards] = {
    PaperPost: paper_posts,
    AlertPost: alerts,
    PicksPost: picks,
    ReminderPost: meetings,
}


def cards_for(post: Post) -> PostCards:
    return _KINDS[type(post)]
