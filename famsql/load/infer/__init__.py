"""Working out what the stored cells mean: which column is the id, which parents are unknown, and the like."""
