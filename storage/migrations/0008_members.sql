-- Further options of a subscription to an author, and reading lists.

-- Discord's id of the member who is this author; NULL: nobody has said.
ALTER TABLE subscriptions ADD COLUMN member INTEGER;
CREATE INDEX subscriptions_by_member ON subscriptions (member) WHERE member IS NOT NULL;
-- Papers with more authors are left out; NULL: none is.
ALTER TABLE subscriptions ADD COLUMN max_authors INTEGER;
-- 1: new papers that cite theirs are told too.
ALTER TABLE subscriptions ADD COLUMN citations INTEGER NOT NULL DEFAULT 0;

CREATE TABLE readings (
    owner INTEGER NOT NULL,    -- Discord's id of the server, or of the user
    paper INTEGER NOT NULL,    -- must not be pruned while this row exists
    personal INTEGER NOT NULL, -- 1: the owner is a user
    proposer INTEGER,          -- who saved it first; NULL: they have asked to be forgotten
    saved_at REAL NOT NULL,
    read_at REAL,              -- NULL: it is still to be read
    PRIMARY KEY (owner, paper)
) WITHOUT ROWID;
CREATE INDEX readings_by_paper ON readings (paper);

CREATE TABLE votes (
    owner INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    user INTEGER NOT NULL, -- Discord's id
    PRIMARY KEY (owner, paper, user),
    FOREIGN KEY (owner, paper) REFERENCES readings ON DELETE CASCADE
) WITHOUT ROWID;
