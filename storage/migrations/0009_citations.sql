-- What Semantic Scholar says about each paper that is followed, or was looked at lately.
CREATE TABLE figures (
    paper INTEGER PRIMARY KEY,
    wanted_on REAL NOT NULL DEFAULT 0,   -- the start of the last day on which that was so
    asked_at REAL NOT NULL DEFAULT 0,    -- when the service last answered, if only "unknown"; 0: never
    read_at REAL,                        -- when the columns below were read; NULL: never known
    citations INTEGER,                   -- NULL: unknown
    venue TEXT NOT NULL DEFAULT '',      -- '': unpublished or unknown
    venue_kind TEXT NOT NULL DEFAULT '', -- 'journal', 'conference', or '' for unknown
    doi TEXT NOT NULL DEFAULT ''         -- the publisher's; '': none
);
CREATE INDEX figures_never_asked ON figures (paper) WHERE asked_at = 0;

-- How far the list of the papers that cite a watched paper has been read.
CREATE TABLE citing_lists (
    paper INTEGER PRIMARY KEY,
    listed INTEGER NOT NULL,      -- its citation count when the latest reading began
    next_offset INTEGER NOT NULL, -- where an unfinished reading goes on; 0: there is none
    read_at REAL NOT NULL,        -- when a part of it last arrived
    whole_at REAL                 -- when it was last read to its end; NULL: never
);

-- The text is NULL for a paper that has been met only in first readings, which tell nobody.
CREATE TABLE citing_papers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT,  -- plain text
    url TEXT,    -- at arXiv, doi.org or Semantic Scholar
    authors TEXT -- a JSON array, in order
);

CREATE TABLE citing_marks (
    mark INTEGER PRIMARY KEY, -- a hash of an id or a title (see bot/rules/citations.py)
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE
);
CREATE INDEX citing_marks_by_citing ON citing_marks (citing);

CREATE TABLE citation_links (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- rises in the order in which links were found
    paper INTEGER NOT NULL,               -- the cited one
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE,
    UNIQUE (citing, paper)
);
CREATE INDEX citation_links_by_paper ON citation_links (paper);

-- The papers whose new citations a subscription wants.
CREATE TABLE citation_watches (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    heard INTEGER, -- links up to this id are no news to it; NULL: it awaits its first reading
    PRIMARY KEY (subscription, paper)
) WITHOUT ROWID;
CREATE INDEX citation_watches_by_paper ON citation_watches (paper);
CREATE INDEX citation_watches_unstarted ON citation_watches (paper) WHERE heard IS NULL;

-- The citing papers that have been put into a destination's outbox.
CREATE TABLE citations_told (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE,
    PRIMARY KEY (destination, citing)
) WITHOUT ROWID;
CREATE INDEX citations_told_by_citing ON citations_told (citing);
