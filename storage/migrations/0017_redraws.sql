-- Discord's id of the message that shows a sent event. NULL: it is not sent, or the id is not known.
ALTER TABLE events ADD COLUMN post INTEGER;

-- Sent posts that may not show the latest answers about their papers.
CREATE TABLE redraws (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    post INTEGER NOT NULL,              -- Discord's id of the message
    changes INTEGER NOT NULL DEFAULT 1, -- rises with each answer, so that none is lost during an edit
    PRIMARY KEY (destination, post)
) WITHOUT ROWID;

-- Triggers fill that queue, so that no way of answering can forget it. An answer changes when its
-- claim is written or deleted, or when a subscription moves to a person with other claims.

CREATE TRIGGER redraw_after_claim AFTER INSERT ON claims
BEGIN
    INSERT INTO redraws (destination, post)
    SELECT destination, post FROM subscriptions CROSS JOIN events USING (destination)
    WHERE person = new.person AND paper = new.paper AND post IS NOT NULL
    ON CONFLICT DO UPDATE SET changes = changes + 1;
END;

CREATE TRIGGER redraw_after_unclaim AFTER DELETE ON claims
BEGIN
    INSERT INTO redraws (destination, post)
    SELECT destination, post FROM subscriptions CROSS JOIN events USING (destination)
    WHERE person = old.person AND paper = old.paper AND post IS NOT NULL
    ON CONFLICT DO UPDATE SET changes = changes + 1;
END;

CREATE TRIGGER redraw_after_change_of_person AFTER UPDATE OF person ON subscriptions
BEGIN
    INSERT INTO redraws (destination, post)
    SELECT destination, post FROM (
        SELECT paper FROM claims WHERE person IN (old.person, new.person)
        GROUP BY paper, theirs HAVING count(*) = 1)
    CROSS JOIN events USING (paper)
    WHERE destination = new.destination AND post IS NOT NULL AND old.person <> new.person
    ON CONFLICT DO UPDATE SET changes = changes + 1;
END;
