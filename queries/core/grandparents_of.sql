-- One person's grandparents.
SELECT grandchild, grandparent FROM grandparents
WHERE grandchild = $person;
