"""Files into rows of text cells, and the meaning of their columns."""
