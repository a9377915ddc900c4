-- Each chosen person's papers as last worked out. That takes seconds under a common name, and a
-- group's list needs many at once. The rows are derived, so any of them may be deleted.
CREATE TABLE person_papers (
    person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    basis INTEGER NOT NULL, -- a hash of the name's papers and the answers that they came from
    papers TEXT NOT NULL    -- a JSON array of keys
);
