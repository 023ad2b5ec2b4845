"""Inbreeding of everyone by pedigree-graph. It is handed integer ids ready-made, and may use every core."""

import os
import sys

import numpy as np
import pedigree_graph

source, output = sys.argv[1:]
pedigree_graph.configure_threads(os.cpu_count())
ids, fathers, mothers = np.load(source)
graph = pedigree_graph.PedigreeGraph.from_arrays(ids=ids, father_ids=fathers, mother_ids=mothers)
np.save(output, graph.inbreeding())
