"""Changing a store: `load`, `unload` and `edit`. pipeline.py calls the steps in order."""
