"""A title means the same in every table of a store, so a small update is read as the table that it corrects."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from famsql.loading.planning import Plan
from famsql.readers.options import Options, checked
from famsql.readers.table import PARENT_ROLES, Layout
from famsql.store.cells import CellTable
from famsql.text import bare


def known(plan: Plan, stored: Sequence[CellTable]) -> dict[str, str | None]:
    """The bare titles of the tables that stay in the store, and those that --columns names for any source.

    Each has the role that --columns gave it, or None if it gave none or several.
    """
    kept = {record.number for record in plan.kept}
    headers = {source: table.layout.titles for table in stored for source in table.sources if source in kept}
    roles: dict[str, set[str]] = defaultdict(set, {bare(title): set() for its in headers.values() for title in its})
    for number, record in plan.sources.items():
        positions = {str(position): title for position, title in enumerate(headers.get(number, ()), 1)}
        for role, column in checked(record.options).columns:
            if role != "ignore":
                roles[bare(positions.get(column, "") if column.isdecimal() else column)].add(role)
    return {title: min(its) if len(its) == 1 else None for title, its in roles.items() if title}


def parent_roles(layouts: Iterable[Layout]) -> dict[str, str]:
    """The role of each bare title that is a parent in some table."""
    titled = ((layout, number) for layout in layouts for number in layout.having(*PARENT_ROLES) if layout.titles)
    return {title: str(layout.roles[number]) for layout, number in titled if (title := bare(layout.titles[number]))}


def with_parents(layout: Layout, roles: dict[str, str], options: Options) -> Layout:
    """In a table without parents, make a parent of each attribute whose title is one elsewhere."""
    if layout.rules_version < 1 or layout.having(*PARENT_ROLES):
        return layout
    told = {bare(column) for _, column in options.columns}
    for number in layout.having("attribute"):
        role = roles.get(title := bare(layout.titles[number]))
        if role and (role == "parent" or role not in layout.roles) and told.isdisjoint([title, str(number + 1)]):
            layout = layout.recast(number, role)
    return layout
