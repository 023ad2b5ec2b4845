"""Couples from the columns `spouse`, `husband`, `wife` and `partner` of tables.

Those columns stay attributes, so updates and edits correct them as they do any other. Each change to the store reads
them again: spouse_cells.py finds whom they name before the merge, and couples.py stores the couples after it.
"""
