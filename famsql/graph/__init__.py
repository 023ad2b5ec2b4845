"""Pedigrees as arrays of numbers, and what is computed on them. Nothing here knows SQL."""
