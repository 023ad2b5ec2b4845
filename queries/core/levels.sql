-- The computed table levels: one row for each path from a root to a person. $nodes is nodes.sql. The other inputs are
-- lists of the columns level_1, level_2 and so on: for a root, for a step down, and by name.
WITH RECURSIVE paths AS (
    SELECT number, id, id AS root, 1 AS depth, is_leaf, label AS path, $levels_of_root FROM $nodes
    WHERE parent IS NULL
    UNION ALL
    SELECT
        node.number,
        node.id,
        above.root,
        above.depth + 1 AS depth,
        node.is_leaf,
        above.path || '|' || node.label AS path,
        $levels_of_child  -- noqa: RF02
    FROM paths AS above
    INNER JOIN $nodes AS node ON above.number = node.parent
)

SELECT id, root, depth, is_leaf, path, $levels FROM paths;
