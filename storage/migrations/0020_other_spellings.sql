-- 1: the name's papers under initials and nicknames were searched for too. Earlier catalogues lack
-- those, so each followed name's is read once more.
ALTER TABLE catalogues ADD COLUMN with_spellings INTEGER NOT NULL DEFAULT 0;
