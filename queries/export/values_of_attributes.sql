-- The distinct values of the attributes that have one of some $titles.
SELECT DISTINCT cell.attribute, cell.value FROM attributes AS cell
WHERE cell.attribute IN (SELECT one.title FROM $titles AS one);
