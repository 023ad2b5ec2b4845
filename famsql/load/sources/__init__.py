"""The first steps of a load: which sources stay, go and arrive, reading them, and storing their rows."""
