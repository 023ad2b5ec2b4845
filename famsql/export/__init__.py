"""The command `export`. Start at pipeline.py, which chooses the people and then calls the writer of the format."""
