-- One row for each author search that has been read in part, so that it goes on after a failure
-- or a restart.
CREATE TABLE catalogue_reads (
    query TEXT PRIMARY KEY, -- the whole search, as arXiv is asked it
    names TEXT NOT NULL,    -- a JSON list of the names that it covers
    began_at REAL NOT NULL, -- when its first page was asked for; later papers are not in it
    size INTEGER NOT NULL,  -- of the next page
    start INTEGER NOT NULL, -- the offset of the next page
    submitted_by REAL       -- the offset counts among the papers up to then; NULL: among all
) WITHOUT ROWID;
