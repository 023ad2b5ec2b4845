"""Load child-parent records into a SQL database, and ask who descends from whom."""

from famsql.errors import FamsqlError, InputError, OutputError, PersonError, QueryError, StoreError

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

# The rest is imported on first use, so that the command line can listen for Ctrl-C before anything slow.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from famsql.family import Family
    from famsql.result import Result

    open = Family
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'famsql' has no attribute {name!r}")
        from famsql import family

        return getattr(family, "Family" if name == "open" else name)

    def __dir__():
        return [*__all__, "__version__"]
