-- How likely it is that the paper is the followed person's, from 0 to 1. It orders doubtful papers.
ALTER TABLE matches ADD COLUMN likelihood REAL NOT NULL DEFAULT 0.5;
