-- Private: the attributes that restrict their person.
-- reads: attributes
-- id: The person's id.
-- attribute: Its name.
-- value: Such as confidential or locked.
SELECT id, attribute, value FROM attributes
WHERE lower(attribute) IN ('restriction', 'resn');
