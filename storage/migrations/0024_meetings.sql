-- The journal club: meetings, and papers that are proposed again.

-- When it was last read, if it has been proposed again since. NULL: it has not.
ALTER TABLE readings ADD COLUMN read_before REAL;

-- A paper that is read keeps its meeting, for Undo.
CREATE TABLE meetings (
    owner INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    day TEXT,                     -- such as '2027-02-03'; NULL: it has a time
    starts REAL,                  -- NULL: it has only a day
    presenter INTEGER,            -- Discord's id; NULL: nobody is named
    destination INTEGER NOT NULL, -- gets the reminder. The meeting stays if that is deleted.
    planned_at REAL NOT NULL,     -- when it was last planned
    PRIMARY KEY (owner, paper),
    FOREIGN KEY (owner, paper) REFERENCES readings ON DELETE CASCADE,
    CHECK ((day IS NULL) <> (starts IS NULL))
) WITHOUT ROWID;
