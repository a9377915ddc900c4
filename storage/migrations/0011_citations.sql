-- What Semantic Scholar says about each paper that it was asked about.
CREATE TABLE figures (
    paper INTEGER PRIMARY KEY,
    asked_at REAL NOT NULL,              -- when it was last asked about, known or not
    read_at REAL,                        -- when the columns below were read; NULL: never known
    citations INTEGER,                   -- NULL: unknown
    venue TEXT NOT NULL DEFAULT '',      -- '': unpublished or unknown
    venue_kind TEXT NOT NULL DEFAULT '', -- 'journal', 'conference', or '' for unknown
    doi TEXT NOT NULL DEFAULT ''         -- the publisher's; '': none
);
