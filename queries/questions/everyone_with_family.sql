-- Everyone, with what PLINK files say of them besides.
SELECT people.id, people.name, people.sex, people.born, people.died, described.family, phenotypes.phenotype
FROM people
LEFT JOIN famsql_people AS described ON people.id = described.id
LEFT JOIN (
    SELECT id, min(value) AS phenotype FROM famsql_attributes
    WHERE lower(attribute) IN ('phenotype', 'pheno1')
    GROUP BY id
) AS phenotypes ON people.id = phenotypes.id
ORDER BY people.id;
