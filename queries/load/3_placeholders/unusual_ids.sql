-- The people whose id may be several ids, or may name a group. readers/compounds.py and markers.py decide.
SELECT number, id FROM famsql_ids
WHERE
    instr(id, ';') > 0 OR instr(id, '|') > 0 OR instr(id, ',') > 0 OR instr(id, '/') > 0 OR instr(id, '*') > 0
    OR instr(id, '+') > 0 OR instr(id, '×') > 0 OR instr(id, ' x ') > 0 OR instr(id, ' X ') > 0
    OR instr(id, ' & ') > 0 OR instr(id, ' and ') > 0
    OR lower(substr(id, 1, 3)) IN ('upg', 'mul', 'gro', 'grp', 'gen', 'pha', 'met', 'unk')
    OR $has_prefixes; -- a prefix hides how an id starts
