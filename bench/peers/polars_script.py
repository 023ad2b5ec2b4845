import sys

import polars as pl

source, output = sys.argv[1:]
links = pl.scan_csv(source, infer_schema=False).unique()
joined = links.join(links, left_on="parent", right_on="child")
joined.select(grandchild="child", grandparent="parent_right").unique().sink_parquet(output)
