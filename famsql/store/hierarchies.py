"""Tells a family from another hierarchy, such as an org chart, by the titles of its sources' parent columns."""

from collections.abc import Mapping

from famsql.readers.headers import titles
from famsql.readers.table import Layout
from famsql.store.metadata import Metadata

_QUANTITIES = {"qty", "quantity", "menge"}
_PARTS = {"component", "part", "material"}
_MEMBERS = {*_PARTS, "employee", "account", "category"}


def recorded(known: Metadata, layouts: Mapping[int, Layout]) -> Metadata:
    """Return the metadata with `hierarchies` and `is_family` worked out, given the layouts of the sources just read."""
    found = {*known.hierarchies, *(source for source, layout in layouts.items() if is_hierarchy(layout))}
    has_sexes = any(table.layout.columns_with("father", "mother", "role") for table in known.cell_tables)
    return known._replace(hierarchies=sorted(found), is_family=has_sexes or not found)


def has_quantities(layout: Layout) -> bool:
    """Whether the table has one parent column and a column such as `qty`, as a bill of materials does."""
    attributes = map(layout.title, layout.columns_with("attribute"))
    return layout.has_one_parent_column and any(_QUANTITIES.intersection(titles.words(title)) for title in attributes)


def is_of_parts(layout: Layout) -> bool:
    """Whether the table is a bill of materials, by its quantities or by the title of its id."""
    return has_quantities(layout) or not _PARTS.isdisjoint(titles.words(layout.title(layout.columns_with("id")[0])))


def is_hierarchy(layout: Layout) -> bool:
    """Whether the one parent column is a manager, an assembly or the like, or the children are parts or employees."""
    if not layout.has_one_parent_column:
        return False
    is_above = layout.guessed_parent or titles.meanings([layout.title(layout.parent_columns[0])])[0].tentative
    is_below = any(_MEMBERS.intersection(titles.words(layout.title(number))) for number in layout.columns_with("id"))
    return is_above or is_below or has_quantities(layout)
