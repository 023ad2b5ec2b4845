"""Kinship, inbreeding and the measures of a population, and the files for breeders' programs."""
