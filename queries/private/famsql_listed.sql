-- Private: the people who have a row of their own, once for each row.
-- person: The person's number.
SELECT person FROM famsql_stated_people;
