"""The reference script: what a DuckDB user would write instead of using famsql."""

import sys

import duckdb

source, output = sys.argv[1:]
links = duckdb.read_csv(source).distinct()
pairs = "SELECT DISTINCT a.child AS grandchild, b.parent AS grandparent FROM links a JOIN links b ON a.parent = b.child"
if output.endswith(".tsv"):
    duckdb.sql(f"{pairs} ORDER BY grandchild, grandparent").write_csv(output, sep="\t")
else:
    duckdb.sql(pairs).write_parquet(output)
