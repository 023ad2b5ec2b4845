"""Kinship, inbreeding and measures of genetic diversity, and the file formats of genetics and breeding programs."""
