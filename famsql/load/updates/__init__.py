"""What an update replaces, and for how long: until another source says something new, or drops the person."""
