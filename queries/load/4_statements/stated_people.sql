-- The $listed rows, with the meanings of their words.
SELECT
    person.source,
    person.full_id AS id,
    person.name,
    sexes.meaning AS sex,
    births.meaning AS born,
    deaths.meaning AS died,
    person.plink_family AS family
FROM $listed AS person
LEFT JOIN $sex_words AS sexes ON person.source = sexes.source AND person.sex = sexes.word
LEFT JOIN $year_words AS births ON person.source = births.source AND person.born = births.word
LEFT JOIN $year_words AS deaths ON person.source = deaths.source AND person.died = deaths.word;
