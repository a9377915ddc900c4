-- When a poll last asked arXiv for the page of the person's `author_id`. 0: none has.
ALTER TABLE people ADD COLUMN page_asked_at REAL NOT NULL DEFAULT 0;

CREATE INDEX people_by_author_id ON people (author_id) WHERE author_id <> '';
