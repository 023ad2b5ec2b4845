"""The user's edits: reading their arguments, and applying them over what the sources say."""
