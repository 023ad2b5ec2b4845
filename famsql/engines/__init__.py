"""DuckDB, SQLite and Spark behind one interface, `Engine`. Only this package imports a database driver."""
