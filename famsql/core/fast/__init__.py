"""Quicker ways to the same rows as the SQL views, using NumPy arrays. Property tests compare each with its view."""
