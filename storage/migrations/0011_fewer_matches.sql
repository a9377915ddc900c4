-- Judging reads a subscription together with its person, so nothing counts their moves any more.
DROP TRIGGER count_person_changes;

-- A topic no longer has a row for each paper outside its category.
DELETE FROM matches WHERE outcome = 'filtered' AND printed = '';
