-- Papers that arXiv's search or an author page gave for a name, and that only a collaboration signs.
CREATE TABLE collaboration_papers (
    name_key TEXT NOT NULL,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    collaboration TEXT NOT NULL, -- as the paper prints it
    PRIMARY KEY (name_key, paper)
) WITHOUT ROWID;
CREATE INDEX collaboration_papers_by_paper ON collaboration_papers (paper);
