-- Private: from which load on the updates of a person's parent cells still hold. Earlier ones have ended, because a
-- source brought a newer word or because the person left their source.
-- person: The number that the sources' rows hold for the person.
-- field: `cell:` and the column's role, or NULL for all columns.
-- since: The position of that load.
SELECT person, field, since FROM famsql_seen_values
WHERE field LIKE 'cell:%' AND since > 0
UNION ALL
SELECT person, NULL AS field, position AS since FROM famsql_departures;
