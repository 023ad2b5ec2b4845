"""Adapts the views in queries/ to one store: fills in the columns of `details`, and skips names that the user took."""

from famsql.engines.base import Engine
from famsql.sql import catalog
from famsql.sql.catalog import Definition
from famsql.sql.query import Query
from famsql.store import details
from famsql.store.metadata import Metadata


def for_store(known: Metadata) -> list[Definition]:
    """Return the store's views, each after those that it reads, except any whose name a user's table or view has."""
    views = dict(catalog.views())
    views["details"] = views["details"]._replace(sql=details_of(known).sql)
    return [view for name, view in views.items() if name not in known.users_own]


def details_of(known: Metadata) -> Query:
    """Return the query of the view `details`, which works even where the user has a table of that name."""
    return Query(catalog.views()["details"].sql.replace("$typed_columns", details.typed_columns(known.details)))


def date_columns(view: str, known: Metadata) -> tuple[str, ...]:
    """Return the names of the view's columns that hold dates."""
    dates = {"details": [name for name, type in known.details if type == "DATE"], "events": ["earliest", "latest"]}
    return () if view in known.users_own else tuple(dates.get(view, ()))


def store_details(engine: Engine, known: Metadata) -> None:
    """Define the view `details` again with the store's current columns, unless the user took that name."""
    if changed := [view for view in for_store(known) if view.name == "details"]:
        engine.define_views(changed, stored=engine.stores_views)
