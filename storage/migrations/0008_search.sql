-- The index takes the words that a reader sees. These columns change no entry of it: the papers are
-- indexed again afterwards, in short transactions (see bot/services/papers/reindexing.py).

-- The title as it is indexed. NULL: as it is stored.
ALTER TABLE papers RENAME COLUMN accented_title TO indexed_title;
-- The abstract likewise.
ALTER TABLE papers RENAME COLUMN accented_abstract TO indexed_abstract;
-- Words that are indexed after the abstract, and need no second copy of it. NULL: none.
ALTER TABLE papers ADD COLUMN extra_words TEXT;

DROP VIEW searchable;
CREATE VIEW searchable AS
SELECT key,
       coalesce(indexed_title, title) AS title,
       coalesce(indexed_abstract, abstract) || coalesce(extra_words, '') AS abstract
FROM papers;
