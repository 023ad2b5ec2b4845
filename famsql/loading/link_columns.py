"""Columns that say something of links though their titles do not, and that would be lost as mere attributes."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading.staging import Group
from famsql.readers import advice, values
from famsql.readers.headers import likely_roles, titles
from famsql.readers.options import Options
from famsql.readers.table import PARENT_ROLES
from famsql.sql.catalog import Query
from famsql.text import first_few

_SAMPLE_ROWS = 5_000
_COLUMNS_TRIED = 5
_MOST_SPELLINGS = 30


def with_kinds(engine: Engine, group: Group, options: Options) -> Group:
    """Beside one column of parents, a column that holds nothing but kinds of link is their kind."""
    layout = group.layout
    if (
        len(layout.having(*PARENT_ROLES)) != 1
        or "kind" in layout.roles
        or any(r == "attribute" for r, _ in options.columns)
    ):
        return group
    for number in layout.having("attribute", "role")[:_COLUMNS_TRIED]:
        cells = group.stacked(lambda relation, _, number=number: [f"SELECT c{number} AS word FROM {relation}"])  # type: ignore[misc]
        words = engine.rows(
            Query(f"SELECT DISTINCT word FROM ({cells}) AS cells WHERE word <> '' LIMIT {_MOST_SPELLINGS}")
        )
        kinds = {values.kind(word) for (word,) in words}
        if None not in kinds and kinds & {"adopted", "foster", "step"}:
            return group._replace(layout=layout.recast(number, "kind"))
    return group


def _columns_of_parents(engine: Engine, group: Group) -> tuple[list[int], Sequence[likely_roles.Column]]:
    """The attributes whose first cells are ids of the table, as parents' would be."""
    layout = group.layout
    columns = likely_roles.columns_of(group.sample(engine, _SAMPLE_ROWS), layout.width)
    (person,) = layout.having("id")
    taken = [number for number, role in enumerate(layout.roles) if role != "attribute"]
    return likely_roles.referring_to(person, columns, taken) if person < len(columns) else [], columns


def refuse_unread_parent(engine: Engine, group: Group, options: Options) -> None:
    """Beside a sire, a column of other animals is likely the dam, whatever its title."""
    layout = group.layout
    parents = layout.having(*PARENT_ROLES)
    if options.columns or len(parents) != 1 or "parent" in layout.roles:
        return
    beside = [number for number in layout.having("attribute") if abs(number - parents[0]) == 1]
    if beside := [number for number in beside if not titles.names_a_relative(layout.title(number))]:
        referring, columns = _columns_of_parents(engine, group)
        for number in set(beside).intersection(referring):
            people, ids = set(columns[number]) - {""}, set(columns[layout.having("id")[0]])
            least = 2 if all(map(str.isdecimal, people)) else 1  # one number may match by chance
            if len(people & ids) >= max(least, len(people) / 2) and people.isdisjoint(columns[parents[0]]):
                role = "mother" if "father" in layout.roles else "father"
                raise group.first.source.refusal(advice.may_be_parent(role, number, layout.titles, options))


def no_parents(engine: Engine, group: Group, options: Options) -> InputError:
    """For a load that found no link, in a table that has other columns."""
    layout = group.layout
    person = ("id", layout.having("id")[0])
    hinted = [number for number, meaning in enumerate(titles.meanings(layout.titles)) if meaning.tentative]
    as_people = f"{advice.columns([person], layout.titles, options)} to load a bare list of people"
    if parents := _columns_of_parents(engine, group)[0] or hinted:
        as_links = advice.columns([person, *(("parent", number) for number in parents)], layout.titles, options)
        remedy = f"Add {as_links} if that is right, or {as_people}."
    else:
        remedy = f"Name it as parent=TITLE with --columns, or add {as_people}."
    return group.first.source.refusal(f"has no column for a parent among {first_few(layout.titles, 12)}. {remedy}")
