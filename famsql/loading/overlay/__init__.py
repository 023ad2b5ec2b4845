"""The user's edits, laid over what the sources say."""
