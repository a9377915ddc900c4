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

-- Only papers first submitted between these count. Each is a year, a month or a day, as in
-- '2025-03'. '': no bound.
ALTER TABLE subscriptions ADD COLUMN joined TEXT NOT NULL DEFAULT '';
ALTER TABLE subscriptions ADD COLUMN "left" TEXT NOT NULL DEFAULT '';

-- What Undo needs to take back a change to a person's record, or its removal.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE, -- where it was made
    at REAL NOT NULL,
    contents BLOB NOT NULL -- JSON: each subscription that it touched, before and after
);
CREATE INDEX changes_by_destination ON changes (destination);
