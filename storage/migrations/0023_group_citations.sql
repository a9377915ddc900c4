-- 1: new citations are told for every person whose subscription does not say otherwise.
ALTER TABLE destinations ADD COLUMN citations INTEGER NOT NULL DEFAULT 0;

-- A subscription's own word: 1 for yes, 0 for no, and NULL to go by its destination. Until now 0
-- was only the default, so it becomes NULL, here and in what Undo would put back.
DROP TRIGGER note_alerts_turned_on;
ALTER TABLE subscriptions RENAME COLUMN citations TO had_citations;
ALTER TABLE subscriptions ADD COLUMN citations INTEGER;
UPDATE subscriptions SET citations = 1 WHERE had_citations;
ALTER TABLE subscriptions DROP COLUMN had_citations;
UPDATE changes SET contents = CAST(
    replace(CAST(contents AS TEXT), '"citations":false', '"citations":null') AS BLOB);

-- Papers that were announced while alerts were off have earlier citations, which must stay silent.
CREATE TRIGGER note_alerts_turned_on AFTER UPDATE OF citations ON subscriptions
WHEN (SELECT coalesce(new.citations, citations) AND NOT coalesce(old.citations, citations)
      FROM destinations WHERE id = new.destination)
BEGIN
    UPDATE subscriptions SET silent_through = (SELECT coalesce(max(paper), 0) FROM reported)
    WHERE id = new.id;
END;

CREATE TRIGGER note_alerts_turned_on_for_all AFTER UPDATE OF citations ON destinations
WHEN new.citations AND NOT old.citations
BEGIN
    UPDATE subscriptions SET silent_through = (SELECT coalesce(max(paper), 0) FROM reported)
    WHERE destination = new.id AND citations IS NULL;
END;
