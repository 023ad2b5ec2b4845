"""Giving a column title one meaning in all tables of a store, so a small update is read like the table it corrects."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from famsql.load.plan import Plan
from famsql.readers.headers.titles import is_parent_title
from famsql.readers.options import Options, parse_options
from famsql.readers.table import PARENT_ROLES, Layout
from famsql.store.cells import CellTable
from famsql.text import title_key


def known(plan: Plan, stored: Sequence[CellTable]) -> dict[str, str | None]:
    """Return the titles of the person tables that stay in the store, and those that --columns names for any source.

    Each maps to the role that a new table's column of that title must take, or to None if its header and cells decide.
    """
    kept = {record.number for record in plan.kept}
    layouts = {source: table.layout for table in stored for source in table.sources if source in kept}
    roles: dict[str, set[str]] = defaultdict(set)
    for layout in layouts.values():
        for number, title in enumerate(layout.titles if layout.marks_by_number else ()):
            roles[title_key(title)].update(filter(None, [_role_to_pass_on(layout, number)]))
    for number, record in plan.sources.items():
        columns = parse_options(record.options).columns
        has_parent_columns = number in layouts and layouts[number].parent_columns
        has_parents = has_parent_columns or any(role in PARENT_ROLES for role, _ in columns)
        for role, column in columns:
            # A side table, such as a budget for each manager, may have a parent's title for its id.
            if not column.isdecimal() and role != "ignore" and (has_parents or role not in ("id", "child")):
                roles[title_key(column)].add(role)
    return {title: min(found) if len(found) == 1 else None for title, found in roles.items() if title}


def _role_to_pass_on(layout: Layout, number: int) -> str | None:
    """Return the role of a stored column, where its title alone might give another role."""
    role = layout.roles[number]
    if not layout.parent_columns:
        return None
    if role == "attribute":  # such as `manager_name` beside `manager_id`
        return role if is_parent_title(layout.titles[number]) else None
    return role if not layout.guessed_id and role in ("id", *PARENT_ROLES) else None


def parent_roles(layouts: Iterable[Layout]) -> dict[str, str]:
    """Return the role of each title that is a parent column in some table. Titles are normalized by `title_key`."""
    titled = ((layout, number) for layout in layouts for number in layout.parent_columns if layout.titles)
    roles = {title_key(layout.titles[number]): str(layout.roles[number]) for layout, number in titled}
    return {title: role for title, role in roles.items() if title}


def with_parents(layout: Layout, roles: dict[str, str], options: Options) -> Layout:
    """Return the layout. If it has no parent column, attributes whose titles are parents elsewhere become parents."""
    if layout.rules_version < 1 or layout.parent_columns:
        return layout
    given = {title_key(column) for _, column in options.columns}
    for number in layout.columns_with("attribute"):
        role = roles.get(title := title_key(layout.titles[number]))
        if role and (role == "parent" or role not in layout.roles) and given.isdisjoint([title, str(number + 1)]):
            layout = layout.with_role(number, role)
    return layout
