"""Files and folders: where they are, knowing them again, and replacing them safely."""
