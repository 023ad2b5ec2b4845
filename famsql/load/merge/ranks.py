"""The order of the sources, which decides what an update replaces."""

from famsql.engines.base import Engine
from famsql.load.sources.load_plan import Plan
from famsql.sql.query import Relation

_COLUMNS = {"source": "INTEGER", "position": "INTEGER", "is_update": "BOOLEAN", "argument": "INTEGER"}


def source_ranks(engine: Engine, plan: Plan) -> Relation:
    """Return a row for each source. The files of one folder or glob share their `argument`."""
    arguments: dict[object, int] = {}
    rows = []
    for number, record in plan.sources.items():
        argument = arguments.setdefault((*record.arguments, record.position, record.options.get("sheet")), number)
        rows.append((number, record.position, record.is_update, argument))
    return engine.insert(_COLUMNS, rows)
