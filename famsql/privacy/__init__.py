"""Who may be alive or is marked as private, and which texts about the others may be shown."""
