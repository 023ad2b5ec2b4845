"""The Spark engine, for pedigrees too large for one machine."""
