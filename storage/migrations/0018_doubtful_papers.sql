-- `person_papers` now has a row for any followed person, chosen or not.
-- The papers that may be theirs: a JSON array of pairs, each a key and the name as printed there.
ALTER TABLE person_papers ADD COLUMN doubtful TEXT NOT NULL DEFAULT '[]';
