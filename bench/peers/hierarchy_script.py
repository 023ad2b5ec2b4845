"""A bridge or the levels by a hand-written recursive CTE: hierarchy_script.py bridge|levels DATABASE OUT.parquet"""

import sys

import duckdb

BRIDGE = """
WITH RECURSIVE walk AS (
    SELECT id AS ancestor, id AS descendant, 0 AS generation FROM nodes
    UNION ALL
    SELECT walk.ancestor, nodes.id, walk.generation + 1 FROM walk JOIN nodes ON nodes.parent = walk.descendant
)
FROM walk"""
LEVELS = f"""
WITH RECURSIVE walk AS (
    SELECT id, id AS root, [id] AS steps FROM nodes WHERE parent IS NULL
    UNION ALL
    SELECT nodes.id, walk.root, list_append(walk.steps, nodes.id) FROM walk JOIN nodes ON nodes.parent = walk.id
)
SELECT
    id,
    root,
    len(steps)::INTEGER AS depth,
    id NOT IN (SELECT parent FROM nodes WHERE parent IS NOT NULL) AS is_leaf,
    array_to_string(steps, '|') AS path,
    {", ".join(f"steps[{level}] AS level_{level}" for level in range(1, 13))}
FROM walk"""

table, database, output = sys.argv[1:]
duckdb.connect(database, read_only=True).sql({"bridge": BRIDGE, "levels": LEVELS}[table]).write_parquet(output)
