"""Tells a family from another hierarchy, such as an org chart, by the titles of its sources' parent columns."""

from collections.abc import Mapping

from famsql.readers.headers import titles
from famsql.readers.table import Layout
from famsql.store.metadata import Metadata


def recorded(known: Metadata, layouts: Mapping[int, Layout]) -> Metadata:
    """Return the metadata with `hierarchies` and `is_family` worked out, given the layouts of the sources just read."""
    found = {*known.hierarchies, *(source for source, layout in layouts.items() if _is_hierarchy(layout))}
    has_sexes = any(table.layout.columns_with("father", "mother", "role") for table in known.cell_tables)
    return known._replace(hierarchies=sorted(found), is_family=has_sexes or not found)


def _is_hierarchy(layout: Layout) -> bool:
    """Whether the one parent column is a manager, an assembly or the like, or its links have quantities."""
    if not layout.has_one_parent_column:
        return False
    has_quantities = any(titles.names_a_quantity(layout.title(number)) for number in layout.columns_with("attribute"))
    return (
        has_quantities
        or titles.meanings([layout.title(layout.parent_columns[0])])[0].tentative
        or layout.guessed_parent
    )
