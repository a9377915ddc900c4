"""Posts that Discord already shows."""

from storage.database import Database


class SentPosts:
    def __init__(self, db: Database) -> None:
        self._db = db
