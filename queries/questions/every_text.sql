-- Everyone's attributes, places and dates.
SELECT id, value AS text, TRUE AS is_attribute FROM attributes
UNION ALL
SELECT id, place AS text, FALSE AS is_attribute FROM events
WHERE place IS NOT NULL
UNION ALL
SELECT id, date AS text, FALSE AS is_attribute FROM events
-- A date that was understood, and is no longer than 31 DEC 1999, has no room for a name.
WHERE length(date) > 11 OR earliest IS NULL AND date IS NOT NULL;
