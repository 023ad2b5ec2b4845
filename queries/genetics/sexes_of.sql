-- The number, id and sex of each of the $members, by id. Where no sex is recorded, someone who is only ever a birth
-- father counts as male, and someone who is only ever a birth mother as female.
WITH roles AS (
    SELECT DISTINCT link.parent, CASE WHEN link.is_father THEN 'M' ELSE 'F' END AS sex
    FROM famsql_links AS link
    WHERE
        link.kind_code = 0
        AND link.is_father <> link.is_mother
        AND link.parent IN (SELECT one.number FROM $members AS one)
),

said AS (
    SELECT member.number, member.id, coalesce(facts.sex, roles.sex) AS sex
    FROM $members AS member
    LEFT JOIN famsql_people AS facts ON member.number = facts.number
    LEFT JOIN roles ON member.number = roles.parent
)

SELECT number, id, CASE WHEN min(sex) = max(sex) THEN min(sex) END AS sex FROM said
GROUP BY number, id
ORDER BY id;
