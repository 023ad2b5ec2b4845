"""The core commands, one module each. Start with grandparents.py (a self-join) and ancestors.py (a recursion)."""
