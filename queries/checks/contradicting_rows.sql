-- Rows give someone two birth fathers or mothers, or different names, sexes, years or attributes. The load finds the
-- $disagreements before it commits, and this query words them.
-- severity: error
SELECT id AS person, id || ' has two ' || facts || ', ' || one || ' and ' || other AS detail FROM $disagreements;
