"""SQLite, the fallback engine."""
