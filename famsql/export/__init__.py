"""The command `export`. pipeline.py chooses the people, and then calls the writer of the format."""
