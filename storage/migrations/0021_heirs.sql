-- Subscriptions that were joined to another. The buttons on their posts still carry the old id.
CREATE TABLE heirs (
    former INTEGER PRIMARY KEY,
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE
);
CREATE INDEX heirs_by_subscription ON heirs (subscription);
