"""Opening and migrating a store, and the only code that knows its tables."""
