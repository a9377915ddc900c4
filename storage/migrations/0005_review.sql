-- Choosing people, and answers that hold only where their giver has a say.

-- 1: its answers hold only in the channels that follow it now, so no other subscription may take it over.
ALTER TABLE people ADD COLUMN local INTEGER NOT NULL DEFAULT 0;
-- 1: the name's papers have been seen to fall into several people.
ALTER TABLE people ADD COLUMN has_namesakes INTEGER NOT NULL DEFAULT 0;

-- 1: a user chose everyone of this name, so no choice is asked for.
ALTER TABLE subscriptions ADD COLUMN everyone INTEGER NOT NULL DEFAULT 0;
-- The name that was followed until a person was chosen, kept with its answers for Undo. NULL: there was none.
ALTER TABLE subscriptions ADD COLUMN former_person INTEGER REFERENCES people;
CREATE INDEX subscriptions_by_former_person ON subscriptions (former_person) WHERE former_person IS NOT NULL;

-- Byline's own verdict on a match that an answer has overruled, kept for Undo.
CREATE TABLE overruled (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    outcome TEXT NOT NULL, -- as in `matches`
    reason TEXT NOT NULL,
    PRIMARY KEY (subscription, paper)
) WITHOUT ROWID;
