"""Posts that Discord already shows, for redrawing them after an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from storage import outbox, papers
from storage.database import Database
from storage.models.paper import Paper
from storage.models.posts import Cause, Question


@dataclass(frozen=True)
class PostedPaper:
    paper: Paper
    causes: tuple[Cause, ...]  # with their answers


class SentPosts:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def read(self, questions: Sequence[Question]) -> list[PostedPaper]:
        """The papers that a post asks about, in the order of its questions, as they stand now."""
        people = await outbox.answered_causes(self._db.read, questions)
        followed = [question for question in questions if question in people]
        one_for_each_paper = {question.paper: question for question in followed}
        posted = []
        for key, paper in (await papers.get(self._db.read, one_for_each_paper)).items():
            causes = [cause for question, cause in people.items() if question.paper == key]
            causes += await outbox.topics_beside(self._db.read, one_for_each_paper[key])
            posted.append(PostedPaper(paper, tuple(causes)))
        return posted
