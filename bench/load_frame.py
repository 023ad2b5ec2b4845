"""Prints how long `Family.load` takes: python load_frame.py CSV frame|csv. Either way, Polars has read the CSV."""

import sys
import time
from pathlib import Path

import polars

import famsql

csv, way = sys.argv[1:]
frame = polars.read_csv(csv)
Path(f"{way}.duckdb").unlink(missing_ok=True)
started = time.perf_counter()
famsql.open(f"{way}.duckdb").load(frame if way == "frame" else csv)
print(time.perf_counter() - started)
