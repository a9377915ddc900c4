"""Telling a refusal of one paper from a refusal of the channel, when Discord does not say which.

A refused list is halved until one paper is left, which is skipped so that others can be tried. A
paper is given up only if it is refused both before and after another post that got through. While
nothing gets through, the channel counts as closed and every paper is kept.
"""

from bot.rules.delivery.posting import MAX_LIST_LENGTH
from bot.services.delivery.sender import UnexplainedError
from storage.models.posts import PaperPost

MAX_SKIPPED = 10


class Refusals:
    """What one run of deliveries to a destination has learned."""

    def __init__(self) -> None:
        self.list_length = MAX_LIST_LENGTH  # the longest list to try next
        self.skipped: set[int] = set()  # events to pass over until a post gets through
        # the refusal for which an event was last skipped
        self.error: UnexplainedError | None = None
        self._refused: set[int] = set()
        self._refused_before_success: set[int] = set()

    @property
    def blames_channel(self) -> bool:
        return len(self.skipped) >= MAX_SKIPPED

    def blames_paper(self, post: PaperPost) -> bool:
        """Whether this refused post has one paper, which an open channel has refused before."""
        if len(post.events) > 1 or self.skipped:
            return False
        return post.events[0] in self._refused_before_success

    def note_refusal(self, post: PaperPost, error: UnexplainedError) -> None:
        self._refused.update(post.events)
        if len(post.events) > 1:
            self.list_length = len(post.events) // 2
        else:
            self.skipped.update(post.events)
            self.error = error

    def note_success(self) -> None:
        self.list_length = MAX_LIST_LENGTH
        self.skipped.clear()
        self.error = None
        self._refused_before_success |= self._refused
        self._refused.clear()
