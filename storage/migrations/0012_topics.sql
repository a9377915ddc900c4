-- Two topics of a place may mean the same, as "supernova" and "supernovae" do. So a topic is now
-- unique by its text, not by its expression. SQLite can change a constraint only by a new table.
CREATE TABLE new_subscriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    person INTEGER REFERENCES people,        -- NULL: a topic
    topic TEXT,                              -- the query; '': a whole category; NULL: an author
    expression TEXT,                         -- the topic as an FTS5 query
    category TEXT NOT NULL,                  -- '': any
    ping INTEGER,                            -- a role; NULL: nobody
    created_at REAL NOT NULL,
    everyone INTEGER NOT NULL DEFAULT 0,     -- 1: a user chose everyone of this name
    former_person INTEGER REFERENCES people, -- who was followed before a choice, kept for Undo
    member INTEGER,                          -- Discord's id of the member who is this author
    max_authors INTEGER,                     -- papers with more are left out; NULL: no limit
    citations INTEGER NOT NULL DEFAULT 0,    -- 1: new papers that cite theirs are told too
    UNIQUE (destination, person),
    UNIQUE (destination, topic, category),
    CHECK ((person IS NULL) <> (topic IS NULL))
);
-- Old buttons carry the ids of removed subscriptions, so the counter must not fall back.
INSERT INTO sqlite_sequence SELECT 'new_subscriptions', seq FROM sqlite_sequence WHERE name = 'subscriptions';
INSERT INTO new_subscriptions SELECT * FROM subscriptions;
DROP TABLE subscriptions;
ALTER TABLE new_subscriptions RENAME TO subscriptions;
CREATE INDEX subscriptions_by_person ON subscriptions (person);
CREATE INDEX subscriptions_topics ON subscriptions (destination) WHERE person IS NULL;
CREATE INDEX subscriptions_by_former_person ON subscriptions (former_person) WHERE former_person IS NOT NULL;
CREATE INDEX subscriptions_by_member ON subscriptions (member) WHERE member IS NOT NULL;

-- Spaces at the end kept equal expressions apart.
UPDATE subscriptions SET expression = rtrim(expression) WHERE person IS NULL;

-- In format 1 a topic had no operators, so "NOT gate" asked for both words. Rewording it needs the
-- query parser, so bot/services/papers/reindexing.py does that at the next start and deletes this
-- row. The value says whether a release with operators has already run on these topics.
INSERT INTO state
SELECT 'rewording_topics', iif(
    EXISTS (SELECT 1 FROM state WHERE name = 'index_renewal' AND value ->> 'finished'),
    '{"had_operators": true}',
    '{"had_operators": false}')
WHERE EXISTS (SELECT 1 FROM subscriptions WHERE topic <> '');
