"""Read files, databases and frames into rows of text cells, and work out what each column means."""
