"""Load child-parent records into a SQL database, and ask who descends from whom."""

from famsql.errors import FamsqlError, InputError, LockError, OutputError, PersonError, QueryError, StoreError

__version__ = "0.2.0.dev0"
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
    "loading.summary": ("Change", "LoadSummary"),
    "model": ("Person", "Relationship"),
    "questions.check": ("Findings",),
    "questions.diversity": ("Diversity",),
    "questions.relate": ("Relationships",),
    "questions.tree": ("Tree",),
    "readers.table": ("Doubt",),
    "result": ("Result",),
    "steps": ("Step",),
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from famsql.family import Family
    from famsql.loading.summary import Change, LoadSummary
    from famsql.model import Person, Relationship
    from famsql.questions.check import Findings
    from famsql.questions.diversity import Diversity
    from famsql.questions.relate import Relationships
    from famsql.questions.tree import Tree
    from famsql.readers.table import Doubt
    from famsql.result import Result
    from famsql.steps import Step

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
