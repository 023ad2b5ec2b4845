"""The catalogue of .sql files, and their translation for each engine."""
