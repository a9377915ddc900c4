-- Times are seconds since 1970 (UTC). A column named `paper` holds a paper's key (see storage/ids.py). Most have
-- no foreign key, because what is known about a paper outlives its pruning.

PRAGMA application_id = 0x42594c4e; -- "BYLN"

CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID; -- values are JSON

-- The index of papers

CREATE TABLE papers (
    key INTEGER PRIMARY KEY,
    submitted INTEGER NOT NULL, -- `published`, or else an estimate; lists sort by it
    published INTEGER,          -- NULL: no source has given the first submission date
    updated INTEGER,            -- NULL: no source has dated the latest version
    version INTEGER,            -- NULL: no source has numbered the latest version
    source INTEGER NOT NULL,
    stream_hash INTEGER,        -- of the record as the stream last sent it; NULL: it never did
    stored_at INTEGER NOT NULL,
    pinned INTEGER NOT NULL,    -- never pruned
    categories TEXT NOT NULL,   -- separated by spaces
    title TEXT NOT NULL,
    authors TEXT NOT NULL,      -- a JSON array, in order
    abstract TEXT NOT NULL,
    comment TEXT NOT NULL,
    journal_ref TEXT NOT NULL,
    doi TEXT NOT NULL,
    accented_title TEXT,        -- with TeX accents decoded, for the search; NULL: it has none
    accented_abstract TEXT      -- likewise
);
-- A list filters thousands of papers without touching their wide rows.
CREATE INDEX papers_listing ON papers (key, submitted, categories);
CREATE INDEX papers_prunable ON papers (key, stored_at) WHERE NOT pinned;

CREATE TABLE totals (papers INTEGER NOT NULL); -- one row; counting millions is too slow for a command
INSERT INTO totals VALUES (0);

CREATE VIEW searchable AS
SELECT key, coalesce(accented_title, title) AS title, coalesce(accented_abstract, abstract) AS abstract FROM papers;

CREATE VIRTUAL TABLE search USING fts5(
    title, abstract, content = searchable, content_rowid = key, tokenize = 'unicode61 remove_diacritics 2'
);
-- A page of papers then makes one segment and not ten, which spares most of the merging.
INSERT INTO search (search, rank) VALUES ('hashsize', 16000000);

CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    printed TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,
    family_key TEXT NOT NULL
);
CREATE INDEX names_by_key ON names (key);
CREATE INDEX names_by_family ON names (family_key);

CREATE TABLE authorships (
    name INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    position INTEGER NOT NULL,
    submitted INTEGER NOT NULL, -- the paper's, so that a list is sorted without a look at each paper
    PRIMARY KEY (name, paper)
) WITHOUT ROWID;

-- One row for each arXiv author search that has been read to its end.
CREATE TABLE catalogues (
    query TEXT PRIMARY KEY,
    name_key TEXT NOT NULL,
    first_read_at REAL NOT NULL,
    read_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX catalogues_by_name ON catalogues (name_key);

-- Papers that print the name in a merely possible way ("A. Lindqvist"), and whose co-authors vouch for it.
CREATE TABLE attributions (
    name_key TEXT NOT NULL,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    PRIMARY KEY (name_key, paper)
) WITHOUT ROWID;
CREATE INDEX attributions_by_paper ON attributions (paper);

-- What the stream has reported

CREATE TABLE reported (
    paper INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    by_stream INTEGER NOT NULL -- 0: only by the feeds so far, so the stream will match it again
);

CREATE TABLE gaps (paper INTEGER PRIMARY KEY, asked_at REAL NOT NULL, tries INTEGER NOT NULL);

-- What a paper was before a look-up changed it, kept for the stream to compare with.
CREATE TABLE baselines (
    paper INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    facts TEXT -- JSON; NULL: the paper was not stored
);

-- Papers that may have a new version, which only a further request can tell.
CREATE TABLE rechecks (paper INTEGER PRIMARY KEY, at REAL NOT NULL, facts TEXT NOT NULL);

-- Who follows what. Ids are never reused, because buttons in old messages carry them.

CREATE TABLE destinations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,        -- Discord's id of the server, or of the user
    place INTEGER NOT NULL UNIQUE, -- Discord's id of the channel, or of the user
    kind TEXT NOT NULL CHECK (kind IN ('channel', 'forum', 'dm')),
    dm_channel INTEGER,            -- NULL: not a DM, or not opened yet
    delivery TEXT NOT NULL DEFAULT 'instant' CHECK (delivery IN ('instant', 'daily', 'weekly')),
    at TEXT NOT NULL DEFAULT '09:00',
    weekday INTEGER NOT NULL DEFAULT 0,
    timezone TEXT NOT NULL DEFAULT 'UTC',
    updates INTEGER NOT NULL DEFAULT 0,
    digest_due REAL,               -- NULL: delivery is instant
    paused TEXT NOT NULL DEFAULT '', -- why Discord refuses
    failures INTEGER NOT NULL DEFAULT 0,
    retry_at REAL                  -- NULL: nothing has failed
);
CREATE INDEX destinations_by_owner ON destinations (owner);
CREATE INDEX destinations_by_digest ON destinations (digest_due) WHERE digest_due IS NOT NULL;

-- A name, or one person of that name, as one server or user understands it.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    query TEXT NOT NULL, -- of the name's catalogue
    anchor INTEGER       -- a paper of the chosen person; NULL: everyone of this name
);
CREATE INDEX people_by_name ON people (name_key, owner);
CREATE INDEX people_by_owner ON people (owner);

CREATE TABLE watch_keys (
    key TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (key, person)
) WITHOUT ROWID;
CREATE INDEX watch_keys_by_person ON watch_keys (person);

CREATE TABLE claims (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    theirs INTEGER NOT NULL,
    PRIMARY KEY (person, paper)
) WITHOUT ROWID;
CREATE INDEX claims_by_paper ON claims (paper);

CREATE TABLE subscriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    person INTEGER REFERENCES people, -- NULL: a topic
    topic TEXT,                       -- as typed; NULL: an author
    expression TEXT,                  -- the topic as an FTS5 query
    category TEXT NOT NULL,           -- '': any
    ping INTEGER,                     -- a role; NULL: nobody
    created_at REAL NOT NULL,
    UNIQUE (destination, person),
    UNIQUE (destination, expression, category),
    CHECK ((person IS NULL) <> (topic IS NULL))
);
CREATE INDEX subscriptions_by_person ON subscriptions (person);

-- The outbox

-- Every time a subscription met a paper, posted or not.
CREATE TABLE matches (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    printed TEXT NOT NULL, -- the author as this paper spells them; '': a topic
    outcome TEXT NOT NULL CHECK (outcome IN ('theirs', 'unsure', 'not', 'filtered')),
    reason TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (paper, subscription, kind, detail)
) WITHOUT ROWID;
CREATE INDEX matches_by_subscription ON matches (subscription, outcome);

-- A message exists from the moment its contents are frozen until Discord has it.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    nonce TEXT NOT NULL,
    contents TEXT NOT NULL,           -- JSON
    plain INTEGER NOT NULL DEFAULT 0, -- Discord rejected the rich form
    attempted_at REAL                 -- NULL: no attempt can have reached Discord
);
CREATE INDEX messages_by_destination ON messages (destination);

CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('new', 'added', 'version', 'publication', 'withdrawal')),
    detail TEXT NOT NULL, -- tells one version or addition from the next
    status TEXT NOT NULL DEFAULT 'waiting' CHECK (status IN ('waiting', 'sent', 'rejected')),
    at REAL NOT NULL,     -- when it took that status
    doubt_since REAL,     -- the database was copied then, and the original may have sent this; NULL: no doubt
    message INTEGER REFERENCES messages ON DELETE SET NULL,
    UNIQUE (destination, paper, kind, detail)
);
CREATE INDEX events_waiting ON events (destination, paper) WHERE status = 'waiting';
CREATE INDEX events_by_message ON events (message) WHERE message IS NOT NULL;
