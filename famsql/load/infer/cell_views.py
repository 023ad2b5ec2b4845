"""Views that give the stored tables of text cells the same columns whatever their headers, so rules can be fixed SQL.

The SQL built here holds column positions only, never a user's text.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load.sources.staging import Remark
from famsql.model import FACTS
from famsql.readers import markers
from famsql.readers.options import Options
from famsql.readers.table import SPARE, Layout
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.cells import NULL


class SourceInfo(NamedTuple):
    """What the rules need to know of a source. `is_new` means that this load reads it."""

    title: str
    layout: Layout
    options: Options
    prefix: str
    is_new: bool

    def refusal(self, problem: str) -> InputError:
        return InputError(f"{self.title} {problem}")

    def left_unknown(self, source: int, why: str) -> Remark:
        return Remark(source, None, "warning", "unreadable_value", None, f"{self.title}: left unknown, because {why}")


SourceInfos = Mapping[int, SourceInfo]


class Group(NamedTuple):
    """The rows of all sources that have one layout (meaning of each column). The rules judge them together."""

    layout: Layout
    cells: Relation
    sources: Sequence[int]
    is_proven: bool = False  # --columns or the rows' own parents show which column is the id

    def select(self, columns: Iterable[str]) -> Query:
        """Return the union of one SELECT for each list of columns, over the rows that are not empty."""
        filled = " OR ".join(f"c{n} IS NOT NULL" for n in self.layout.used if self.layout.roles[n] != SPARE) or "TRUE"
        return union_all(compose(f"SELECT {select} FROM $cells WHERE {filled}", cells=self.cells) for select in columns)

    def sample(self, engine: Engine, most: int) -> list[list[str]]:
        """Return the first rows, with every column that was not read left empty."""
        used = self.layout.used
        cells = ", ".join(f"c{number}" if number in used else NULL for number in range(self.layout.width))
        rows = engine.rows(compose(f"SELECT {cells} FROM $cells LIMIT {most}", cells=self.cells))
        return [[cell or "" for cell in row] for row in rows]


class CellViews(NamedTuple):
    people: Relation  # one row for each row of a table: source, line, id, name, sex, born, died
    parents: Relation  # one row for each parent cell; `slot` is its column's position


def create_views(engine: Engine, groups: Sequence[Group]) -> CellViews:
    """Return views of the people and the parent cells of all the groups."""

    def view(columns: Callable[[Layout], list[str]], nothing: str) -> Relation:
        parts = [
            group.select(f"{_row(group.layout)}, {select}" for select in selects)
            for group in groups
            if (selects := columns(group.layout))
        ]
        no_rows = groups[0].select([f"{_row(groups[0].layout)}, {nothing}"]).then("LIMIT 0")
        return engine.view(union_all(parts or [no_rows]))

    bare = groups[0].layout._replace(roles=())
    return CellViews(view(_people, _people(bare)[0]), view(_parents, _parent(bare, 0, NULL, NULL)))


def without_final_zero(column: str) -> str:
    return f"CASE WHEN {column} LIKE '%.0' THEN substr({column}, 1, length({column}) - 2) ELSE {column} END"


def _cell(layout: Layout, role: str) -> str:
    return next((f"c{number}" for number in layout.columns_with(role)), NULL)


def family_cell(layout: Layout) -> str:
    return _cell(layout, "family") if layout.grouping is None else f"c{layout.grouping}"


def _row(layout: Layout) -> str:
    return (
        f"source, line, {layout.is_format_1} AS is_format_1, {layout.lists_people} AS lists_people, "
        f"{family_cell(layout)} AS family, {_cell(layout, 'id')} AS id"
    )


def _name(layout: Layout) -> str:
    name, unknown = _cell(layout, "name"), ", ".join(f"'{word}'" for word in markers.NO_NAMES)
    return name if layout.has_literal_cells else f"CASE WHEN {name} NOT IN ({unknown}) THEN {name} END"


def _people(layout: Layout) -> list[str]:
    facts = ", ".join(f"{_name(layout) if role == 'name' else _cell(layout, role)} AS {role}" for role in FACTS)
    # A format 1 table of links, or any table of attributes, has no rows of people: those are in another table.
    is_of_people = layout.lists_people or not (layout.is_format_1 or layout.columns_with("value")) or not layout.roles
    return [f"{next(iter(layout.columns_with('id')), 0)} AS id_slot, {facts}"] if is_of_people else []


def _parent(layout: Layout, slot: int, parent: str, role: str) -> str:
    # Father and mother columns show selfing by their roles; other columns must be compared within the row.
    may_self = len(layout.parent_columns) > 1 and "parent" in layout.roles
    return (
        f"{slot} AS slot, {parent} AS parent, {role} AS role, {_cell(layout, 'kind')} AS kind, {may_self} AS may_self"
    )


def _parents(layout: Layout) -> list[str]:
    roles = {"father": "'father'", "mother": "'mother'", "parent": _cell(layout, "role")}
    return [_parent(layout, slot, f"c{slot}", roles[str(layout.roles[slot])]) for slot in layout.parent_columns]
