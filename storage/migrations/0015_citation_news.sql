-- When a citing paper was published, as YYYY-MM-DD. NULL: it is undated, or has no text stored.
ALTER TABLE citing_papers ADD COLUMN published TEXT;

-- A paper that is announced after its author was followed has its very first citations told, but
-- only if its key is above this one. A paper up to here may have been announced while alerts were
-- off, or been watched before, so its first reading is silent.
ALTER TABLE subscriptions ADD COLUMN silent_through INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER note_alerts_turned_on AFTER UPDATE OF citations ON subscriptions
WHEN new.citations AND NOT old.citations
BEGIN
    UPDATE subscriptions SET silent_through = (SELECT coalesce(max(paper), 0) FROM reported)
    WHERE id = new.id;
END;

-- Since when the service has said 0 in place of the stored count. NULL: it has not.
ALTER TABLE figures ADD COLUMN zero_since REAL;

-- The messages that counted older citing papers, by the link in each.
CREATE TABLE older_counts (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    link TEXT NOT NULL,
    unmatched INTEGER NOT NULL, -- how many of those this database has yet to take out of its queue
    PRIMARY KEY (destination, link)
) WITHOUT ROWID;
