"""GEDCOM files: reading them, storing what only they hold, and writing them back."""
