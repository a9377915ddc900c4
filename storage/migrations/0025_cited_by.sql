-- How far the list of a paper's citing papers has been read for the button "Cited by".
CREATE TABLE shown_lists (
    paper INTEGER PRIMARY KEY,
    next_offset INTEGER, -- where the list goes on; NULL: it has been read to its end
    read_at REAL NOT NULL
);

-- What those reads found. It is kept out of citation_links, where any new row is news to tell.
CREATE TABLE shown_links (
    paper INTEGER NOT NULL, -- the cited one
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE,
    PRIMARY KEY (paper, citing)
) WITHOUT ROWID;
CREATE INDEX shown_links_by_citing ON shown_links (citing);
