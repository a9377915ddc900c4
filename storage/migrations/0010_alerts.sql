-- Citations of which a destination is to be told.
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    citation TEXT NOT NULL, -- JSON
    causes TEXT NOT NULL    -- JSON: pairs of a cited paper and a subscription that follows it
);
CREATE INDEX alerts_by_destination ON alerts (destination);

-- The id of the newest alert that is settled. One write then settles a flood of any size.
ALTER TABLE destinations ADD COLUMN alerts_settled INTEGER NOT NULL DEFAULT 0;
-- The id of the newest alert that goes with a digest already begun.
ALTER TABLE destinations ADD COLUMN alerts_released INTEGER NOT NULL DEFAULT 0;

-- 1: the first of two messages of alerts has been sent, so the next must take all the rest.
ALTER TABLE destinations ADD COLUMN alerts_continue INTEGER NOT NULL DEFAULT 0;

-- What the original of a restored backup went on to tell, as read from a destination's history.
CREATE TABLE alerts_of_original (
    destination INTEGER PRIMARY KEY REFERENCES destinations ON DELETE CASCADE,
    copied_at REAL NOT NULL, -- when that backup was made
    links TEXT NOT NULL      -- a JSON array
);

-- For /recent.
CREATE INDEX events_sent ON events (destination, at) WHERE status = 'sent';
