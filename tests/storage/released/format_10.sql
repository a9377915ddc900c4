-- A database of format 10, as version 0.1.0 wrote it between the stand-ins, with a row of every kind.
-- Never edit it: it stands for the files that operators have.

PRAGMA application_id = 1113148494;
PRAGMA user_version = 10;
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE papers (
    key INTEGER PRIMARY KEY,
    submitted INTEGER NOT NULL, -- `published`, or else an estimate; lists sort by it
    published INTEGER,          -- NULL: no source has given the first submission date
    updated INTEGER,            -- NULL: no source has dated the latest version
    version INTEGER,            -- NULL: no source has numbered the latest version
    source INTEGER NOT NULL,
    stream_hash INTEGER,        -- of the record as the stream last sent it; NULL: it never did
    stored_at INTEGER NOT NULL,
    pinned INTEGER NOT NULL,    -- never pruned
    categories TEXT NOT NULL,   -- separated by spaces
    title TEXT NOT NULL,
    authors TEXT NOT NULL,      -- a JSON array, in order
    abstract TEXT NOT NULL,
    comment TEXT NOT NULL,
    journal_ref TEXT NOT NULL,
    doi TEXT NOT NULL,
    indexed_title TEXT,        -- with TeX accents decoded, for the search; NULL: it has none
    indexed_abstract TEXT      -- likewise
, same_start INTEGER NOT NULL DEFAULT 0, same_end INTEGER NOT NULL DEFAULT 0, extra_words TEXT);
CREATE INDEX papers_listing ON papers (key, submitted, categories);
CREATE INDEX papers_prunable ON papers (key, stored_at) WHERE NOT pinned;
CREATE TABLE totals (papers INTEGER NOT NULL);
CREATE VIRTUAL TABLE search USING fts5(
    title, abstract, content = searchable, content_rowid = key, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    printed TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,
    family_key TEXT NOT NULL
);
CREATE INDEX names_by_key ON names (key);
CREATE INDEX names_by_family ON names (family_key);
CREATE TABLE authorships (
    name INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    position INTEGER NOT NULL,
    submitted INTEGER NOT NULL, -- the paper's, so that a list is sorted without a look at each paper
    PRIMARY KEY (name, paper)
) WITHOUT ROWID;
CREATE TABLE catalogues (
    query TEXT PRIMARY KEY,
    name_key TEXT NOT NULL,
    first_read_at REAL NOT NULL,
    read_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX catalogues_by_name ON catalogues (name_key);
CREATE TABLE attributions (
    name_key TEXT NOT NULL,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    PRIMARY KEY (name_key, paper)
) WITHOUT ROWID;
CREATE INDEX attributions_by_paper ON attributions (paper);
CREATE TABLE reported (
    paper INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    by_stream INTEGER NOT NULL -- 0: only by the feeds so far, so the stream will match it again
, day TEXT, categories TEXT);
CREATE TABLE gaps (paper INTEGER PRIMARY KEY, asked_at REAL NOT NULL, tries INTEGER NOT NULL);
CREATE TABLE baselines (
    paper INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    facts TEXT -- JSON; NULL: the paper was not stored
);
CREATE TABLE rechecks (paper INTEGER PRIMARY KEY, at REAL NOT NULL, facts TEXT NOT NULL);
CREATE TABLE destinations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,        -- Discord's id of the server, or of the user
    place INTEGER NOT NULL UNIQUE, -- Discord's id of the channel, or of the user
    kind TEXT NOT NULL CHECK (kind IN ('channel', 'forum', 'dm')),
    dm_channel INTEGER,            -- NULL: not a DM, or not opened yet
    delivery TEXT NOT NULL DEFAULT 'instant' CHECK (delivery IN ('instant', 'daily', 'weekly')),
    at TEXT NOT NULL DEFAULT '09:00',
    weekday INTEGER NOT NULL DEFAULT 0,
    timezone TEXT NOT NULL DEFAULT 'UTC',
    updates INTEGER NOT NULL DEFAULT 0,
    digest_due REAL,               -- NULL: delivery is instant
    paused TEXT NOT NULL DEFAULT '', -- why Discord refuses
    failures INTEGER NOT NULL DEFAULT 0,
    retry_at REAL                  -- NULL: nothing has failed
, doubtful TEXT NOT NULL DEFAULT 'post' CHECK (doubtful IN ('post', 'review')), publish INTEGER NOT NULL DEFAULT 0, series_style TEXT, series_end INTEGER, alerts_settled INTEGER NOT NULL DEFAULT 0, alerts_released INTEGER NOT NULL DEFAULT 0, alerts_continue INTEGER NOT NULL DEFAULT 0);
CREATE INDEX destinations_by_owner ON destinations (owner);
CREATE INDEX destinations_by_digest ON destinations (digest_due) WHERE digest_due IS NOT NULL;
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    query TEXT NOT NULL, -- of the name's catalogue
    anchor INTEGER       -- a paper of the chosen person; NULL: everyone of this name
, local INTEGER NOT NULL DEFAULT 0, has_namesakes INTEGER NOT NULL DEFAULT 0);
CREATE INDEX people_by_name ON people (name_key, owner);
CREATE INDEX people_by_owner ON people (owner);
CREATE TABLE watch_keys (
    key TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (key, person)
) WITHOUT ROWID;
CREATE INDEX watch_keys_by_person ON watch_keys (person);
CREATE TABLE claims (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    theirs INTEGER NOT NULL,
    PRIMARY KEY (person, paper)
) WITHOUT ROWID;
CREATE INDEX claims_by_paper ON claims (paper);
CREATE TABLE subscriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    person INTEGER REFERENCES people, -- NULL: a topic
    topic TEXT,                       -- as typed; NULL: an author
    expression TEXT,                  -- the topic as an FTS5 query
    category TEXT NOT NULL,           -- '': any
    ping INTEGER,                     -- a role; NULL: nobody
    created_at REAL NOT NULL, everyone INTEGER NOT NULL DEFAULT 0, former_person INTEGER REFERENCES people, member INTEGER, max_authors INTEGER, citations INTEGER NOT NULL DEFAULT 0,
    UNIQUE (destination, person),
    UNIQUE (destination, expression, category),
    CHECK ((person IS NULL) <> (topic IS NULL))
);
CREATE INDEX subscriptions_by_person ON subscriptions (person);
CREATE TABLE matches (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    printed TEXT NOT NULL, -- the author as this paper spells them; '': a topic
    outcome TEXT NOT NULL CHECK (outcome IN ('theirs', 'unsure', 'not', 'filtered')),
    reason TEXT NOT NULL,
    at REAL NOT NULL, likelihood REAL NOT NULL DEFAULT 0.5,
    PRIMARY KEY (paper, subscription, kind, detail)
) WITHOUT ROWID;
CREATE INDEX matches_by_subscription ON matches (subscription, outcome);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    nonce TEXT NOT NULL,
    contents TEXT NOT NULL,           -- JSON
    plain INTEGER NOT NULL DEFAULT 0, -- Discord rejected the rich form
    attempted_at REAL                 -- NULL: no attempt can have reached Discord
);
CREATE INDEX messages_by_destination ON messages (destination);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('new', 'added', 'version', 'publication', 'withdrawal')),
    detail TEXT NOT NULL, -- tells one version or addition from the next
    status TEXT NOT NULL DEFAULT 'waiting' CHECK (status IN ('waiting', 'sent', 'rejected')),
    at REAL NOT NULL,     -- when it took that status
    doubt_since REAL,     -- the database was copied then, and the original may have sent this; NULL: no doubt
    message INTEGER REFERENCES messages ON DELETE SET NULL,
    UNIQUE (destination, paper, kind, detail)
);
CREATE INDEX events_waiting ON events (destination, paper) WHERE status = 'waiting';
CREATE INDEX events_by_message ON events (message) WHERE message IS NOT NULL;
CREATE TABLE occasions (
    id INTEGER PRIMARY KEY,
    paper INTEGER NOT NULL,               -- must not be pruned while this row exists
    newest_subscription INTEGER NOT NULL, -- when the row was written; later ones are not told
    contents TEXT NOT NULL                -- JSON
);
CREATE INDEX subscriptions_topics ON subscriptions (destination) WHERE person IS NULL;
CREATE TRIGGER count_person_changes AFTER UPDATE OF person ON subscriptions
WHEN old.person IS NOT new.person
BEGIN
    INSERT INTO state VALUES ('person_changes', 1) ON CONFLICT (name) DO UPDATE SET value = value + 1;
END;
CREATE TABLE catalogue_reads (
    query TEXT PRIMARY KEY, -- the whole search, as arXiv is asked it
    names TEXT NOT NULL,    -- a JSON list of the names that it covers
    began_at REAL NOT NULL, -- when its first page was asked for; later papers are not in it
    size INTEGER NOT NULL,  -- of the next page
    start INTEGER NOT NULL, -- the offset of the next page
    submitted_by REAL       -- the offset counts among the papers up to then; NULL: among all
) WITHOUT ROWID;
CREATE TABLE crossposts (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    message INTEGER NOT NULL, -- Discord's id of the post
    PRIMARY KEY (destination, message)
) WITHOUT ROWID;
CREATE INDEX events_in_doubt ON events (destination, doubt_since)
WHERE status = 'waiting' AND doubt_since IS NOT NULL;
CREATE INDEX subscriptions_by_former_person ON subscriptions (former_person) WHERE former_person IS NOT NULL;
CREATE TABLE overruled (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    outcome TEXT NOT NULL, -- as in `matches`
    reason TEXT NOT NULL,
    PRIMARY KEY (subscription, paper)
) WITHOUT ROWID;
CREATE VIEW searchable AS
SELECT key,
       coalesce(indexed_title, title) AS title,
       CASE WHEN indexed_abstract IS NULL THEN abstract
            ELSE substr(abstract, 1, same_start)
                 || indexed_abstract
                 || substr(abstract, length(abstract) - same_end + 1)
       END || coalesce(extra_words, '') AS abstract
FROM papers;
CREATE TABLE person_papers (
    person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    basis INTEGER NOT NULL, -- a hash of the name's papers and the answers that they came from
    papers TEXT NOT NULL    -- a JSON array of keys
);
CREATE INDEX subscriptions_by_member ON subscriptions (member) WHERE member IS NOT NULL;
CREATE TABLE readings (
    owner INTEGER NOT NULL,    -- Discord's id of the server, or of the user
    paper INTEGER NOT NULL,    -- must not be pruned while this row exists
    personal INTEGER NOT NULL, -- 1: the owner is a user
    proposer INTEGER,          -- who saved it first; NULL: they have asked to be forgotten
    saved_at REAL NOT NULL,
    read_at REAL,              -- NULL: it is still to be read
    PRIMARY KEY (owner, paper)
) WITHOUT ROWID;
CREATE INDEX readings_by_paper ON readings (paper);
CREATE TABLE votes (
    owner INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    user INTEGER NOT NULL, -- Discord's id
    PRIMARY KEY (owner, paper, user),
    FOREIGN KEY (owner, paper) REFERENCES readings ON DELETE CASCADE
) WITHOUT ROWID;
CREATE TABLE figures (
    paper INTEGER PRIMARY KEY,
    wanted_on REAL NOT NULL DEFAULT 0,   -- the start of the last day on which that was so
    asked_at REAL NOT NULL DEFAULT 0,    -- when the service last answered, if only "unknown"; 0: never
    read_at REAL,                        -- when the columns below were read; NULL: never known
    citations INTEGER,                   -- NULL: unknown
    venue TEXT NOT NULL DEFAULT '',      -- '': unpublished or unknown
    venue_kind TEXT NOT NULL DEFAULT '', -- 'journal', 'conference', or '' for unknown
    doi TEXT NOT NULL DEFAULT ''         -- the publisher's; '': none
);
CREATE INDEX figures_never_asked ON figures (paper) WHERE asked_at = 0;
CREATE TABLE citing_lists (
    paper INTEGER PRIMARY KEY,
    listed INTEGER NOT NULL,      -- its citation count when the latest reading began
    next_offset INTEGER NOT NULL, -- where an unfinished reading goes on; 0: there is none
    read_at REAL NOT NULL,        -- when a part of it last arrived
    whole_at REAL                 -- when it was last read to its end; NULL: never
);
CREATE TABLE citing_papers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT,  -- plain text
    url TEXT,    -- at arXiv, doi.org or Semantic Scholar
    authors TEXT -- a JSON array, in order
);
CREATE TABLE citing_marks (
    mark INTEGER PRIMARY KEY, -- a hash of an id or a title (see bot/rules/citations.py)
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE
);
CREATE INDEX citing_marks_by_citing ON citing_marks (citing);
CREATE TABLE citation_links (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- rises in the order in which links were found
    paper INTEGER NOT NULL,               -- the cited one
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE,
    UNIQUE (citing, paper)
);
CREATE INDEX citation_links_by_paper ON citation_links (paper);
CREATE TABLE citation_watches (
    subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    heard INTEGER, -- links up to this id are no news to it; NULL: it awaits its first reading
    PRIMARY KEY (subscription, paper)
) WITHOUT ROWID;
CREATE INDEX citation_watches_by_paper ON citation_watches (paper);
CREATE INDEX citation_watches_unstarted ON citation_watches (paper) WHERE heard IS NULL;
CREATE TABLE citations_told (
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    citing INTEGER NOT NULL REFERENCES citing_papers ON DELETE CASCADE,
    PRIMARY KEY (destination, citing)
) WITHOUT ROWID;
CREATE INDEX citations_told_by_citing ON citations_told (citing);
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination INTEGER NOT NULL REFERENCES destinations ON DELETE CASCADE,
    citation TEXT NOT NULL, -- JSON
    causes TEXT NOT NULL    -- JSON: pairs of a cited paper and a subscription that follows it
);
CREATE INDEX alerts_by_destination ON alerts (destination);
CREATE TABLE alerts_of_original (
    destination INTEGER PRIMARY KEY REFERENCES destinations ON DELETE CASCADE,
    copied_at REAL NOT NULL, -- when that backup was made
    links TEXT NOT NULL      -- a JSON array
);
CREATE INDEX events_sent ON events (destination, at) WHERE status = 'sent';
INSERT INTO state VALUES
    ('citations_rechecked', '"2027-02-24T00:00:00Z"'),
    ('commands', '"8d5fe8f784f8d7282556b699312719ee57f112bebf0970affb3e06d248a6da67"'),
    ('first_start', '"2027-02-23T00:00:00.057795Z"'),
    ('floor', '20270200020'),
    ('good_poll', '"2027-02-24T00:01:20.289945Z"'),
    ('index_renewal', '{"rule":1,"last_key":-1,"papers":0,"finished":true}'),
    ('name_rule', '1'),
    ('person_changes', '1'),
    ('poll_ended', '"2027-02-24T00:01:20.290041Z"'),
    ('position', '{"day":"2027-02-23","token":"","pages":0,"bookmark":""}');
INSERT INTO papers VALUES
    (20240100007, 1704888000, 1704888000, 1704888000, 1, 50, NULL, 1803340820, 0, 'cs.LG', 'Notes on problem 007', '["Annika Lindqvist","Oskar Brandt","Ingrid Solheim"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20240100202, 1704888000, 1704888000, 1704888000, 1, 50, NULL, 1803340820, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals under pressure', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong","Leocadia Wisniewska"]', 'Resistivity and magnetic susceptibility of single crystals reveal a charge density wave.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20240200007, 1707566400, 1707566400, 1707566400, 1, 50, NULL, 1803340820, 0, 'cs.LG', 'Notes on problem 007', '["Annika Lindqvist","Oskar Brandt","Ingrid Solheim"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20240200202, 1707566400, 1707566400, 1707566400, 1, 50, NULL, 1803340820, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals under pressure', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong","Leocadia Wisniewska"]', 'Resistivity and magnetic susceptibility of single crystals reveal a charge density wave.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20240300007, 1710072000, 1710072000, 1710072000, 1, 50, NULL, 1803340820, 0, 'cs.LG', 'Notes on problem 007', '["Annika Lindqvist","Oskar Brandt","Ingrid Solheim"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20240300202, 1710072000, 1710072000, 1710072000, 1, 50, NULL, 1803340820, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals under pressure', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong","Leocadia Wisniewska"]', 'Resistivity and magnetic susceptibility of single crystals reveal a charge density wave.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250100101, 1736510400, 1736510400, 1736510400, 1, 50, NULL, 1803340820, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg","Priyanka Raghunathan"]', 'We train language models to parse and translate sentences, and evaluate them on treebanks.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250200101, 1739188800, 1739188800, 1739188800, 1, 50, NULL, 1803340820, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg","Priyanka Raghunathan"]', 'We train language models to parse and translate sentences, and evaluate them on treebanks.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250218679, 1740441600, 1740441600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL', 'Discriminative Finetuning of Generative Large Language Models without Reward Models and Human Preference Data', '["Siqi Guo","Ilgee Hong","Vicente Balmaseda","Changlong Yu","Liang Qiu","Xin Liu","Haoming Jiang","Tuo Zhao","Tianbao Yang"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250300101, 1741608000, 1741608000, 1741608000, 1, 50, NULL, 1803340820, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg","Priyanka Raghunathan"]', 'We train language models to parse and translate sentences, and evaluate them on treebanks.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250313222, 1742169600, 1742169600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.AI', 'Can Language Models Follow Multiple Turns of Entangled Instructions?', '["Chi Han","Xin Liu","Haodong Wang","Shiyang Li","Jingfeng Yang","Haoming Jiang","Zhengyang Wang","Qingyu Yin","Liang Qiu","Changlong Yu","Yifan Gao","Zheng Li","Bing Yin","Jingbo Shang","Heng Ji"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250400101, 1744286400, 1744286400, 1744286400, 1, 50, NULL, 1803340820, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg","Priyanka Raghunathan"]', 'We train language models to parse and translate sentences, and evaluate them on treebanks.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250515196, 1747785600, 1747785600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL', 'EcomScriptBench: A Multi-task Benchmark for E-commerce Script Planning via Step-wise Intention-Driven Product Association', '["Weiqi Wang","Limeng Cui","Xin Liu","Sreyashi Nag","Wenju Xu","Chen Luo","Sheikh Muhammad Sarwar","Yang Li","Hansu Gu","Hui Liu","Changlong Yu","Jiaxin Bai","Yifan Gao","Haiyang Zhang","Qi He","Shuiwang Ji","Yangqiu Song"]', '', '', '', '', 'EcomScriptBench: A Multi-task Benchmark for E-commerce Script Planning via Step-wise Intention-Driven Product Association 0end Ecommerce', NULL, 0, 0, NULL),
    (20250516265, 1747872000, 1747872000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Think-RM: Enabling Long-Horizon Reasoning in Generative Reward Models', '["Ilgee Hong","Changlong Yu","Liang Qiu","Weixiang Yan","Zhenghao Xu","Haoming Jiang","Qingru Zhang","Qin Lu","Xin Liu","Chao Zhang","Tuo Zhao"]', '', '', '', '', 'Think-RM: Enabling Long-Horizon Reasoning in Generative Reward Models 0end ThinkRM', NULL, 0, 0, NULL),
    (20250516421, 1747872000, 1747872000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.LG', 'WebAgent-R1: Training Web Agents via End-to-End Multi-Turn Reinforcement Learning', '["Zhepei Wei","Wenlin Yao","Yao Liu","Weizhi Zhang","Qin Lu","Liang Qiu","Changlong Yu","Puyang Xu","Chao Zhang","Bing Yin","Hyokun Yun","Lihong Li"]', '', '', '', '', 'WebAgent-R1: Training Web Agents via End-to-End Multi-Turn Reinforcement Learning 0end WebAgentR1', NULL, 0, 0, NULL),
    (20250720185, 1753574400, 1753574400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL', 'SessionIntentBench: A Multi-task Inter-session Intention-shift Modeling Benchmark for E-commerce Customer Behavior Understanding', '["Yuqi Yang","Weiqi Wang","Baixuan Xu","Wei Fan","Qing Zong","Chunkit Chan","Zheye Deng","Xin Liu","Yifan Gao","Changlong Yu","Chen Luo","Yang Li","Zheng Li","Qingyu Yin","Bing Yin","Yangqiu Song"]', '', '', '', '', 'SessionIntentBench: A Multi-task Inter-session Intention-shift Modeling Benchmark for E-commerce Customer Behavior Understanding 0end Ecommerce', NULL, 0, 0, NULL),
    (20250911452, 1757808000, 1757808000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG cs.CL', 'Learning to Optimize Multi-Objective Alignment Through Dynamic Reward Weighting', '["Yining Lu","Zilong Wang","Shiyang Li","Xin Liu","Changlong Yu","Qingyu Yin","Zhan Shi","Zixuan Zhang","Meng Jiang"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20250925808, 1759190400, 1759190400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Improving Sampling Efficiency in RLVR through Adaptive Rollout and Response Reuse', '["Yuheng Zhang","Wenlin Yao","Changlong Yu","Yao Liu","Qingyu Yin","Bing Yin","Hyokun Yun","Lihong Li"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20251014264, 1760572800, 1760572800, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CE', 'AlphaQuanter: An End-to-End Tool-Augmented Agentic Reinforcement Learning Framework for Stock Trading', '["Zheye Deng","Weixiang Yan","Changlong Yu","Jiashu Wang"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20251017881, 1760659200, 1760659200, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.AI', 'POPI: Personalizing LLMs via Optimized Natural Language Preference Inference', '["Yizhuo Chen","Xin Liu","Ruijie Wang","Zheng Li","Pei Chen","Changlong Yu","Qingyu Yin","Priyanka Nigam","Meng Jiang","Bing Yin"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20251020369, 1761177600, 1761177600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Ask a Strong LLM Judge when Your Reward Model is Uncertain', '["Zhenghao Xu","Qin Lu","Qingru Zhang","Liang Qiu","Ilgee Hong","Changlong Yu","Wenlin Yao","Yao Liu","Haoming Jiang","Lihong Li","Hyokun Yun","Tuo Zhao"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20260122448, 1769731200, 1769731200, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG cs.CL', 'HeaPA: Difficulty-Aware Heap Sampling and On-Policy Query Augmentation for LLM Reinforcement Learning', '["Weiqi Wang","Xin Liu","Binxuan Huang","Hejie Cui","Rongzhi Zhang","Changlong Yu","Shuowei Jin","Jingfeng Yang","Qingyu Yin","Zhengyang Wang","Zheng Li","Yifan Gao","Priyanka Nigam","Bing Yin","Lihong Li","Yangqiu Song"]', '', '', '', '', 'HeaPA: Difficulty-Aware Heap Sampling and On-Policy Query Augmentation for LLM Reinforcement Learning 0end OnPolicy', NULL, 0, 0, NULL),
    (20260205933, 1770249600, 1770249600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Approximation of Log-Partition Function in Policy Mirror Descent Induces Implicit Regularization for LLM Post-Training', '["Zhenghao Xu","Qin Lu","Changlong Yu","Tuo Zhao"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20260309221, 1773100800, 1773100800, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Beyond Test-Time Memory: State-Space Optimal Control for LLM Reasoning', '["Peihao Wang","Shan Yang","Xijun Wang","Tesi Xiao","Xin Liu","Changlong Yu","Yu Lou","Pan Li","Zhangyang Wang","Ming Lin","René Vidal"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20260507331, 1778198400, 1778198400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG cs.AI', 'Rethinking Importance Sampling in LLM Policy Optimization: A Cumulative Token Perspective', '["Yuheng Zhang","Chenlu Ye","Shuowei Jin","Changlong Yu","Wei Xiong","Saurabh Sahu","Nan Jiang"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20260512741, 1778544000, 1778544000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Learning with Rare Success but Rich Feedback via Reflection-Enhanced Self-Distillation', '["Yuwei Zhang","Sha Li","Changlong Yu","Qin Lu","Shuowei Jin","Chengyu Dong","Haoran Liu","Ilgee Hong","Xintong Li","Zhenyu Shi","Bing Yin","Jingbo Shang"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20260530842, 1780012800, 1780012800, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'CoMem: Context Management with A Decoupled Long-Context Model', '["Yuwei Zhang","Chengyu Dong","Shuowei Jin","Changlong Yu","Hejie Cui","Hongye Jin","Xinyang Zhang","Hamed Bonab","Colin Lockard","Jianshu Chen","Zhenyu Shi","Jingbo Shang","Xian Li","Bing Yin"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20260715610, 1784246400, 1784246400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.AI cs.LG', 'Process Reward Informed Tree Rollout for Effective Multi-Turn RL', '["Xintong Li","Sha Li","Yuwei Zhang","Changlong Yu","Rongmei Lin","Hongye Jin","Shuyi Guan","Xin Liu","Linwei Li","Qingyu Yin","Jingbo Shang"]', '', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200001, 1803168000, NULL, 1803168000, NULL, 50, 607349372951593, 1803340820, 0, 'cs.LG', 'Notes on problem 001', '["Stranger Numbera"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200002, 1803168000, NULL, 1803168000, NULL, 50, 22080210419810853, 1803340820, 0, 'cs.LG', 'Notes on problem 002', '["Stranger Numberb"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200003, 1803168000, NULL, 1803168000, NULL, 50, 35913508465199157, 1803340820, 0, 'cs.LG', 'Notes on problem 003', '["Stranger Numberc"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200004, 1803168000, NULL, 1803168000, NULL, 50, 66710722785113045, 1803340820, 0, 'cs.LG', 'Notes on problem 004', '["Stranger Numberd"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200005, 1803168000, NULL, 1803168000, NULL, 50, 56598405262037912, 1803340820, 0, 'cs.LG', 'Notes on problem 005', '["Stranger Numbere"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200006, 1803168000, NULL, 1803168000, NULL, 50, 32444802252074565, 1803340820, 0, 'cs.LG', 'Notes on problem 006', '["Stranger Numberf"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200007, 1803168000, NULL, 1803168000, NULL, 50, 6649627225613011, 1803340820, 0, 'cs.LG', 'Notes on problem 007', '["Stranger Numberg"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200008, 1803168000, NULL, 1803168000, NULL, 50, 49855017933661471, 1803340820, 0, 'cs.LG', 'Notes on problem 008', '["Stranger Numberh"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200009, 1803168000, NULL, 1803168000, NULL, 50, 44880136212703129, 1803340820, 0, 'cs.LG', 'Notes on problem 009', '["Stranger Numberi"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200010, 1803168000, NULL, 1803168000, NULL, 50, 25046836281760273, 1803340820, 0, 'cs.LG', 'Notes on problem 010', '["Stranger Numberj"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200011, 1803168000, NULL, 1803168000, NULL, 50, 8125751537779116, 1803340820, 0, 'cs.LG', 'Notes on problem 011', '["Stranger Numberk"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200012, 1803168000, NULL, 1803168000, NULL, 50, 63975928663781669, 1803340820, 0, 'cs.LG', 'Notes on problem 012', '["Stranger Numberl"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200013, 1803168000, NULL, 1803168000, NULL, 50, 59922413605109530, 1803340820, 0, 'cs.LG', 'Notes on problem 013', '["Stranger Numberm"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200014, 1803168000, NULL, 1803168000, NULL, 50, 41108641050726831, 1803340820, 0, 'cs.LG', 'Notes on problem 014', '["Stranger Numbern"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200015, 1803168000, NULL, 1803168000, NULL, 50, 3347859544051315, 1803340820, 0, 'cs.LG', 'Notes on problem 015', '["Stranger Numbero"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200016, 1803168000, NULL, 1803168000, NULL, 50, 61807107339312056, 1803340820, 0, 'cs.LG', 'Notes on problem 016', '["Stranger Numberp"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200017, 1803168000, NULL, 1803168000, NULL, 50, 9461123811936965, 1803340820, 0, 'cs.LG', 'Notes on problem 017', '["Stranger Numberq"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200018, 1803168000, NULL, 1803168000, NULL, 50, 58714714560124975, 1803340820, 0, 'cs.LG', 'Notes on problem 018', '["Stranger Numberr"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200019, 1803168000, NULL, 1803168000, NULL, 50, 67615036417364455, 1803340820, 0, 'cs.LG', 'Notes on problem 019', '["Stranger Numbers"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200020, 1803168000, NULL, 1803168000, NULL, 50, 55332464311963462, 1803340820, 0, 'cs.LG', 'Notes on problem 020', '["Stranger Numbert"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200021, 1803254400, NULL, 1803254400, NULL, 50, 33957466628256070, 1803340840, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg","Priyanka Raghunathan"]', 'We train language models to parse and translate sentences, and evaluate them on treebanks.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200022, 1803254400, NULL, 1803254400, NULL, 50, 23699589037279348, 1803340840, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Zbigniew Okonkwo","Henrietta Vasquez"]', 'We train language models to parse and translate sentences, and evaluate them on treebanks.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200023, 1803254400, NULL, 1803254400, NULL, 50, 30250218557969824, 1803340840, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals under pressure', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong","Leocadia Wisniewska"]', 'Resistivity and magnetic susceptibility of single crystals reveal a charge density wave.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200024, 1803254400, NULL, 1803254400, NULL, 50, 16459284847593844, 1803340840, 0, 'astro-ph.GA', 'A dark matter halo', '["Ivan Quist"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200025, 1803254400, NULL, 1803254400, NULL, 50, 38485462666698017, 1803427280, 0, 'cs.LG', 'Notes on problem 025', '["Annika Lindqvist","Oskar Brandt"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL),
    (20270200026, 1803340900, 1803340900, 1803340900, 1, 50, 36105925957060549, 1803427300, 0, 'cs.LG', 'On sheaves', '["Ivan Quist"]', 'We report a small result.', '', '', '', NULL, NULL, 0, 0, NULL);
INSERT INTO totals VALUES
    (54);
INSERT INTO names VALUES
    (1, 'Baixuan Xu', 'baixuanxu', 'xu baixuan'),
    (2, 'Bing Yin', 'bingyin', 'yin bing'),
    (3, 'Binxuan Huang', 'binxuanhuang', 'huang binxuan'),
    (4, 'Changlong Yu', 'changlongyu', 'yu changlong'),
    (5, 'Chao Zhang', 'chaozhang', 'zhang chao'),
    (6, 'Chen Luo', 'chenluo', 'luo chen'),
    (7, 'Chengyu Dong', 'chengyudong', 'dong chengyu'),
    (8, 'Chenlu Ye', 'chenluye', 'ye chenlu'),
    (9, 'Chi Han', 'chihan', 'han chi'),
    (10, 'Chunkit Chan', 'chunkitchan', 'chan chunkit'),
    (11, 'Colin Lockard', 'colinlockard', 'lockard colin'),
    (12, 'Haiyang Zhang', 'haiyangzhang', 'zhang haiyang'),
    (13, 'Hamed Bonab', 'hamedbonab', 'bonab hamed'),
    (14, 'Hansu Gu', 'hansugu', 'gu hansu'),
    (15, 'Haodong Wang', 'haodongwang', 'wang haodong'),
    (16, 'Haoming Jiang', 'haomingjiang', 'jiang haoming'),
    (17, 'Haoran Liu', 'haoranliu', 'liu haoran'),
    (18, 'Hejie Cui', 'hejiecui', 'cui hejie'),
    (19, 'Heng Ji', 'hengji', 'ji heng'),
    (20, 'Hongye Jin', 'hongyejin', 'jin hongye'),
    (21, 'Hui Liu', 'huiliu', 'liu hui'),
    (22, 'Hyokun Yun', 'hyokunyun', 'yun hyokun'),
    (23, 'Ilgee Hong', 'ilgeehong', 'hong ilgee'),
    (24, 'Jianshu Chen', 'jianshuchen', 'chen jianshu'),
    (25, 'Jiashu Wang', 'jiashuwang', 'wang jiashu'),
    (26, 'Jiaxin Bai', 'jiaxinbai', 'bai jiaxin'),
    (27, 'Jingbo Shang', 'jingboshang', 'shang jingbo'),
    (28, 'Jingfeng Yang', 'jingfengyang', 'yang jingfeng'),
    (29, 'Liang Qiu', 'liangqiu', 'qiu liang'),
    (30, 'Lihong Li', 'lihongli', 'li lihong'),
    (31, 'Limeng Cui', 'limengcui', 'cui limeng'),
    (32, 'Linwei Li', 'linweili', 'li linwei'),
    (33, 'Meng Jiang', 'mengjiang', 'jiang meng'),
    (34, 'Ming Lin', 'minglin', 'lin ming'),
    (35, 'Nan Jiang', 'nanjiang', 'jiang nan'),
    (36, 'Pan Li', 'panli', 'li pan'),
    (37, 'Pei Chen', 'peichen', 'chen pei'),
    (38, 'Peihao Wang', 'peihaowang', 'wang peihao'),
    (39, 'Priyanka Nigam', 'priyankanigam', 'nigam priyanka'),
    (40, 'Puyang Xu', 'puyangxu', 'xu puyang'),
    (41, 'Qi He', 'qihe', 'he qi'),
    (42, 'Qin Lu', 'qinlu', 'lu qin'),
    (43, 'Qing Zong', 'qingzong', 'zong qing'),
    (44, 'Qingru Zhang', 'qingruzhang', 'zhang qingru'),
    (45, 'Qingyu Yin', 'qingyuyin', 'yin qingyu'),
    (46, 'René Vidal', 'renevidal', 'vidal rene'),
    (47, 'Rongmei Lin', 'rongmeilin', 'lin rongmei'),
    (48, 'Rongzhi Zhang', 'rongzhizhang', 'zhang rongzhi'),
    (49, 'Ruijie Wang', 'ruijiewang', 'wang ruijie'),
    (50, 'Saurabh Sahu', 'saurabhsahu', 'sahu saurabh'),
    (51, 'Sha Li', 'shali', 'li sha'),
    (52, 'Shan Yang', 'shanyang', 'yang shan'),
    (53, 'Sheikh Muhammad Sarwar', 'sheikhmuhammadsarwar', 'sarwar sheikhmuhammad'),
    (54, 'Shiyang Li', 'shiyangli', 'li shiyang'),
    (55, 'Shuiwang Ji', 'shuiwangji', 'ji shuiwang'),
    (56, 'Shuowei Jin', 'shuoweijin', 'jin shuowei'),
    (57, 'Shuyi Guan', 'shuyiguan', 'guan shuyi'),
    (58, 'Siqi Guo', 'siqiguo', 'guo siqi'),
    (59, 'Sreyashi Nag', 'sreyashinag', 'nag sreyashi'),
    (60, 'Tesi Xiao', 'tesixiao', 'xiao tesi'),
    (61, 'Tianbao Yang', 'tianbaoyang', 'yang tianbao'),
    (62, 'Tuo Zhao', 'tuozhao', 'zhao tuo'),
    (63, 'Vicente Balmaseda', 'vicentebalmaseda', 'balmaseda vicente'),
    (64, 'Wei Fan', 'weifan', 'fan wei'),
    (65, 'Wei Xiong', 'weixiong', 'xiong wei'),
    (66, 'Weiqi Wang', 'weiqiwang', 'wang weiqi'),
    (67, 'Weixiang Yan', 'weixiangyan', 'yan weixiang'),
    (68, 'Weizhi Zhang', 'weizhizhang', 'zhang weizhi'),
    (69, 'Wenju Xu', 'wenjuxu', 'xu wenju'),
    (70, 'Wenlin Yao', 'wenlinyao', 'yao wenlin'),
    (71, 'Xian Li', 'xianli', 'li xian'),
    (72, 'Xijun Wang', 'xijunwang', 'wang xijun'),
    (73, 'Xin Liu', 'xinliu', 'liu xin'),
    (74, 'Xintong Li', 'xintongli', 'li xintong'),
    (75, 'Xinyang Zhang', 'xinyangzhang', 'zhang xinyang'),
    (76, 'Yang Li', 'yangli', 'li yang'),
    (77, 'Yangqiu Song', 'yangqiusong', 'song yangqiu'),
    (78, 'Yao Liu', 'yaoliu', 'liu yao'),
    (79, 'Yifan Gao', 'yifangao', 'gao yifan'),
    (80, 'Yining Lu', 'yininglu', 'lu yining'),
    (81, 'Yizhuo Chen', 'yizhuochen', 'chen yizhuo'),
    (82, 'Yu Lou', 'yulou', 'lou yu'),
    (83, 'Yuheng Zhang', 'yuhengzhang', 'zhang yuheng'),
    (84, 'Yuqi Yang', 'yuqiyang', 'yang yuqi'),
    (85, 'Yuwei Zhang', 'yuweizhang', 'zhang yuwei'),
    (86, 'Zhan Shi', 'zhanshi', 'shi zhan'),
    (87, 'Zhangyang Wang', 'zhangyangwang', 'wang zhangyang'),
    (88, 'Zheng Li', 'zhengli', 'li zheng'),
    (89, 'Zhenghao Xu', 'zhenghaoxu', 'xu zhenghao'),
    (90, 'Zhengyang Wang', 'zhengyangwang', 'wang zhengyang'),
    (91, 'Zhenyu Shi', 'zhenyushi', 'shi zhenyu'),
    (92, 'Zhepei Wei', 'zhepeiwei', 'wei zhepei'),
    (93, 'Zheye Deng', 'zheyedeng', 'deng zheye'),
    (94, 'Zilong Wang', 'zilongwang', 'wang zilong'),
    (95, 'Zixuan Zhang', 'zixuanzhang', 'zhang zixuan'),
    (96, 'Stranger Numbera', 'strangernumbera', 'numbera stranger'),
    (97, 'Stranger Numberb', 'strangernumberb', 'numberb stranger'),
    (98, 'Stranger Numberc', 'strangernumberc', 'numberc stranger'),
    (99, 'Stranger Numberd', 'strangernumberd', 'numberd stranger'),
    (100, 'Stranger Numbere', 'strangernumbere', 'numbere stranger'),
    (101, 'Stranger Numberf', 'strangernumberf', 'numberf stranger'),
    (102, 'Stranger Numberg', 'strangernumberg', 'numberg stranger'),
    (103, 'Stranger Numberh', 'strangernumberh', 'numberh stranger'),
    (104, 'Stranger Numberi', 'strangernumberi', 'numberi stranger'),
    (105, 'Stranger Numberj', 'strangernumberj', 'numberj stranger'),
    (106, 'Stranger Numberk', 'strangernumberk', 'numberk stranger'),
    (107, 'Stranger Numberl', 'strangernumberl', 'numberl stranger'),
    (108, 'Stranger Numberm', 'strangernumberm', 'numberm stranger'),
    (109, 'Stranger Numbern', 'strangernumbern', 'numbern stranger'),
    (110, 'Stranger Numbero', 'strangernumbero', 'numbero stranger'),
    (111, 'Stranger Numberp', 'strangernumberp', 'numberp stranger'),
    (112, 'Stranger Numberq', 'strangernumberq', 'numberq stranger'),
    (113, 'Stranger Numberr', 'strangernumberr', 'numberr stranger'),
    (114, 'Stranger Numbers', 'strangernumbers', 'numbers stranger'),
    (115, 'Stranger Numbert', 'strangernumbert', 'numbert stranger'),
    (116, 'Gudrun Eisenhauer', 'gudruneisenhaur', 'eisenhaur gudrun'),
    (117, 'Kwabena Frimpong', 'kwabenafrimpong', 'frimpong kwabena'),
    (118, 'Leocadia Wisniewska', 'leocadiawisniewska', 'wisniewska leocadia'),
    (119, 'Marisol Quintanilla', 'marisolquintanilla', 'quintanilla marisol'),
    (120, 'Priyanka Raghunathan', 'priyankaraghunathan', 'raghunathan priyanka'),
    (121, 'Tobias Achterberg', 'tobiasachterberg', 'achterberg tobias'),
    (122, 'Wei Wang', 'weiwang', 'wang wei'),
    (123, 'Annika Lindqvist', 'annikalindqvist', 'lindqvist annika'),
    (124, 'Ingrid Solheim', 'ingridsolheim', 'solheim ingrid'),
    (125, 'Oskar Brandt', 'oskarbrandt', 'brandt oskar'),
    (126, 'Henrietta Vasquez', 'henriettavasquez', 'vasquez henrietta'),
    (127, 'Ivan Quist', 'ivanquist', 'quist ivan'),
    (128, 'Zbigniew Okonkwo', 'zbigniewokonkwo', 'okonkwo zbigniew');
INSERT INTO authorships VALUES
    (1, 20250720185, 2, 1753574400),
    (2, 20250313222, 12, 1742169600),
    (2, 20250516421, 9, 1747872000),
    (2, 20250720185, 14, 1753574400),
    (2, 20250925808, 5, 1759190400),
    (2, 20251017881, 9, 1760659200),
    (2, 20260122448, 13, 1769731200),
    (2, 20260512741, 10, 1778544000),
    (2, 20260530842, 13, 1780012800),
    (3, 20260122448, 2, 1769731200),
    (4, 20250218679, 3, 1740441600),
    (4, 20250313222, 9, 1742169600),
    (4, 20250515196, 10, 1747785600),
    (4, 20250516265, 1, 1747872000),
    (4, 20250516421, 6, 1747872000),
    (4, 20250720185, 9, 1753574400),
    (4, 20250911452, 4, 1757808000),
    (4, 20250925808, 2, 1759190400),
    (4, 20251014264, 2, 1760572800),
    (4, 20251017881, 5, 1760659200),
    (4, 20251020369, 5, 1761177600),
    (4, 20260122448, 5, 1769731200),
    (4, 20260205933, 2, 1770249600),
    (4, 20260309221, 5, 1773100800),
    (4, 20260507331, 3, 1778198400),
    (4, 20260512741, 2, 1778544000),
    (4, 20260530842, 3, 1780012800),
    (4, 20260715610, 3, 1784246400),
    (5, 20250516265, 9, 1747872000),
    (5, 20250516421, 8, 1747872000),
    (6, 20250515196, 5, 1747785600),
    (6, 20250720185, 10, 1753574400),
    (7, 20260512741, 5, 1778544000),
    (7, 20260530842, 1, 1780012800),
    (8, 20260507331, 1, 1778198400),
    (9, 20250313222, 0, 1742169600),
    (10, 20250720185, 5, 1753574400),
    (11, 20260530842, 8, 1780012800),
    (12, 20250515196, 13, 1747785600),
    (13, 20260530842, 7, 1780012800),
    (14, 20250515196, 8, 1747785600),
    (15, 20250313222, 2, 1742169600),
    (16, 20250218679, 6, 1740441600),
    (16, 20250313222, 5, 1742169600),
    (16, 20250516265, 5, 1747872000),
    (16, 20251020369, 8, 1761177600),
    (17, 20260512741, 6, 1778544000),
    (18, 20260122448, 3, 1769731200),
    (18, 20260530842, 4, 1780012800),
    (19, 20250313222, 14, 1742169600),
    (20, 20260530842, 5, 1780012800),
    (20, 20260715610, 5, 1784246400),
    (21, 20250515196, 9, 1747785600),
    (22, 20250516421, 10, 1747872000),
    (22, 20250925808, 6, 1759190400),
    (22, 20251020369, 10, 1761177600),
    (23, 20250218679, 1, 1740441600),
    (23, 20250516265, 0, 1747872000),
    (23, 20251020369, 4, 1761177600),
    (23, 20260512741, 7, 1778544000),
    (24, 20260530842, 9, 1780012800),
    (25, 20251014264, 3, 1760572800),
    (26, 20250515196, 11, 1747785600),
    (27, 20250313222, 13, 1742169600),
    (27, 20260512741, 11, 1778544000),
    (27, 20260530842, 11, 1780012800),
    (27, 20260715610, 10, 1784246400),
    (28, 20250313222, 4, 1742169600),
    (28, 20260122448, 7, 1769731200),
    (29, 20250218679, 4, 1740441600),
    (29, 20250313222, 8, 1742169600),
    (29, 20250516265, 2, 1747872000),
    (29, 20250516421, 5, 1747872000),
    (29, 20251020369, 3, 1761177600),
    (30, 20250516421, 11, 1747872000),
    (30, 20250925808, 7, 1759190400),
    (30, 20251020369, 9, 1761177600),
    (30, 20260122448, 14, 1769731200),
    (31, 20250515196, 1, 1747785600),
    (32, 20260715610, 8, 1784246400),
    (33, 20250911452, 8, 1757808000),
    (33, 20251017881, 8, 1760659200),
    (34, 20260309221, 9, 1773100800),
    (35, 20260507331, 6, 1778198400),
    (36, 20260309221, 7, 1773100800),
    (37, 20251017881, 4, 1760659200),
    (38, 20260309221, 0, 1773100800),
    (39, 20251017881, 7, 1760659200),
    (39, 20260122448, 12, 1769731200),
    (40, 20250516421, 7, 1747872000),
    (41, 20250515196, 14, 1747785600),
    (42, 20250516265, 7, 1747872000),
    (42, 20250516421, 4, 1747872000),
    (42, 20251020369, 1, 1761177600),
    (42, 20260205933, 1, 1770249600),
    (42, 20260512741, 3, 1778544000),
    (43, 20250720185, 4, 1753574400),
    (44, 20250516265, 6, 1747872000),
    (44, 20251020369, 2, 1761177600),
    (45, 20250313222, 7, 1742169600),
    (45, 20250720185, 13, 1753574400),
    (45, 20250911452, 5, 1757808000),
    (45, 20250925808, 4, 1759190400),
    (45, 20251017881, 6, 1760659200),
    (45, 20260122448, 8, 1769731200),
    (45, 20260715610, 9, 1784246400),
    (46, 20260309221, 10, 1773100800),
    (47, 20260715610, 4, 1784246400),
    (48, 20260122448, 4, 1769731200),
    (49, 20251017881, 2, 1760659200),
    (50, 20260507331, 5, 1778198400),
    (51, 20260512741, 1, 1778544000),
    (51, 20260715610, 1, 1784246400),
    (52, 20260309221, 1, 1773100800),
    (53, 20250515196, 6, 1747785600),
    (54, 20250313222, 3, 1742169600),
    (54, 20250911452, 2, 1757808000),
    (55, 20250515196, 15, 1747785600),
    (56, 20260122448, 6, 1769731200),
    (56, 20260507331, 2, 1778198400),
    (56, 20260512741, 4, 1778544000),
    (56, 20260530842, 2, 1780012800),
    (57, 20260715610, 6, 1784246400),
    (58, 20250218679, 0, 1740441600),
    (59, 20250515196, 3, 1747785600),
    (60, 20260309221, 3, 1773100800),
    (61, 20250218679, 8, 1740441600),
    (62, 20250218679, 7, 1740441600),
    (62, 20250516265, 10, 1747872000),
    (62, 20251020369, 11, 1761177600),
    (62, 20260205933, 3, 1770249600),
    (63, 20250218679, 2, 1740441600),
    (64, 20250720185, 3, 1753574400),
    (65, 20260507331, 4, 1778198400),
    (66, 20250515196, 0, 1747785600),
    (66, 20250720185, 1, 1753574400),
    (66, 20260122448, 0, 1769731200),
    (67, 20250516265, 3, 1747872000),
    (67, 20251014264, 1, 1760572800),
    (68, 20250516421, 3, 1747872000),
    (69, 20250515196, 4, 1747785600),
    (70, 20250516421, 1, 1747872000),
    (70, 20250925808, 1, 1759190400),
    (70, 20251020369, 6, 1761177600),
    (71, 20260530842, 12, 1780012800),
    (72, 20260309221, 2, 1773100800),
    (73, 20250218679, 5, 1740441600),
    (73, 20250313222, 1, 1742169600),
    (73, 20250515196, 2, 1747785600),
    (73, 20250516265, 8, 1747872000),
    (73, 20250720185, 7, 1753574400),
    (73, 20250911452, 3, 1757808000),
    (73, 20251017881, 1, 1760659200),
    (73, 20260122448, 1, 1769731200),
    (73, 20260309221, 4, 1773100800),
    (73, 20260715610, 7, 1784246400),
    (74, 20260512741, 8, 1778544000),
    (74, 20260715610, 0, 1784246400),
    (75, 20260530842, 6, 1780012800),
    (76, 20250515196, 7, 1747785600),
    (76, 20250720185, 11, 1753574400),
    (77, 20250515196, 16, 1747785600),
    (77, 20250720185, 15, 1753574400),
    (77, 20260122448, 15, 1769731200),
    (78, 20250516421, 2, 1747872000),
    (78, 20250925808, 3, 1759190400),
    (78, 20251020369, 7, 1761177600),
    (79, 20250313222, 10, 1742169600),
    (79, 20250515196, 12, 1747785600),
    (79, 20250720185, 8, 1753574400),
    (79, 20260122448, 11, 1769731200),
    (80, 20250911452, 0, 1757808000),
    (81, 20251017881, 0, 1760659200),
    (82, 20260309221, 6, 1773100800),
    (83, 20250925808, 0, 1759190400),
    (83, 20260507331, 0, 1778198400),
    (84, 20250720185, 0, 1753574400),
    (85, 20260512741, 0, 1778544000),
    (85, 20260530842, 0, 1780012800),
    (85, 20260715610, 2, 1784246400),
    (86, 20250911452, 6, 1757808000),
    (87, 20260309221, 8, 1773100800),
    (88, 20250313222, 11, 1742169600),
    (88, 20250720185, 12, 1753574400),
    (88, 20251017881, 3, 1760659200),
    (88, 20260122448, 10, 1769731200),
    (89, 20250516265, 4, 1747872000),
    (89, 20251020369, 0, 1761177600),
    (89, 20260205933, 0, 1770249600),
    (90, 20250313222, 6, 1742169600),
    (90, 20260122448, 9, 1769731200),
    (91, 20260512741, 9, 1778544000),
    (91, 20260530842, 10, 1780012800),
    (92, 20250516421, 0, 1747872000),
    (93, 20250720185, 6, 1753574400),
    (93, 20251014264, 0, 1760572800),
    (94, 20250911452, 1, 1757808000),
    (95, 20250911452, 7, 1757808000),
    (96, 20270200001, 0, 1803168000),
    (97, 20270200002, 0, 1803168000),
    (98, 20270200003, 0, 1803168000),
    (99, 20270200004, 0, 1803168000),
    (100, 20270200005, 0, 1803168000),
    (101, 20270200006, 0, 1803168000),
    (102, 20270200007, 0, 1803168000),
    (103, 20270200008, 0, 1803168000),
    (104, 20270200009, 0, 1803168000),
    (105, 20270200010, 0, 1803168000),
    (106, 20270200011, 0, 1803168000),
    (107, 20270200012, 0, 1803168000),
    (108, 20270200013, 0, 1803168000),
    (109, 20270200014, 0, 1803168000),
    (110, 20270200015, 0, 1803168000),
    (111, 20270200016, 0, 1803168000),
    (112, 20270200017, 0, 1803168000),
    (113, 20270200018, 0, 1803168000),
    (114, 20270200019, 0, 1803168000),
    (115, 20270200020, 0, 1803168000),
    (116, 20240100202, 1, 1704888000),
    (116, 20240200202, 1, 1707566400),
    (116, 20240300202, 1, 1710072000),
    (116, 20270200023, 1, 1803254400),
    (117, 20240100202, 2, 1704888000),
    (117, 20240200202, 2, 1707566400),
    (117, 20240300202, 2, 1710072000),
    (117, 20270200023, 2, 1803254400),
    (118, 20240100202, 3, 1704888000),
    (118, 20240200202, 3, 1707566400),
    (118, 20240300202, 3, 1710072000),
    (118, 20270200023, 3, 1803254400),
    (119, 20250100101, 1, 1736510400),
    (119, 20250200101, 1, 1739188800),
    (119, 20250300101, 1, 1741608000),
    (119, 20250400101, 1, 1744286400),
    (119, 20270200021, 1, 1803254400),
    (120, 20250100101, 3, 1736510400),
    (120, 20250200101, 3, 1739188800),
    (120, 20250300101, 3, 1741608000),
    (120, 20250400101, 3, 1744286400),
    (120, 20270200021, 3, 1803254400),
    (121, 20250100101, 2, 1736510400),
    (121, 20250200101, 2, 1739188800),
    (121, 20250300101, 2, 1741608000),
    (121, 20250400101, 2, 1744286400),
    (121, 20270200021, 2, 1803254400),
    (122, 20240100202, 0, 1704888000),
    (122, 20240200202, 0, 1707566400),
    (122, 20240300202, 0, 1710072000),
    (122, 20250100101, 0, 1736510400),
    (122, 20250200101, 0, 1739188800),
    (122, 20250300101, 0, 1741608000),
    (122, 20250400101, 0, 1744286400),
    (122, 20270200021, 0, 1803254400),
    (122, 20270200022, 0, 1803254400),
    (122, 20270200023, 0, 1803254400),
    (123, 20240100007, 0, 1704888000),
    (123, 20240200007, 0, 1707566400),
    (123, 20240300007, 0, 1710072000),
    (123, 20270200025, 0, 1803254400),
    (124, 20240100007, 2, 1704888000),
    (124, 20240200007, 2, 1707566400),
    (124, 20240300007, 2, 1710072000),
    (125, 20240100007, 1, 1704888000),
    (125, 20240200007, 1, 1707566400),
    (125, 20240300007, 1, 1710072000),
    (125, 20270200025, 1, 1803254400),
    (126, 20270200022, 2, 1803254400),
    (127, 20270200024, 0, 1803254400),
    (127, 20270200026, 0, 1803340900),
    (128, 20270200022, 1, 1803254400);
INSERT INTO catalogues VALUES
    ('au:"annika lindqvist"', 'annikalindqvist', 1803340820.170297, 1803340820.156641),
    ('au:"wei wang"', 'weiwang', 1803340820.132713, 1803340820.106164);
INSERT INTO attributions VALUES
    ('annikalindqvist', 20240300007);
INSERT INTO reported VALUES
    (20270200021, 1803340840.211262, 1, '2027-02-23', 'cs.CL'),
    (20270200022, 1803340840.21128, 1, '2027-02-23', 'cs.CL'),
    (20270200023, 1803340840.21129, 1, '2027-02-23', 'cond-mat.supr-con'),
    (20270200024, 1803340840.211318, 1, '2027-02-23', 'astro-ph.GA'),
    (20270200025, 1803427280.284569, 1, '2027-02-23', 'cs.LG'),
    (20270200026, 1803427300.328102, 1, NULL, 'cs.LG');
INSERT INTO gaps VALUES
    (20270200099, 1803427300.32115, 1);
INSERT INTO baselines VALUES
    (20240100007, 1803427300.32115, '[["Annika Lindqvist", "Oskar Brandt", "Ingrid Solheim"], 1725667300.32115, 1, 0]');
INSERT INTO rechecks VALUES
    (20240200007, 1803427300.32115, '[["Annika Lindqvist", "Oskar Brandt", "Ingrid Solheim"], 1725667300.32115, 1, 0]');
INSERT INTO destinations VALUES
    (1, 419430400000000000, 1607552571801600000, 'channel', NULL, 'instant', '09:00', 0, 'UTC', 1, NULL, '', 0, NULL, 'post', 1, NULL, NULL, 0, 0, 0),
    (2, 419430400000000000, 1607552572091006976, 'channel', NULL, 'weekly', '09:00', 5, 'UTC', 0, 1803718800.0, '', 0, NULL, 'review', 0, NULL, NULL, 0, 0, 0),
    (3, 419430400000000000, 1607552572091006977, 'channel', NULL, 'instant', '09:00', 0, 'UTC', 0, NULL, 'Byline lacks the Send Messages or the Embed Links permission there', 1, 1803427300.315925, 'post', 0, NULL, NULL, 0, 0, 0),
    (4, 419430400000000000, 1607552572091006978, 'channel', NULL, 'instant', '09:00', 0, 'UTC', 0, NULL, '', 1, 1803427300.311118, 'post', 0, NULL, NULL, 0, 0, 0),
    (5, 419430400000000000, 1607552572091006979, 'forum', NULL, 'instant', '09:00', 0, 'UTC', 0, NULL, '', 0, NULL, 'post', 0, NULL, NULL, 0, 0, 0),
    (6, 400000000000000003, 400000000000000003, 'dm', 1607915380364279808, 'instant', '09:00', 0, 'UTC', 0, NULL, '', 0, NULL, 'post', 0, NULL, NULL, 3, 0, 0);
INSERT INTO people VALUES
    (1, 419430400000000000, 'Wei Wang', 'weiwang', 'au:"wei wang"', NULL, 0, 0),
    (2, 419430400000000000, 'Wei Wang', 'weiwang', 'au:"wei wang"', 20250400101, 0, 0),
    (3, 419430400000000000, 'Annika Lindqvist', 'annikalindqvist', 'au:"annika lindqvist"', NULL, 0, 0),
    (4, 400000000000000003, 'Annika Lindqvist', 'annikalindqvist', 'au:"annika lindqvist"', NULL, 0, 0);
INSERT INTO watch_keys VALUES
    ('wangwei', 1),
    ('weiwang', 1),
    ('wwang.', 1),
    ('wangwei', 2),
    ('weiwang', 2),
    ('wwang.', 2),
    ('alindqvist.', 3),
    ('annikalindqvist', 3),
    ('annlindqvist~', 3),
    ('lindqvistannika', 3),
    ('alindqvist.', 4),
    ('annikalindqvist', 4),
    ('annlindqvist~', 4),
    ('lindqvistannika', 4);
INSERT INTO claims VALUES
    (2, 20250100101, 1),
    (2, 20250200101, 1),
    (2, 20250300101, 1),
    (2, 20250400101, 1),
    (2, 20270200022, 0);
INSERT INTO subscriptions VALUES
    (1, 1, 2, NULL, NULL, '', NULL, 1803340820.103733, 0, 1, NULL, NULL, 0),
    (2, 1, NULL, '"dark matter"', '("dark mat ter" OR "dark mat ters" OR "dark matter" OR "dark matters")', 'astro-ph', NULL, 1803340820.151863, 0, NULL, NULL, NULL, 0),
    (3, 2, 3, NULL, NULL, '', NULL, 1803340820.154799, 0, NULL, 400000000000000004, 50, 1),
    (4, 3, 3, NULL, NULL, '', NULL, 1803340820.173969, 0, NULL, NULL, NULL, 1),
    (5, 4, 3, NULL, NULL, '', NULL, 1803340820.175815, 0, NULL, NULL, NULL, 0),
    (6, 5, 3, NULL, NULL, '', NULL, 1803340820.177633, 0, NULL, NULL, NULL, 0),
    (7, 6, 4, NULL, NULL, '', NULL, 1803340820.179468, 0, NULL, NULL, NULL, 1);
INSERT INTO matches VALUES
    (1, 20270200021, 'new', '', 'Wei Wang', 'theirs', 'shares co-authors: Marisol Quintanilla, Tobias Achterberg, Priyanka Raghunathan', 1803340840.221273, 0.999999104570831),
    (1, 20270200022, 'new', '', 'Wei Wang', 'not', 'someone here said so', 1803340840.221273, 0.9888718851414222),
    (1, 20270200023, 'new', '', 'Wei Wang', 'not', 'no co-author in common, and the categories are far from their work', 1803340840.221273, 0.0005091081247313167),
    (2, 20270200024, 'new', '', '', 'theirs', '', 1803340840.221273, 0.5),
    (3, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1803427280.288114, 1.0),
    (4, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1803427280.288114, 1.0),
    (5, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1803427280.288114, 1.0),
    (6, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1803427280.288114, 1.0),
    (7, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1803427280.288114, 1.0);
INSERT INTO messages VALUES
    (5, 4, '2c81467e72319b00b3ae2e2b', '{"style":"card","notices":[{"event":6,"kind":"new","detail":"","paper":{"id":"2702.00025","title":"Notes on problem 025","authors":["Annika Lindqvist","Oskar Brandt"],"abstract":"We report a small result.","categories":["cs.LG"],"published":null,"updated":"2027-02-22T00:00:00Z","version":null,"comment":"","journal_ref":"","doi":"","source":50},"causes":[{"subscription":5,"subject":"Annika Lindqvist","printed":"Annika Lindqvist","sure":true,"reason":"","ping":null,"unchosen":true,"has_namesakes":false,"category":"","answer":null,"has_member":false}]}],"pings":[],"total":1,"continued":false,"alerts":null}', 0, 1803427300.30377);
INSERT INTO events VALUES
    (1, 1, 20270200021, 'new', '', 'sent', 1803340860.235607, NULL, NULL),
    (2, 1, 20270200022, 'new', '', 'sent', 1803340860.245757, NULL, NULL),
    (3, 1, 20270200024, 'new', '', 'sent', 1803340860.240737, NULL, NULL),
    (4, 2, 20270200025, 'new', '', 'waiting', 1803427280.288114, NULL, NULL),
    (5, 3, 20270200025, 'new', '', 'waiting', 1803427280.288114, NULL, NULL),
    (6, 4, 20270200025, 'new', '', 'waiting', 1803427280.288114, NULL, 5),
    (7, 5, 20270200025, 'new', '', 'sent', 1803427300.31079, NULL, NULL),
    (8, 6, 20270200025, 'new', '', 'sent', 1803427300.314265, NULL, NULL);
INSERT INTO occasions VALUES
    (1, 20270200026, 7, '{"paper":20270200026,"kind":"new","authors":["Ivan Quist"],"categories":["cs.LG"]}');
INSERT INTO catalogue_reads VALUES
    ('au:"Ivan Quist"', '["Ivan Quist"]', 1803427300.32115, 500, 500, NULL);
INSERT INTO crossposts VALUES
    (1, 1607552824441307136);
INSERT INTO overruled VALUES
    (1, 20270200022, 'unsure', 'no co-author in common, but the topic is close to their work');
INSERT INTO person_papers VALUES
    (2, 12345, '[20250400101, 20250300101, 20250200101, 20250100101]');
INSERT INTO readings VALUES
    (419430400000000000, 20270200022, 0, 400000000000000004, 1803340860.250578, NULL);
INSERT INTO votes VALUES
    (419430400000000000, 20270200022, 400000000000000004);
INSERT INTO figures VALUES
    (20240100007, 1803427200.0, 1803427260.267048, 1803427260.266473, 4, '', '', ''),
    (20240200007, 1803427200.0, 1803427260.271088, 1803427260.270608, 2, '', '', ''),
    (20240300007, 1803427200.0, 1803427260.264036, 1803427260.263553, 0, '', '', ''),
    (20250100101, 1803427200.0, 1803427260.264036, NULL, NULL, '', '', ''),
    (20250200101, 1803427200.0, 1803427260.264036, NULL, NULL, '', '', ''),
    (20250300101, 1803427200.0, 1803427260.264036, NULL, NULL, '', '', ''),
    (20250400101, 1803427200.0, 1803427260.264036, NULL, NULL, '', '', ''),
    (20270200021, 1803427200.0, 1803427260.264036, NULL, NULL, '', '', '');
INSERT INTO citing_lists VALUES
    (20240100007, 4, 0, 1803427260.267252, 1803427260.267252),
    (20240200007, 2, 0, 1803427260.271291, 1803427260.271291),
    (20240300007, 0, 0, 1803340820.196141, 1803340820.196141);
INSERT INTO citing_papers VALUES
    (1, NULL, NULL, NULL),
    (2, NULL, NULL, NULL),
    (3, NULL, NULL, NULL),
    (4, NULL, NULL, NULL),
    (5, NULL, NULL, NULL),
    (6, 'On foam', 'https://arxiv.org/abs/2702.00900', '["Petra Ullman"]');
INSERT INTO citing_marks VALUES
    (-9157874305877444297, 5),
    (-7932707690961818233, 4),
    (-6878372147323850786, 2),
    (-6145864278247568994, 2),
    (-5396485478764833994, 3),
    (-1183131841794509443, 5),
    (-541355665616947611, 1),
    (264439883949645491, 3),
    (2451983271089795658, 6),
    (2572358583589600488, 4),
    (2668295725209442556, 6),
    (4427904467046350169, 6),
    (9114192811935382562, 1);
INSERT INTO citation_links VALUES
    (1, 20240200007, 1),
    (2, 20240200007, 2),
    (3, 20240100007, 3),
    (4, 20240100007, 4),
    (5, 20240100007, 5),
    (6, 20240100007, 6);
INSERT INTO citation_watches VALUES
    (3, 20240100007, 6),
    (3, 20240200007, 5),
    (3, 20240300007, 0),
    (4, 20240100007, 6),
    (4, 20240200007, 5),
    (4, 20240300007, 0),
    (7, 20240100007, 6),
    (7, 20240200007, 5),
    (7, 20240300007, 0);
INSERT INTO citations_told VALUES
    (2, 6),
    (3, 6),
    (6, 6);
INSERT INTO alerts VALUES
    (1, 2, '{"citing":{"id":6,"title":"On foam","url":"https://arxiv.org/abs/2702.00900","authors":["Petra Ullman"],"author_count":1},"cited":[20240100007],"is_self_citation":false}', '[[20240100007, 3]]'),
    (2, 3, '{"citing":{"id":6,"title":"On foam","url":"https://arxiv.org/abs/2702.00900","authors":["Petra Ullman"],"author_count":1},"cited":[20240100007],"is_self_citation":false}', '[[20240100007, 4]]');
INSERT INTO alerts_of_original VALUES
    (3, 1800835300.32115, '["https://arxiv.org/abs/2701.00800#cites"]');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES
    ('destinations', 6),
    ('people', 4),
    ('subscriptions', 7),
    ('citation_links', 11),
    ('citing_papers', 6),
    ('events', 8),
    ('messages', 8),
    ('alerts', 3);
INSERT INTO search (search, rank) VALUES ('hashsize', 16000000);
INSERT INTO search (search) VALUES ('rebuild');
