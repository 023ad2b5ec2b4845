"""Builds the statements that create famsql's views and table macros in DuckDB."""

import os
from collections.abc import Iterable, Iterator, Sequence

from famsql.sql import catalog
from famsql.sql.catalog import Definition

_LINKS = "famsql_followed"  # the view that the macros read
_OWN_LINKS_PREFIX = "famsql_links_of_store_"


def literal(value: object) -> str:
    """Quote a value as a SQL string, for the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def temporary(views: Sequence[Definition]) -> Iterator[str]:
    """Yield the statements that define the views, and the macros that read them, for this connection only."""
    yield from (f"CREATE OR REPLACE TEMP VIEW {view.name} AS {view.sql}" for view in views)
    if any(view.name == _LINKS for view in views):
        yield from (f"CREATE OR REPLACE TEMP {_macro(macro, _LINKS)}" for macro in catalog.macros())


def stored(views: Sequence[Definition], existing: Iterable[str]) -> Iterator[str]:
    """Yield the statements that save the views and macros. `existing` names the store's tables and views."""
    for view in views:
        yield from _create_with_comments(view)
    for links in (view for view in views if view.name == _LINKS):
        yield from _stored_macros(links, existing)


def _create_with_comments(view: Definition) -> Iterator[str]:
    yield f"CREATE OR REPLACE VIEW {view.name} AS {view.sql}"
    if not view.name.startswith("famsql_"):  # comments cost time, and nobody browses the private views
        yield f"COMMENT ON VIEW {view.name} IS {literal(view.comment)}"
        yield from (f"COMMENT ON COLUMN {view.name}.{name} IS {literal(text)}" for name, text in view.tags.items())


def _stored_macros(links: Definition, existing: Iterable[str]) -> Iterator[str]:
    # A macro's tables are looked up in the caller's database. A random name keeps it from finding another store's.
    own_links = links._replace(name=_OWN_LINKS_PREFIX + os.urandom(6).hex())
    yield from (f"DROP VIEW {name}" for name in existing if name.startswith(_OWN_LINKS_PREFIX) and name.isidentifier())
    yield from _create_with_comments(own_links)
    for macro in catalog.macros():
        yield f"CREATE OR REPLACE {_macro(macro, own_links.name)}"
        yield f"COMMENT ON MACRO TABLE {macro.name} IS {literal(macro.comment)}"


def _macro(macro: Definition, links: str) -> str:
    body = macro.sql.replace("$person", "person").replace(_LINKS, links)
    return f"MACRO {macro.name}(person) AS TABLE {body}"
