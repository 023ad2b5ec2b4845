-- An empty row of famsql_stated_people for each of the $numbers, which keeps a spouse who has no row in the store.
SELECT
    -1 AS source,
    number AS person,
    cast(NULL AS TEXT) AS name,
    cast(NULL AS TEXT) AS sex,
    cast(NULL AS INTEGER) AS born,
    cast(NULL AS INTEGER) AS died,
    cast(NULL AS TEXT) AS family
FROM $numbers;
