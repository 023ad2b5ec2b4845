"""Running the files of queries/load/."""

from famsql.engines.base import Engine
from famsql.sql.catalog import query, relation


def keep(engine: Engine, name: str, **parameters: object) -> None:
    """Run queries/load/NAME.sql into the temporary table famsql_NAME."""
    engine.keep(f"famsql_{name}", query(f"load/{name}", **parameters))


def alias(engine: Engine, name: str) -> None:
    engine.alias(f"famsql_{name}", relation(f"load/{name}").sql)
