-- The members and further places that each change names, so that erasing one reads no other change.
CREATE TABLE change_mentions (
    discord_id INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (discord_id, change)
) WITHOUT ROWID;
CREATE INDEX change_mentions_by_change ON change_mentions (change);

-- A cascade would not do, because removals run with cascades off.
CREATE TRIGGER drop_mentions AFTER DELETE ON changes
BEGIN
    DELETE FROM change_mentions WHERE change = old.id;
END;
