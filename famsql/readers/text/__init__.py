"""Delimited text, PLINK, and lists of people."""
