"""The core questions: a self-join and a recursion over the links. Each module here is one command."""
