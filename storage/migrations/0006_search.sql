-- The index takes the words that a reader sees. These columns change no entry of it: the papers are
-- indexed again afterwards, in short transactions (see bot/services/papers/reindexing.py).

-- The title as it is indexed. NULL: as it is stored.
ALTER TABLE papers RENAME COLUMN accented_title TO indexed_title;
-- The stretch of the abstract that is indexed otherwise than it is stored. NULL: there is none.
ALTER TABLE papers RENAME COLUMN accented_abstract TO indexed_abstract;
-- How many characters of the stored abstract come before that stretch.
ALTER TABLE papers ADD COLUMN same_start INTEGER NOT NULL DEFAULT 0;
-- How many come after it.
ALTER TABLE papers ADD COLUMN same_end INTEGER NOT NULL DEFAULT 0;
-- Words that are indexed after the abstract, and need no second copy of it. NULL: none.
ALTER TABLE papers ADD COLUMN extra_words TEXT;

DROP VIEW searchable;
CREATE VIEW searchable AS
SELECT key,
       coalesce(indexed_title, title) AS title,
       CASE WHEN indexed_abstract IS NULL THEN abstract
            ELSE substr(abstract, 1, same_start)
                 || indexed_abstract
                 || substr(abstract, length(abstract) - same_end + 1)
       END || coalesce(extra_words, '') AS abstract
FROM papers;
