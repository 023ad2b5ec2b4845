"""Everyone's ancestors, without generations, as an igraph user would write them to Parquet."""

import sys
from itertools import chain

import igraph
import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

source, output = sys.argv[1:]
links = pyarrow.csv.read_csv(source)
ids = pa.chunked_array(links[0].chunks + links[1].chunks).combine_chunks().dictionary_encode()
graph = igraph.Graph(ids.indices.to_numpy().reshape(2, -1).T, directed=True)
schema = pa.schema({"descendant": pa.string(), "ancestor": pa.string()})
with pyarrow.parquet.ParquetWriter(output, schema) as writer:
    for start in range(0, graph.vcount(), 2_000):
        people = range(start, min(start + 2_000, graph.vcount()))
        reached = graph.neighborhood(people, order=graph.vcount(), mode="out", mindist=1)
        columns = np.repeat(people, list(map(len, reached))), np.fromiter(chain.from_iterable(reached), np.int32)
        writer.write_table(pa.table([ids.dictionary.take(column) for column in columns], schema=schema))
