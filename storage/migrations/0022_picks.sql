-- Picks, and the queue that any kind of prepared post goes through.

ALTER TABLE destinations ADD COLUMN picks TEXT NOT NULL DEFAULT 'off' CHECK (picks IN ('off', 'daily', 'weekly'));
-- When the next picks are to be chosen. NULL: they are off.
ALTER TABLE destinations ADD COLUMN picks_due REAL;
-- The papers that arrived until then have had their chance. NULL: no picks were ever chosen.
ALTER TABLE destinations ADD COLUMN picked_until REAL;

-- "More like this" and "Not for us". They hold in one place, so a private channel's stay there.
CREATE TABLE pick_answers (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    user INTEGER NOT NULL,   -- Discord's id
    paper INTEGER NOT NULL,  -- must not be pruned while this row exists
    wanted INTEGER NOT NULL, -- 0: not for us
    at REAL NOT NULL,
    PRIMARY KEY (destination, user, paper)
) WITHOUT ROWID;
CREATE INDEX pick_answers_by_user ON pick_answers (user);

-- Why each posted pick was chosen, for /why.
CREATE TABLE pick_reasons (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    reason TEXT NOT NULL, -- JSON
    PRIMARY KEY (destination, paper)
) WITHOUT ROWID;

-- Posts that were written ahead, until they are frozen as messages.
CREATE TABLE prepared_posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    mark TEXT NOT NULL,     -- what the links of its kind carry, such as '#pick'
    due REAL NOT NULL,
    expires REAL NOT NULL,
    contents TEXT NOT NULL, -- JSON, as in `messages`
    maybe_sent_since REAL   -- NULL: it has not been sent
);
CREATE INDEX prepared_posts_by_destination ON prepared_posts (destination, mark);

-- The links of the prepared posts that have arrived.
CREATE TABLE sent_links (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    link TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (destination, link)
) WITHOUT ROWID;
