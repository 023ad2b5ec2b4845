-- One row for each followed link, and one without a parent for each root. A label is the name, or else the id.
SELECT
    person.number,
    person.id,
    link.parent,
    coalesce(facts.name, person.id) AS label,
    branch.parent IS NULL AS is_leaf
FROM famsql_ids AS person
LEFT JOIN famsql_people AS facts ON person.number = facts.number
LEFT JOIN famsql_followed AS link ON person.number = link.child
LEFT JOIN (SELECT DISTINCT parent FROM famsql_followed) AS branch ON person.number = branch.parent;
