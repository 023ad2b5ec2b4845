"""What the questions of every feature use: finding people, choosing groups, fetching rows and building results."""
