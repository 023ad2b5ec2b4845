"""Graph algorithms on a pedigree that is held as NumPy arrays. Nothing here knows SQL."""
