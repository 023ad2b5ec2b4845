-- The facts that the $listed rows state, but for the $bad_rows. The sex is looked up, and `born` and `died` are numbers
-- of rows in $dates.
SELECT
    person.source,
    person.line,
    person.full_id AS id,
    person.name,
    sexes.meaning AS sex,
    births.number AS born,
    deaths.number AS died,
    person.plink_family AS family
FROM $listed AS person
LEFT JOIN $sex_words AS sexes ON person.source = sexes.source AND person.sex = sexes.word
LEFT JOIN $dates AS births ON person.source = births.source AND person.born = births.date
LEFT JOIN $dates AS deaths ON person.source = deaths.source AND person.died = deaths.date
LEFT JOIN $bad_rows AS bad ON person.source = bad.source AND person.line = bad.line
WHERE bad.line IS NULL;
