"""A table or a query of DuckDB, SQLite or PostgreSQL, which are only ever read."""
