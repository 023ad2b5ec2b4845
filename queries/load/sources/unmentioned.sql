-- The $candidates for deletion whom no source mentions any more, either as a $listed person or in its $links.
WITH unlisted AS (
    SELECT person FROM $candidates
    EXCEPT
    SELECT listed.person FROM $listed AS listed
    WHERE listed.person IN (SELECT one.person FROM $candidates AS one)
),

childless AS (
    SELECT person FROM unlisted
    EXCEPT
    SELECT link.child AS person FROM $links AS link
    WHERE link.child IN (SELECT unlisted.person FROM unlisted)
)

SELECT person FROM childless
EXCEPT
SELECT link.parent AS person FROM $links AS link
WHERE link.parent IN (SELECT childless.person FROM childless);
