-- Private: the attributes that mark a person as restricted, such as GEDCOM's restriction notice (RESN).
-- reads: attributes
-- id: The person's id.
-- attribute: The attribute's name.
-- value: Such as confidential or locked.
SELECT id, attribute, value FROM attributes
WHERE lower(attribute) IN ('restriction', 'resn');
