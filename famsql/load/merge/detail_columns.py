"""Choosing the order and types of the columns of the view `details`, with hints from the sources' headers."""

from famsql.engines.base import Engine
from famsql.load.infer.statements import Stated
from famsql.sql.catalog import query
from famsql.store import details


def choose(engine: Engine, stated: Stated | None) -> details.Details:
    if not stated:
        return details.choose_columns(engine, {}, (), ())
    commas = []
    if semicolons := [source for source, info in stated.infos.items() if info.layout.decimal_commas]:
        sources = engine.insert({"source": "INTEGER"}, zip(semicolons))
        commas = engine.rows(query("store/with_decimal_commas", attributes=stated.attributes, sources=sources))
    layouts = [group.layout for group in stated.groups]
    columns = [(n, layout.title(n)) for layout in layouts for n in layout.columns_with("attribute")]
    places = sorted(columns, reverse=True)
    return details.choose_columns(
        engine, {title: n for n, title in places}, [title for (title,) in commas], stated.phenotypes
    )
