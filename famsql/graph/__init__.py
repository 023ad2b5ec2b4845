"""Graph algorithms on a pedigree that is held in memory, mostly as NumPy arrays. Nothing here knows SQL."""
