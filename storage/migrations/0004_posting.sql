-- Where doubtful papers go: 'post' sends them as "Possibly", and 'review' leaves them to /review.
ALTER TABLE destinations ADD COLUMN doubtful TEXT NOT NULL DEFAULT 'post' CHECK (doubtful IN ('post', 'review'));

-- 1: posts in this announcement channel are published to the servers that follow it.
ALTER TABLE destinations ADD COLUMN publish INTEGER NOT NULL DEFAULT 0;

-- A list or digest of several messages is frozen one message at a time.
-- The style of the one that is under way; NULL: none is.
ALTER TABLE destinations ADD COLUMN series_style TEXT;
-- The id of the newest event that belongs to it; NULL likewise.
ALTER TABLE destinations ADD COLUMN series_end INTEGER;

-- Posts that are sent, and still to be published.
CREATE TABLE crossposts (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    message INTEGER NOT NULL, -- Discord's id of the post
    PRIMARY KEY (destination, message)
) WITHOUT ROWID;

CREATE INDEX events_in_doubt ON events (destination, doubt_since)
WHERE status = 'waiting' AND doubt_since IS NOT NULL;
