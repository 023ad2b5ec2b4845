"""The statements that give a DuckDB store its views and macros."""

import os
from collections.abc import Iterable, Iterator

from famsql.sql import catalog
from famsql.sql.catalog import Definition

_OWN_LINKS = "famsql_links_of_store_"


def literal(value: object) -> str:
    """For the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def temporary() -> Iterator[str]:
    yield from (f"CREATE OR REPLACE TEMP VIEW {view.name} AS {view.sql}" for view in catalog.views().values())
    yield from (f"CREATE OR REPLACE TEMP {_macro(macro, 'famsql_followed')}" for macro in catalog.macros())


def stored(existing: Iterable[str]) -> Iterator[str]:
    # A macro's tables are looked up in the caller's database. Under this name, no other store has its links.
    own_links = catalog.views()["famsql_followed"]._replace(name=_OWN_LINKS + os.urandom(6).hex())
    yield from (f"DROP VIEW {name}" for name in existing if name.startswith(_OWN_LINKS) and name.isidentifier())
    for view in (*catalog.views().values(), own_links):
        yield f"CREATE OR REPLACE VIEW {view.name} AS {view.sql}"
        yield f"COMMENT ON VIEW {view.name} IS {literal(view.comment)}"
        yield from (f"COMMENT ON COLUMN {view.name}.{name} IS {literal(text)}" for name, text in view.tags.items())
    for macro in catalog.macros():
        yield f"CREATE OR REPLACE {_macro(macro, own_links.name)}"
        yield f"COMMENT ON MACRO TABLE {macro.name} IS {literal(macro.comment)}"


def _macro(macro: Definition, links: str) -> str:
    body = macro.sql.replace("$person", "person").replace("famsql_followed", links)
    return f"MACRO {macro.name}(person) AS TABLE {body}"
