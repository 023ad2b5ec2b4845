"""Merging what all sources say into one set of people and links, and finding what cannot be true."""
