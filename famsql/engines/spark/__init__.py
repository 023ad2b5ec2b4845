"""Spark, for pedigrees past one machine."""
