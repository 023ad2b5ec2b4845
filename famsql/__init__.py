"""Load child-parent records into a SQL database, and ask who descends from whom."""

from famsql.errors import FamsqlError, InputError, OutputError, PersonError, QueryError, StoreError
from famsql.family import Family
from famsql.result import Result

__version__ = "0.1.0"
__all__ = [
    "Family",
    "FamsqlError",
    "InputError",
    "OutputError",
    "PersonError",
    "QueryError",
    "Result",
    "StoreError",
    "open",
]

open = Family
