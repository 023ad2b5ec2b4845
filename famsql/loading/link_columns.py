"""Columns that say something of links though their titles do not, and that would be lost as mere attributes."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading.shapes import Group, Origin, Origins
from famsql.readers import advice, values
from famsql.readers.headers import likely_roles, titles
from famsql.readers.table import PARENT_ROLES
from famsql.sql.query import compose
from famsql.text import first_few

_SAMPLE_ROWS = 5_000
_COLUMNS_TRIED = 5
_MOST_SPELLINGS = 30


def settle(engine: Engine, group: Group, origin: Origin) -> Group:
    if group.layout.gedcom or group.layout.settled or len(group.layout.having(*PARENT_ROLES)) != 1:
        return group
    _refuse_unread_parent(engine, group, origin)
    is_told = "kind" in group.layout.roles or any(role == "attribute" for role, _ in origin.options.columns)
    return group if is_told else _with_kinds(engine, group)


def _with_kinds(engine: Engine, group: Group) -> Group:
    """Beside one column of parents, a column that holds nothing but kinds of link is their kind."""
    for number in group.layout.having("attribute", "role")[:_COLUMNS_TRIED]:
        spellings = f"SELECT DISTINCT c{number} FROM $cells WHERE c{number} <> '' LIMIT {_MOST_SPELLINGS}"
        kinds = {values.kind(word) for (word,) in engine.rows(compose(spellings, cells=group.cells))}
        if None not in kinds and kinds & {"adopted", "foster", "step"}:
            return group._replace(layout=group.layout.recast(number, "kind"))
    return group


def _columns_of_parents(engine: Engine, group: Group) -> tuple[list[int], Sequence[likely_roles.Column]]:
    """The attributes whose first cells are ids of the table, as parents' would be."""
    layout = group.layout
    columns = likely_roles.columns_of(group.sample(engine, _SAMPLE_ROWS), layout.width)
    (person,) = layout.having("id")
    taken = [number for number, role in enumerate(layout.roles) if role != "attribute"]
    return likely_roles.referring_to(person, columns, taken) if person < len(columns) else [], columns


def _refuse_unread_parent(engine: Engine, group: Group, origin: Origin) -> None:
    """Beside a sire, a column of other animals is likely the dam, whatever its title."""
    layout = group.layout
    parents = layout.having(*PARENT_ROLES)
    if origin.options.columns or "parent" in layout.roles:
        return
    beside = [number for number in layout.having("attribute") if abs(number - parents[0]) == 1]
    if beside := [number for number in beside if not titles.names_a_relative(layout.title(number))]:
        referring, columns = _columns_of_parents(engine, group)
        for number in set(beside).intersection(referring):
            people, ids = set(columns[number]) - {""}, set(columns[layout.having("id")[0]])
            least = 2 if all(map(str.isdecimal, people)) else 1  # one number may match by chance
            if len(people & ids) >= max(least, len(people) / 2) and people.isdisjoint(columns[parents[0]]):
                role = "mother" if "father" in layout.roles else "father"
                raise origin.refusal(advice.may_be_parent(role, number, layout.titles, origin.options))


def refuse_unread_links(engine: Engine, groups: Sequence[Group], origins: Origins) -> None:
    """In a load without a single link, a table with other columns is more likely misread than a list of people."""
    for group in groups:
        layout = group.layout
        if layout.guessed_id and layout.having("attribute") and not layout.having(*PARENT_ROLES):
            raise _no_parents(engine, group, origins[group.sources[-1]])


def _no_parents(engine: Engine, group: Group, origin: Origin) -> InputError:
    layout, options = group.layout, origin.options
    person = ("id", layout.having("id")[0])
    hinted = [number for number, meaning in enumerate(titles.meanings(layout.titles)) if meaning.tentative]
    as_people = f"{advice.columns([person], layout.titles, options)} to load a bare list of people"
    if parents := _columns_of_parents(engine, group)[0] or hinted:
        as_links = advice.columns([person, *(("parent", number) for number in parents)], layout.titles, options)
        remedy = f"Add {as_links} if that is right, or {as_people}."
    else:
        remedy = f"Name it as parent=TITLE with --columns, or add {as_people}."
    return origin.refusal(f"has no column for a parent among {first_few(layout.titles, 12)}. {remedy}")
