"""Decide who may be alive or is marked as private, and which texts about everyone else may be shown."""
