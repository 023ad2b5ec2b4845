"""Recognising columns that describe links though their titles do not say so, and that would pass for attributes."""

from collections.abc import Sequence

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.infer.cell_views import Group, SourceInfo, SourceInfos
from famsql.readers import advice, values
from famsql.readers.headers import couples, likely_roles, titles
from famsql.readers.table import PARENT_ROLES
from famsql.sql.query import compose
from famsql.text import first_few

_SAMPLE_ROWS = 5_000
_COLUMNS_TRIED = 5
_MOST_SPELLINGS = 30


def recognise(engine: Engine, group: Group, info: SourceInfo) -> Group:
    """Return the group, with any column of kinds recognised. Raise if a parent column seems to have been missed."""
    if group.layout.has_literal_cells or len(group.layout.parent_columns) != 1:
        return group
    _refuse_unread_parent(engine, group, info)
    is_given = "kind" in group.layout.roles or any(role == "attribute" for role, _ in info.options.columns)
    return group if is_given else _with_kinds(engine, group)


def _with_kinds(engine: Engine, group: Group) -> Group:
    """Return the group, with a column that holds only kinds of link (such as adopted) given the role `kind`."""
    for number in group.layout.columns_with("attribute", "role")[:_COLUMNS_TRIED]:
        spellings = f"SELECT DISTINCT c{number} FROM $cells WHERE c{number} <> '' LIMIT {_MOST_SPELLINGS}"
        kinds = {values.kind(word) for (word,) in engine.rows(compose(spellings, cells=group.cells))}
        if None not in kinds and kinds & {"adopted", "foster", "step"}:
            return group._replace(layout=group.layout.with_role(number, "kind"))
    return group


def _sample(engine: Engine, group: Group) -> list[likely_roles.Column]:
    return likely_roles.columns_of(group.sample(engine, _SAMPLE_ROWS), group.layout.width)


def _refuse_unread_parent(engine: Engine, group: Group, info: SourceInfo) -> None:
    """Raise if the column beside a lone sire or dam holds other animals, and so is likely the other parent."""
    layout = group.layout
    parents = layout.parent_columns
    if info.options.columns or "parent" in layout.roles:
        return
    beside = [number for number in layout.columns_with("attribute") if abs(number - parents[0]) == 1]
    if beside := [number for number in beside if not titles.names_a_relative(layout.title(number))]:
        columns, (person,) = _sample(engine, group), layout.columns_with("id")
        for number in (number for number in beside if max(number, person, parents[0]) < len(columns)):
            people = set(columns[number]) - {""}
            least = 2 if all(map(str.isdecimal, people)) else 1  # one number may match by chance
            is_another = len(people & set(columns[person])) >= least and people.isdisjoint(columns[parents[0]])
            if is_another and likely_roles.refers_to(columns[person], columns[number]):
                role = "mother" if "father" in layout.roles else "father"
                raise info.refusal(advice.may_be_parent(role, number, layout.titles, info.options))


def refuse_unread_links(engine: Engine, groups: Sequence[Group], infos: SourceInfos) -> None:
    """For a load without any link, raise if a new table has attributes beside any spouses: one is likely a parent."""
    for group in groups:
        layout = group.layout
        is_new = any(infos[source].is_new for source in group.sources)
        titles = map(layout.title, layout.columns_with("attribute"))
        if is_new and layout.guessed_id and not (layout.parent_columns or all(map(couples.column_for, titles))):
            raise _no_parents(engine, group, infos[group.sources[-1]])


def _no_parents(engine: Engine, group: Group, info: SourceInfo) -> InputError:
    layout, options = group.layout, info.options
    as_people = advice.columns([("id", layout.columns_with("id")[0])], layout.titles, options)
    likely = likely_roles.guess_roles(_sample(engine, group), layout.titles)
    if roles := [("parent" if role in PARENT_ROLES else role, number) for role, number in likely if role != "sex"]:
        remedy = f"Add {advice.columns(roles, layout.titles, options)} if that is right"
    else:
        remedy = "Name it as parent=TITLE with --columns"
    remedy += f", or add {as_people} to load a bare list of people."
    return info.refusal(f"has no column for a parent among {first_few(layout.titles, 12)}. {remedy}")
