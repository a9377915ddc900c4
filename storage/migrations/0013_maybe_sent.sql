-- A post that may have reached Discord waits until the channel's history can be read.

-- When to try the history again. NULL: it has never been refused.
ALTER TABLE destinations ADD COLUMN history_retry_at REAL;
-- After a restore the history is read once. The date of the backup for which that is done, or NULL.
ALTER TABLE destinations ADD COLUMN history_read_for REAL;
ALTER TABLE alerts_of_original DROP COLUMN copied_at;

-- Since when this may have been sent, by an attempt without an answer or by the original of a
-- restored backup. NULL: it has not been sent.
ALTER TABLE alerts ADD COLUMN maybe_sent_since REAL;
CREATE INDEX alerts_maybe_sent ON alerts (destination) WHERE maybe_sent_since IS NOT NULL;

-- A restored backup now records when it caught up. For one that did so earlier, today will do.
INSERT INTO state
SELECT 'restore', json_object('copied_at', json(value), 'caught_up_at', unixepoch()) FROM state
WHERE name = 'last_copied_at' AND NOT EXISTS (SELECT 1 FROM state WHERE name = 'copied_at');
DELETE FROM state WHERE name = 'last_copied_at';
