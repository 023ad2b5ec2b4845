-- One person's grandchildren.
SELECT grandchild, grandparent FROM grandparents
WHERE grandparent = $person;
