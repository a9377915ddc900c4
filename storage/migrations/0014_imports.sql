-- The parts of a long import that are yet to be saved. After a crash, Byline goes on from here.
CREATE TABLE import_parts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    file BLOB NOT NULL,           -- the entries, as /watchlist export writes them
    places TEXT NOT NULL,         -- JSON: the places in which the sender's answers count
    -- JSON: the names, topics and members that users have removed since the import began
    removed TEXT NOT NULL DEFAULT '[]',
    whole_server INTEGER NOT NULL -- 1: answers also count in channels that follow a person later
);

-- The claimed papers that arXiv has been asked for by id, so that none is asked for twice.
CREATE TABLE asked_claims (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    PRIMARY KEY (person, paper)
) WITHOUT ROWID;
