"""Opens, writes and migrates a store (famsql's database). This is the only code that knows the stored tables."""
