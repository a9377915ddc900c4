-- Further names with which a followed person signs. Their keys are in `watch_keys` too.
CREATE TABLE other_names (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    query TEXT NOT NULL, -- of the name's catalogue
    PRIMARY KEY (person, name)
) WITHOUT ROWID;
CREATE INDEX other_names_by_key ON other_names (name_key);

-- Every name of every followed person.
CREATE VIEW followed_names AS
SELECT id AS person, owner, name, name_key, query FROM people
UNION ALL
SELECT person, owner, other.name, other.name_key, other.query
FROM other_names AS other JOIN people ON people.id = person;

-- An ORCID or an arXiv author id. '': none is known.
ALTER TABLE people ADD COLUMN author_id TEXT NOT NULL DEFAULT '';
-- When a poll last asked arXiv for the page of the person's `author_id`. 0: none has.
ALTER TABLE people ADD COLUMN page_asked_at REAL NOT NULL DEFAULT 0;
CREATE INDEX people_by_author_id ON people (author_id) WHERE author_id <> '';

-- Only papers first submitted between these count. Each is a year, a month or a day, as in
-- '2025-03'. '': no bound.
ALTER TABLE subscriptions ADD COLUMN joined TEXT NOT NULL DEFAULT '';
ALTER TABLE subscriptions ADD COLUMN "left" TEXT NOT NULL DEFAULT '';

-- Subscriptions that were joined to another. The buttons on their posts still carry the old id.
CREATE TABLE heirs (
    former INTEGER PRIMARY KEY,
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE
);
CREATE INDEX heirs_by_subscription ON heirs (subscription);

-- What Undo needs to take back a change to a person's record, or its removal.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE, -- where it was made
    at REAL NOT NULL,
    contents BLOB NOT NULL -- JSON: each subscription that it touched, before and after
);
CREATE INDEX changes_by_destination ON changes (destination);

-- The members and further places that each change names, so that erasing one reads no other change.
CREATE TABLE change_mentions (
    discord_id INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (discord_id, change)
) WITHOUT ROWID;
CREATE INDEX change_mentions_by_change ON change_mentions (change);

-- A cascade would not do, because removals run with cascades off.
CREATE TRIGGER drop_mentions AFTER DELETE ON changes
BEGIN
    DELETE FROM change_mentions WHERE change = old.id;
END;
