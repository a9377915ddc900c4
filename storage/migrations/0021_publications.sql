-- What Semantic Scholar knows of the published version. '' or NULL: unknown.
ALTER TABLE figures ADD COLUMN year INTEGER;
ALTER TABLE figures ADD COLUMN volume TEXT NOT NULL DEFAULT '';
ALTER TABLE figures ADD COLUMN number TEXT NOT NULL DEFAULT '';
ALTER TABLE figures ADD COLUMN pages TEXT NOT NULL DEFAULT '';
-- Its id for the paper. Two arXiv ids may lead to one.
ALTER TABLE figures ADD COLUMN record TEXT NOT NULL DEFAULT '';

-- A repository's DOI, or a reference such as "SSRN" or "To appear", used to be posted as
-- "Published", which is posted only once. Those events get a detail of their own, so that the
-- real publication can still be posted.
CREATE TEMP TABLE deposited AS
SELECT key FROM papers
WHERE key IN (SELECT paper FROM events WHERE kind = 'publication')
AND (journal_ref = '' OR EXISTS (
     SELECT 1 FROM json_each('["arxiv", "biorxiv", "medrxiv", "chemrxiv", "techrxiv", "ssrn",
        "zenodo", "figshare", "researchgate", "research square", "preprint", "%cryptol%eprint",
        "iacr eprint", "submitted to", "under review", "to appear", "accepted"]')
     WHERE journal_ref LIKE value || '%'))
AND doi NOT LIKE '% %'
AND (doi = '' OR doi GLOB '10.1101/[0-9]*' OR doi LIKE '10.7287/peerj.preprints%'
     OR substr(doi, 4, instr(doi, '/') - 4) IN (
        '48550', '5281', '6084', '13140', '2139', '21203', '20944', '22541', '36227', '26434',
        '64898', '17605', '31219', '31222', '31223', '31224', '31234', '31235', '31730', '32942',
        '35542', '31124', '51094', '23668', '5683', '7910', '5061', '17632'));

DELETE FROM events
WHERE kind = 'publication' AND paper IN deposited AND status = 'waiting' AND message IS NULL;
UPDATE events SET detail = 'deposited' WHERE kind = 'publication' AND paper IN deposited;
UPDATE matches SET detail = 'deposited' WHERE kind = 'publication' AND paper IN deposited;
DROP TABLE deposited;
