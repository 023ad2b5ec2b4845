-- People whose id or name matches a regular expression.
SELECT id, name, sex, born, died FROM people
WHERE regexp_matches(id, $pattern) OR regexp_matches(name, $pattern);
