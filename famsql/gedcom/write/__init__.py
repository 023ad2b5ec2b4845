"""The steps that edit a GEDCOM document in memory until it matches the database. gedcom/export.py runs them."""
