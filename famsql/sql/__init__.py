"""Loads the .sql files, composes queries from them, and translates SQL for each engine."""
