"""The coefficients and measures, computed on arrays of numbers. Nothing here knows SQL."""
