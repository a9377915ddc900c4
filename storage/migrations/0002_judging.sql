-- How likely it is that the paper is the followed person's, from 0 to 1. It orders doubtful papers.
ALTER TABLE matches ADD COLUMN likelihood REAL NOT NULL DEFAULT 0.5;

-- The stream's datestamp when it first sent the paper, as YYYY-MM-DD. NULL: not known.
ALTER TABLE reported ADD COLUMN day TEXT;
-- Every category that the stream has sent it in, separated by spaces. NULL: not known.
ALTER TABLE reported ADD COLUMN categories TEXT;

-- What has happened to papers and is still to be judged. A row commits with its paper, and is
-- removed together with the last of the events that it causes.
CREATE TABLE occasions (
    id INTEGER PRIMARY KEY,
    paper INTEGER NOT NULL,               -- must not be pruned while this row exists
    newest_subscription INTEGER NOT NULL, -- when the row was written; later ones are not told
    contents TEXT NOT NULL                -- JSON
);

-- Finds the topics without a look at every followed author.
CREATE INDEX subscriptions_topics ON subscriptions (destination) WHERE person IS NULL;

-- Counts the moves of a subscription to another person. Judging holds no lock, and a subscription
-- that moves meanwhile may be found under neither person, so that work is then done again.
CREATE TRIGGER count_person_changes AFTER UPDATE OF person ON subscriptions
WHEN old.person IS NOT new.person
BEGIN
    INSERT INTO state VALUES ('person_changes', 1) ON CONFLICT (name) DO UPDATE SET value = value + 1;
END;
