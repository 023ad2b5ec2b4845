"""Read a table or a query from DuckDB, SQLite or PostgreSQL, without ever writing to the database."""
