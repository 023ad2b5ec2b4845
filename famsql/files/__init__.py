"""File system helpers: paths and URIs, temporary folders, recognising files, and replacing them safely."""
