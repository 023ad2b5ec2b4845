"""The views that one store has."""

from famsql.engines.base import Engine
from famsql.sql import catalog
from famsql.sql.catalog import Definition
from famsql.store import details
from famsql.store.metadata import Metadata


def of(known: Metadata) -> list[Definition]:
    """Those of queries/, each after those that it reads, but none in the place of a user's own."""
    views = dict(catalog.views())
    typed = views["details"].sql.replace("$typed_columns", details.typed_columns(known.details))
    views["details"] = views["details"]._replace(sql=typed)
    return [view for name, view in views.items() if name not in known.users_own]


def store_details(engine: Engine, known: Metadata) -> None:
    if changed := [view for view in of(known) if view.name == "details"]:
        engine.define_views(changed, stored=True)
