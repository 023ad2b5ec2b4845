"""Quicker ways to the same rows as the views. Property tests hold each equal to its view."""
