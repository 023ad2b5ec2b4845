"""The first steps of a load: planning which sources stay, go and arrive, reading them, and storing their rows."""
