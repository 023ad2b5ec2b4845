"""Finding a table's header, and what its columns mean."""
