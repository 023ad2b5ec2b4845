"""The steps of a load. load.py calls them in order."""
