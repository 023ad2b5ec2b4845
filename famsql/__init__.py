"""Load child-parent records into a SQL database, and ask who descends from whom."""

from famsql.errors import FamsqlError, InputError, LockError, OutputError, PersonError, QueryError, StoreError
from famsql.version import __version__ as __version__

__all__ = [
    "Change",
    "Diversity",
    "Doubt",
    "Family",
    "FamsqlError",
    "Findings",
    "InputError",
    "LoadSummary",
    "LockError",
    "OutputError",
    "Pairings",
    "Person",
    "PersonError",
    "QueryError",
    "Relationship",
    "Relationships",
    "Result",
    "Step",
    "StoreError",
    "Tree",
    "open",
]

# The rest is imported on first use, so that the command line can listen for Ctrl-C before anything slow.
_MODULES = {
    "family": ("Family", "open"),
    "load.summary": ("Change", "LoadSummary"),
    "model": ("Person", "Relationship"),
    "core.check": ("Findings",),
    "genetics.diversity": ("Diversity",),
    "genetics.pairings": ("Pairings",),
    "relationships.relate": ("Relationships",),
    "pictures.tree": ("Tree",),
    "readers.table": ("Doubt",),
    "result": ("Result",),
    "progress": ("Step",),
}
TYPE_CHECKING = False  # type checkers treat this name as True
if TYPE_CHECKING:
    from famsql.core.check import Findings
    from famsql.family import Family
    from famsql.genetics.diversity import Diversity
    from famsql.genetics.pairings import Pairings
    from famsql.load.summary import Change, LoadSummary
    from famsql.model import Person, Relationship
    from famsql.pictures.tree import Tree
    from famsql.progress import Step
    from famsql.readers.table import Doubt
    from famsql.relationships.relate import Relationships
    from famsql.result import Result

    open = Family
else:

    def __getattr__(name):
        from importlib import import_module

        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"famsql.{module}"), "Family" if name == "open" else name)
        raise AttributeError(f"module 'famsql' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
