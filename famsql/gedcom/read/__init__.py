"""Read GEDCOM 5.5, 5.5.1 and 7. The entry point is `records.read`."""
