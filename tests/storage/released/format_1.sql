-- A database of format 1, as version 0.1.0 wrote it between the stand-ins, with a row of every kind.
-- Never edit it: it stands for the files that operators have.

PRAGMA application_id = 1113148494;
PRAGMA user_version = 1;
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
    accented_title TEXT,        -- with TeX accents decoded, for the search; NULL: it has none
    accented_abstract TEXT      -- likewise
);
CREATE INDEX papers_listing ON papers (key, submitted, categories);
CREATE INDEX papers_prunable ON papers (key, stored_at) WHERE NOT pinned;
CREATE TABLE totals (papers INTEGER NOT NULL);
CREATE VIEW searchable AS
SELECT key, coalesce(accented_title, title) AS title, coalesce(accented_abstract, abstract) AS abstract FROM papers;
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
);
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
);
CREATE INDEX destinations_by_owner ON destinations (owner);
CREATE INDEX destinations_by_digest ON destinations (digest_due) WHERE digest_due IS NOT NULL;
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    query TEXT NOT NULL, -- of the name's catalogue
    anchor INTEGER       -- a paper of the chosen person; NULL: everyone of this name
);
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
    created_at REAL NOT NULL,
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
    at REAL NOT NULL,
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
INSERT INTO state VALUES
    ('commands', '"15406d3d82a3ddf05bc7452f70113d95e939ac605548ff643d60c52c1be2e5c8"'),
    ('first_start', '"2027-02-23T00:00:00.119639Z"'),
    ('floor', '20270200020'),
    ('good_poll', '"2027-02-23T00:01:20.757548Z"'),
    ('load:papers.json:1000:1', '{"records":5,"newest":"2027-02-23"}'),
    ('name_rule', '1'),
    ('position', '{"day":"2027-02-23","token":"","pages":0,"bookmark":""}');
INSERT INTO papers VALUES
    (20240100007, 1704888000, 1704888000, 1704888000, 1, 50, NULL, 1803340820, 0, 'cs.LG', 'K\"ahler metrics', '["Annika Lindqvist","Oskar Brandt","Ingrid Solheim"]', 'We report a small result.', '', '', '', 'Kähler metrics', NULL),
    (20240100202, 1704888000, 1704888000, 1704888000, 1, 50, NULL, 1803340820, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong"]', 'Resistivity of single crystals reveals a charge density wave.', '', '', '', NULL, NULL),
    (20240200007, 1707566400, 1707566400, 1707566400, 1, 50, NULL, 1803340820, 0, 'cs.LG', 'Notes on problem 007', '["A. Lindqvist","Oskar Brandt","Ingrid Solheim"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20240200202, 1707566400, 1707566400, 1707566400, 1, 50, NULL, 1803340820, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong"]', 'Resistivity of single crystals reveals a charge density wave.', '', '', '', NULL, NULL),
    (20250100101, 1736510400, 1736510400, 1736510400, 1, 50, NULL, 1803340820, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg"]', 'We parse sentences, and evaluate on treebanks.', '', '', '', NULL, NULL),
    (20250200101, 1739188800, 1739188800, 1739188800, 1, 50, NULL, 1803340820, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg"]', 'We parse sentences, and evaluate on treebanks.', '', '', '', NULL, NULL),
    (20250218679, 1740441600, 1740441600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL', 'Discriminative Finetuning of Generative Large Language Models without Reward Models and Human Preference Data', '["Siqi Guo","Ilgee Hong","Vicente Balmaseda","Changlong Yu","Liang Qiu","Xin Liu","Haoming Jiang","Tuo Zhao","Tianbao Yang"]', '', '', '', '', NULL, NULL),
    (20250313222, 1742169600, 1742169600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.AI', 'Can Language Models Follow Multiple Turns of Entangled Instructions?', '["Chi Han","Xin Liu","Haodong Wang","Shiyang Li","Jingfeng Yang","Haoming Jiang","Zhengyang Wang","Qingyu Yin","Liang Qiu","Changlong Yu","Yifan Gao","Zheng Li","Bing Yin","Jingbo Shang","Heng Ji"]', '', '', '', '', NULL, NULL),
    (20250515196, 1747785600, 1747785600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL', 'EcomScriptBench: A Multi-task Benchmark for E-commerce Script Planning via Step-wise Intention-Driven Product Association', '["Weiqi Wang","Limeng Cui","Xin Liu","Sreyashi Nag","Wenju Xu","Chen Luo","Sheikh Muhammad Sarwar","Yang Li","Hansu Gu","Hui Liu","Changlong Yu","Jiaxin Bai","Yifan Gao","Haiyang Zhang","Qi He","Shuiwang Ji","Yangqiu Song"]', '', '', '', '', NULL, NULL),
    (20250516265, 1747872000, 1747872000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Think-RM: Enabling Long-Horizon Reasoning in Generative Reward Models', '["Ilgee Hong","Changlong Yu","Liang Qiu","Weixiang Yan","Zhenghao Xu","Haoming Jiang","Qingru Zhang","Qin Lu","Xin Liu","Chao Zhang","Tuo Zhao"]', '', '', '', '', NULL, NULL),
    (20250516421, 1747872000, 1747872000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.LG', 'WebAgent-R1: Training Web Agents via End-to-End Multi-Turn Reinforcement Learning', '["Zhepei Wei","Wenlin Yao","Yao Liu","Weizhi Zhang","Qin Lu","Liang Qiu","Changlong Yu","Puyang Xu","Chao Zhang","Bing Yin","Hyokun Yun","Lihong Li"]', '', '', '', '', NULL, NULL),
    (20250720185, 1753574400, 1753574400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL', 'SessionIntentBench: A Multi-task Inter-session Intention-shift Modeling Benchmark for E-commerce Customer Behavior Understanding', '["Yuqi Yang","Weiqi Wang","Baixuan Xu","Wei Fan","Qing Zong","Chunkit Chan","Zheye Deng","Xin Liu","Yifan Gao","Changlong Yu","Chen Luo","Yang Li","Zheng Li","Qingyu Yin","Bing Yin","Yangqiu Song"]', '', '', '', '', NULL, NULL),
    (20250911452, 1757808000, 1757808000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG cs.CL', 'Learning to Optimize Multi-Objective Alignment Through Dynamic Reward Weighting', '["Yining Lu","Zilong Wang","Shiyang Li","Xin Liu","Changlong Yu","Qingyu Yin","Zhan Shi","Zixuan Zhang","Meng Jiang"]', '', '', '', '', NULL, NULL),
    (20250925808, 1759190400, 1759190400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Improving Sampling Efficiency in RLVR through Adaptive Rollout and Response Reuse', '["Yuheng Zhang","Wenlin Yao","Changlong Yu","Yao Liu","Qingyu Yin","Bing Yin","Hyokun Yun","Lihong Li"]', '', '', '', '', NULL, NULL),
    (20251014264, 1760572800, 1760572800, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CE', 'AlphaQuanter: An End-to-End Tool-Augmented Agentic Reinforcement Learning Framework for Stock Trading', '["Zheye Deng","Weixiang Yan","Changlong Yu","Jiashu Wang"]', '', '', '', '', NULL, NULL),
    (20251017881, 1760659200, 1760659200, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.AI', 'POPI: Personalizing LLMs via Optimized Natural Language Preference Inference', '["Yizhuo Chen","Xin Liu","Ruijie Wang","Zheng Li","Pei Chen","Changlong Yu","Qingyu Yin","Priyanka Nigam","Meng Jiang","Bing Yin"]', '', '', '', '', NULL, NULL),
    (20251020369, 1761177600, 1761177600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Ask a Strong LLM Judge when Your Reward Model is Uncertain', '["Zhenghao Xu","Qin Lu","Qingru Zhang","Liang Qiu","Ilgee Hong","Changlong Yu","Wenlin Yao","Yao Liu","Haoming Jiang","Lihong Li","Hyokun Yun","Tuo Zhao"]', '', '', '', '', NULL, NULL),
    (20260122448, 1769731200, 1769731200, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG cs.CL', 'HeaPA: Difficulty-Aware Heap Sampling and On-Policy Query Augmentation for LLM Reinforcement Learning', '["Weiqi Wang","Xin Liu","Binxuan Huang","Hejie Cui","Rongzhi Zhang","Changlong Yu","Shuowei Jin","Jingfeng Yang","Qingyu Yin","Zhengyang Wang","Zheng Li","Yifan Gao","Priyanka Nigam","Bing Yin","Lihong Li","Yangqiu Song"]', '', '', '', '', NULL, NULL),
    (20260205933, 1770249600, 1770249600, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Approximation of Log-Partition Function in Policy Mirror Descent Induces Implicit Regularization for LLM Post-Training', '["Zhenghao Xu","Qin Lu","Changlong Yu","Tuo Zhao"]', '', '', '', '', NULL, NULL),
    (20260309221, 1773100800, 1773100800, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Beyond Test-Time Memory: State-Space Optimal Control for LLM Reasoning', '["Peihao Wang","Shan Yang","Xijun Wang","Tesi Xiao","Xin Liu","Changlong Yu","Yu Lou","Pan Li","Zhangyang Wang","Ming Lin","René Vidal"]', '', '', '', '', NULL, NULL),
    (20260507331, 1778198400, 1778198400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG cs.AI', 'Rethinking Importance Sampling in LLM Policy Optimization: A Cumulative Token Perspective', '["Yuheng Zhang","Chenlu Ye","Shuowei Jin","Changlong Yu","Wei Xiong","Saurabh Sahu","Nan Jiang"]', '', '', '', '', NULL, NULL),
    (20260512741, 1778544000, 1778544000, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'Learning with Rare Success but Rich Feedback via Reflection-Enhanced Self-Distillation', '["Yuwei Zhang","Sha Li","Changlong Yu","Qin Lu","Shuowei Jin","Chengyu Dong","Haoran Liu","Ilgee Hong","Xintong Li","Zhenyu Shi","Bing Yin","Jingbo Shang"]', '', '', '', '', NULL, NULL),
    (20260530842, 1780012800, 1780012800, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.LG', 'CoMem: Context Management with A Decoupled Long-Context Model', '["Yuwei Zhang","Chengyu Dong","Shuowei Jin","Changlong Yu","Hejie Cui","Hongye Jin","Xinyang Zhang","Hamed Bonab","Colin Lockard","Jianshu Chen","Zhenyu Shi","Jingbo Shang","Xian Li","Bing Yin"]', '', '', '', '', NULL, NULL),
    (20260715610, 1784246400, 1784246400, NULL, NULL, 10, NULL, 1803340800, 1, 'cs.CL cs.AI cs.LG', 'Process Reward Informed Tree Rollout for Effective Multi-Turn RL', '["Xintong Li","Sha Li","Yuwei Zhang","Changlong Yu","Rongmei Lin","Hongye Jin","Shuyi Guan","Xin Liu","Linwei Li","Qingyu Yin","Jingbo Shang"]', '', '', '', '', NULL, NULL),
    (20270200001, 1803168000, NULL, 1803168000, NULL, 50, 607349372951593, 1803340820, 0, 'cs.LG', 'Notes on problem 001', '["Stranger Numbera"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200002, 1803168000, NULL, 1803168000, NULL, 50, 22080210419810853, 1803340820, 0, 'cs.LG', 'Notes on problem 002', '["Stranger Numberb"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200003, 1803168000, NULL, 1803168000, NULL, 50, 35913508465199157, 1803340820, 0, 'cs.LG', 'Notes on problem 003', '["Stranger Numberc"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200004, 1803168000, NULL, 1803168000, NULL, 50, 66710722785113045, 1803340820, 0, 'cs.LG', 'Notes on problem 004', '["Stranger Numberd"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200005, 1803168000, NULL, 1803168000, NULL, 50, 56598405262037912, 1803340820, 0, 'cs.LG', 'Notes on problem 005', '["Stranger Numbere"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200006, 1803168000, NULL, 1803168000, NULL, 50, 32444802252074565, 1803340820, 0, 'cs.LG', 'Notes on problem 006', '["Stranger Numberf"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200007, 1803168000, NULL, 1803168000, NULL, 50, 6649627225613011, 1803340820, 0, 'cs.LG', 'Notes on problem 007', '["Stranger Numberg"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200008, 1803168000, NULL, 1803168000, NULL, 50, 49855017933661471, 1803340820, 0, 'cs.LG', 'Notes on problem 008', '["Stranger Numberh"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200009, 1803168000, NULL, 1803168000, NULL, 50, 44880136212703129, 1803340820, 0, 'cs.LG', 'Notes on problem 009', '["Stranger Numberi"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200010, 1803168000, NULL, 1803168000, NULL, 50, 25046836281760273, 1803340820, 0, 'cs.LG', 'Notes on problem 010', '["Stranger Numberj"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200011, 1803168000, NULL, 1803168000, NULL, 50, 8125751537779116, 1803340820, 0, 'cs.LG', 'Notes on problem 011', '["Stranger Numberk"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200012, 1803168000, NULL, 1803168000, NULL, 50, 63975928663781669, 1803340820, 0, 'cs.LG', 'Notes on problem 012', '["Stranger Numberl"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200013, 1803168000, NULL, 1803168000, NULL, 50, 59922413605109530, 1803340820, 0, 'cs.LG', 'Notes on problem 013', '["Stranger Numberm"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200014, 1803168000, NULL, 1803168000, NULL, 50, 41108641050726831, 1803340820, 0, 'cs.LG', 'Notes on problem 014', '["Stranger Numbern"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200015, 1803168000, NULL, 1803168000, NULL, 50, 3347859544051315, 1803340820, 0, 'cs.LG', 'Notes on problem 015', '["Stranger Numbero"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200016, 1803168000, NULL, 1803168000, NULL, 50, 61807107339312056, 1803340820, 0, 'cs.LG', 'Notes on problem 016', '["Stranger Numberp"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200017, 1803168000, NULL, 1803168000, NULL, 50, 9461123811936965, 1803340820, 0, 'cs.LG', 'Notes on problem 017', '["Stranger Numberq"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200018, 1803168000, NULL, 1803168000, NULL, 50, 58714714560124975, 1803340820, 0, 'cs.LG', 'Notes on problem 018', '["Stranger Numberr"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200019, 1803168000, NULL, 1803168000, NULL, 50, 67615036417364455, 1803340820, 0, 'cs.LG', 'Notes on problem 019', '["Stranger Numbers"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200020, 1803168000, NULL, 1803168000, NULL, 50, 55332464311963462, 1803340820, 0, 'cs.LG', 'Notes on problem 020', '["Stranger Numbert"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200021, 1803254400, NULL, 1803254400, NULL, 50, 64520610062686648, 1803340840, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Marisol Quintanilla","Tobias Achterberg"]', 'We parse sentences, and evaluate on treebanks.', '', '', '', NULL, NULL),
    (20270200022, 1803254400, NULL, 1803254400, NULL, 50, 48153120096697838, 1803340840, 0, 'cs.CL', 'Dependency parsing with multilingual language models', '["Wei Wang","Zbigniew Okonkwo","Henrietta Vasquez"]', 'We parse sentences, and evaluate on treebanks.', '', '', '', NULL, NULL),
    (20270200023, 1803254400, NULL, 1803254400, NULL, 50, 2027604933518365, 1803340840, 0, 'cond-mat.supr-con', 'Superconductivity in kagome metals', '["Wei Wang","Gudrun Eisenhauer","Kwabena Frimpong"]', 'Resistivity of single crystals reveals a charge density wave.', '', '', '', NULL, NULL),
    (20270200024, 1803254400, NULL, 1803254400, NULL, 50, 16459284847593844, 1803340840, 0, 'astro-ph.GA', 'A dark matter halo', '["Ivan Quist"]', 'We report a small result.', '', '', '', NULL, NULL),
    (20270200025, 1803254400, NULL, 1803254400, NULL, 50, 38485462666698017, 1803340880, 0, 'cs.LG', 'Notes on problem 025', '["Annika Lindqvist","Oskar Brandt"]', 'We report a small result.', '', '', '', NULL, NULL);
INSERT INTO totals VALUES
    (49);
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
    (116, 'Annika Lindqvist', 'annikalindqvist', 'lindqvist annika'),
    (117, 'Ingrid Solheim', 'ingridsolheim', 'solheim ingrid'),
    (118, 'Oskar Brandt', 'oskarbrandt', 'brandt oskar'),
    (119, 'A. Lindqvist', 'alindqvist', 'lindqvist a'),
    (120, 'Gudrun Eisenhauer', 'gudruneisenhaur', 'eisenhaur gudrun'),
    (121, 'Kwabena Frimpong', 'kwabenafrimpong', 'frimpong kwabena'),
    (122, 'Marisol Quintanilla', 'marisolquintanilla', 'quintanilla marisol'),
    (123, 'Tobias Achterberg', 'tobiasachterberg', 'achterberg tobias'),
    (124, 'Wei Wang', 'weiwang', 'wang wei'),
    (125, 'Henrietta Vasquez', 'henriettavasquez', 'vasquez henrietta'),
    (126, 'Ivan Quist', 'ivanquist', 'quist ivan'),
    (127, 'Zbigniew Okonkwo', 'zbigniewokonkwo', 'okonkwo zbigniew');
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
    (116, 20240100007, 0, 1704888000),
    (116, 20270200025, 0, 1803254400),
    (117, 20240100007, 2, 1704888000),
    (117, 20240200007, 2, 1707566400),
    (118, 20240100007, 1, 1704888000),
    (118, 20240200007, 1, 1707566400),
    (118, 20270200025, 1, 1803254400),
    (119, 20240200007, 0, 1707566400),
    (120, 20240100202, 1, 1704888000),
    (120, 20240200202, 1, 1707566400),
    (120, 20270200023, 1, 1803254400),
    (121, 20240100202, 2, 1704888000),
    (121, 20240200202, 2, 1707566400),
    (121, 20270200023, 2, 1803254400),
    (122, 20250100101, 1, 1736510400),
    (122, 20250200101, 1, 1739188800),
    (122, 20270200021, 1, 1803254400),
    (123, 20250100101, 2, 1736510400),
    (123, 20250200101, 2, 1739188800),
    (123, 20270200021, 2, 1803254400),
    (124, 20240100202, 0, 1704888000),
    (124, 20240200202, 0, 1707566400),
    (124, 20250100101, 0, 1736510400),
    (124, 20250200101, 0, 1739188800),
    (124, 20270200021, 0, 1803254400),
    (124, 20270200022, 0, 1803254400),
    (124, 20270200023, 0, 1803254400),
    (125, 20270200022, 2, 1803254400),
    (126, 20270200024, 0, 1803254400),
    (127, 20270200022, 1, 1803254400);
INSERT INTO catalogues VALUES
    ('au:"annika lindqvist"', 'annikalindqvist', 1.80334082044129204759e+09, 1.80334082044129204759e+09),
    ('au:"wei wang"', 'weiwang', 1.80334082049166297915e+09, 1.80334082049166297915e+09);
INSERT INTO attributions VALUES
    ('annikalindqvist', 20240200007);
INSERT INTO reported VALUES
    (20270200021, 1.80334084052520704274e+09, 1),
    (20270200022, 1.80334084052520704274e+09, 1),
    (20270200023, 1.80334084052520704274e+09, 1),
    (20270200024, 1.80334084052520704274e+09, 1),
    (20270200025, 1.80334088074564790728e+09, 1);
INSERT INTO gaps VALUES
    (20270200099, 1.80334090089785909656e+09, 1);
INSERT INTO baselines VALUES
    (20250100101, 1.80334090089762091643e+09, '[["Wei Wang", "Marisol Quintanilla", "Tobias Achterberg"], 1736510400.0, 1, 0]'),
    (20250200101, 1.80334090089762091643e+09, NULL);
INSERT INTO rechecks VALUES
    (20250100101, 1.80334090089775395393e+09, '[["Wei Wang", "Marisol Quintanilla", "Tobias Achterberg"], 1736510400.0, 1, 0]');
INSERT INTO destinations VALUES
    (1, 419430400000000000, 1607552571801600000, 'channel', NULL, 'instant', '09:00', 0, 'UTC', 1, NULL, '', 0, NULL),
    (2, 419430400000000000, 1607552572585934848, 'channel', NULL, 'weekly', '17:30', 4, 'Europe/Berlin', 0, 1803659400.0, '', 0, NULL),
    (3, 419430400000000000, 1607552572585934849, 'channel', NULL, 'instant', '09:00', 0, 'UTC', 0, NULL, 'Byline lacks the Send Messages or the Embed Links permission there', 1, 1.80334090088255310059e+09),
    (4, 419430400000000000, 1607552572585934850, 'channel', NULL, 'instant', '09:00', 0, 'UTC', 0, NULL, '', 1, 1.803340900862817049e+09),
    (5, 419430400000000000, 1607552572585934851, 'forum', NULL, 'instant', '09:00', 0, 'UTC', 0, NULL, '', 0, NULL),
    (6, 400000000000000003, 400000000000000003, 'dm', 1607552994667134976, 'instant', '09:00', 0, 'UTC', 0, NULL, '', 0, NULL);
INSERT INTO people VALUES
    (1, 419430400000000000, 'Wei Wang', 'weiwang', 'au:"wei wang"', 20250100101),
    (2, 419430400000000000, 'Annika Lindqvist', 'annikalindqvist', 'au:"annika lindqvist"', NULL),
    (3, 400000000000000003, 'Annika Lindqvist', 'annikalindqvist', 'au:"annika lindqvist"', NULL);
INSERT INTO watch_keys VALUES
    ('wangwei', 1),
    ('weiwang', 1),
    ('wwang.', 1),
    ('alindqvist.', 2),
    ('annikalindqvist', 2),
    ('annlindqvist~', 2),
    ('lindqvistannika', 2),
    ('alindqvist.', 3),
    ('annikalindqvist', 3),
    ('annlindqvist~', 3),
    ('lindqvistannika', 3);
INSERT INTO claims VALUES
    (1, 20250100101, 1),
    (1, 20270200022, 0);
INSERT INTO subscriptions VALUES
    (1, 1, 1, NULL, NULL, '', 419430400000000001, 1.80334082031094694144e+09),
    (2, 1, NULL, '"dark matter" halo', '("dark matter" OR "dark matters") AND ("halo" OR "halos")', 'astro-ph', NULL, 1.80334082032200193404e+09),
    (3, 2, 2, NULL, NULL, '', NULL, 1.80334082032630205151e+09),
    (4, 3, 2, NULL, NULL, '', NULL, 1.80334082033374309538e+09),
    (5, 4, 2, NULL, NULL, '', NULL, 1803340820.34193),
    (6, 5, 2, NULL, NULL, '', NULL, 1.803340820349875927e+09),
    (7, 6, 3, NULL, NULL, '', NULL, 1.8033408203569231033e+09);
INSERT INTO matches VALUES
    (1, 20270200021, 'new', '', 'Wei Wang', 'theirs', 'shares co-authors: Tobias Achterberg, Marisol Quintanilla', 1.80334084056064605713e+09),
    (1, 20270200022, 'new', '', 'Wei Wang', 'not', 'someone here said so', 1.80334084056064605713e+09),
    (1, 20270200023, 'new', '', 'Wei Wang', 'not', 'no co-author in common, and the categories are far from their work', 1.80334084056064605713e+09),
    (2, 20270200024, 'new', '', '', 'theirs', '', 1.80334084056064605713e+09),
    (3, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1.8033408807490549087e+09),
    (4, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1.8033408807490549087e+09),
    (5, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1.8033408807490549087e+09),
    (6, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1.8033408807490549087e+09),
    (7, 20270200025, 'new', '', 'Annika Lindqvist', 'theirs', '', 1.8033408807490549087e+09);
INSERT INTO messages VALUES
    (5, 4, '11ea8c05af538c54e14ad29a', '{"style":"card","notices":[{"event":6,"kind":"new","detail":"","paper":{"id":"2702.00025","title":"Notes on problem 025","authors":["Annika Lindqvist","Oskar Brandt"],"abstract":"We report a small result.","categories":["cs.LG"],"published":null,"updated":"2027-02-22T00:00:00Z","version":null,"comment":"","journal_ref":"","doi":"","source":50},"causes":[{"subscription":5,"subject":"Annika Lindqvist","printed":"Annika Lindqvist","sure":true,"reason":"","ping":null}]}],"pings":[],"total":1,"continued":false}', 0, 1803340900.82558);
INSERT INTO events VALUES
    (1, 1, 20270200024, 'new', '', 'sent', 1.80334086070505905151e+09, NULL, NULL),
    (2, 1, 20270200021, 'new', '', 'sent', 1.80334086062466311456e+09, NULL, NULL),
    (3, 1, 20270200022, 'new', '', 'sent', 1.80334086066308903698e+09, NULL, NULL),
    (4, 2, 20270200025, 'new', '', 'waiting', 1.8033408807490549087e+09, NULL, NULL),
    (5, 3, 20270200025, 'new', '', 'waiting', 1.8033408807490549087e+09, NULL, NULL),
    (6, 4, 20270200025, 'new', '', 'waiting', 1.8033408807490549087e+09, NULL, 5),
    (7, 5, 20270200025, 'new', '', 'sent', 1.80334090087093901633e+09, NULL, NULL),
    (8, 6, 20270200025, 'new', '', 'sent', 1.80334090088526797293e+09, NULL, NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('destinations', 6);
INSERT INTO sqlite_sequence VALUES ('people', 3);
INSERT INTO sqlite_sequence VALUES ('subscriptions', 7);
INSERT INTO sqlite_sequence VALUES ('events', 8);
INSERT INTO sqlite_sequence VALUES ('messages', 7);
INSERT INTO search (search, rank) VALUES ('hashsize', 16000000);
INSERT INTO search (search) VALUES ('rebuild');
