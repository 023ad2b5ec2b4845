"""What two people are to each other, by blood and by marriage: `relate`, `relatives` and `show`."""
