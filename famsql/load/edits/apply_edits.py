"""Applying the user's edits on top of the sources' rows. Only the rows of the people they name come to Python."""

from collections import defaultdict
from collections.abc import Iterable

from famsql.engines.base import Engine
from famsql.load.edits import effects
from famsql.load.edits.active_edits import ActiveEdits
from famsql.load.edits.effects import Fields, Statement, Value
from famsql.load.infer import date_table
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.numbering import Numbering
from famsql.load.sources.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.tables import Tables

FACT_COLUMNS = {"id": "TEXT", "name": "TEXT", "sex": "TEXT", "born": "INTEGER", "died": "INTEGER", "family": "TEXT"}
ATTRIBUTE_COLUMNS = {"id": "TEXT", "attribute": "TEXT", "value": "TEXT", "is_fact": "BOOLEAN"}
_STATEMENT_COLUMNS = {
    **dict.fromkeys(("child", "parent"), "INTEGER"),
    **dict.fromkeys(("is_father", "is_mother", "selfed"), "BOOLEAN"),
    "kind_code": "INTEGER",
    "is_plain": "BOOLEAN",
}
Rows = Query | Relation


class Overlay:
    """Takes the sources' rows and returns them as edited. This base class, for no edits, changes nothing."""

    stale: Iterable[Remark] = ()
    people: Relation | None = None  # the number and id of all whom the edits need

    def facts(self, rows: Rows) -> Rows:
        return rows

    def attributes(self, rows: Rows) -> Rows:
        return rows

    def statements(self, rows: Rows, stated_links: Relation | None) -> Rows:
        return rows

    def touched_children(self) -> list[Query]:
        return []

    def hide(self) -> None:
        return


def prepare(engine: Engine, numbering: Numbering, plan: Plan) -> Overlay:
    """Return the plan's overlay, and number the people whom edits add. All statements must be stored by now."""
    return _EditOverlay(engine, numbering, plan) if plan.edits or plan.earlier_edits else Overlay()


class _EditOverlay(Overlay):
    people: Relation

    def __init__(self, engine: Engine, numbering: Numbering, plan: Plan) -> None:
        self._engine = engine
        self._rank = "outranks" if plan.has_updates else "0"  # the column of the current_*.sql queries
        self._edits = [*plan.edits, *plan.earlier_edits]
        self._named = self._id_table(id for edit in self._edits for id in edit.people)
        self._active = active = ActiveEdits(plan.edits, numbering.mentioned_among(self._named))
        stale = [*active.stale, *date_table.unreadable_in(plan.edits)]
        self.stale = [Remark(None, None, "warning", "stale_edit", *warning) for warning in stale]
        self.people = numbering.assign(self._id_table(active.people))
        self._numbers = numbers = {id: number for number, id in engine.rows(compose("FROM $all", all=self.people))}
        self._hidden = engine.insert(
            {"number": "INTEGER", "id": "TEXT", "merged_into": "INTEGER"},
            ((numbers[id], id, None if kept is None else numbers[kept]) for id, kept in active.hidden.items()),
        )

    def _id_table(self, ids: Iterable[str]) -> Relation:
        return self._engine.insert({"id": "TEXT"}, zip(sorted(set(ids))))

    def _split(self, rows: Rows, columns: Iterable[str], key: str, by: str) -> tuple[Query, Query]:
        """Return the rows whose `key` is one of the edits' people, with their ranks, and all the other rows."""
        select, keys = f"SELECT {', '.join(columns)}", f"(SELECT {by} FROM $people)"
        theirs = f"{select}, {self._rank} FROM $rows AS said WHERE {key} IN {keys}"
        rest = f"{select} FROM $rows AS said WHERE {key} NOT IN {keys}"
        return compose(theirs, rows=rows, people=self.people), compose(rest, rows=rows, people=self.people)

    def _stack(self, rest: Query, columns: dict[str, str], edited: Iterable[Iterable[object]]) -> Query:
        return union_all([rest, compose("FROM $edited", edited=self._engine.insert(columns, map(tuple, edited)))])

    def facts(self, rows: Rows) -> Rows:
        theirs, rest = self._split(rows, FACT_COLUMNS, "id", "id")
        _, *fields = FACT_COLUMNS
        stated: dict[str, Fields] = defaultdict(dict)
        for id, *cells, rank in self._engine.rows(theirs):
            for field, value in zip(fields, cells, strict=True):
                if value is not None:
                    stated[id].setdefault(field, []).append(Value(value, rank))
        effects.edit_fields(stated, self._active.applied, attributes=None)
        edited = (
            (id, *(value if column == field else None for column in fields))
            for id, by_field in stated.items()
            for field, values in by_field.items()
            for value, *_ in values
        )
        return self._stack(rest, FACT_COLUMNS, edited)

    def attributes(self, rows: Rows) -> Rows:
        theirs, rest = self._split(rows, ATTRIBUTE_COLUMNS, "id", "id")
        stated: dict[str, Fields] = defaultdict(dict)
        for id, attribute, value, is_fact, rank in self._engine.rows(theirs):
            stated[id].setdefault(attribute, []).append(Value(value, rank, is_fact))
        titles = self._engine.rows(compose("SELECT DISTINCT attribute FROM $rows AS said", rows=rows))
        effects.edit_fields(stated, self._active.applied, [title for (title,) in titles])
        edited = (
            (id, attribute, entry.value, entry.can_contradict)
            for id, by_field in stated.items()
            for attribute, values in by_field.items()
            for entry in values
        )
        return self._stack(rest, ATTRIBUTE_COLUMNS, edited)

    def statements(self, rows: Rows, stated_links: Relation | None) -> Rows:
        theirs, rest = self._split(rows, _STATEMENT_COLUMNS, "child", "number")
        stated: dict[int, list[Statement]] = defaultdict(list)
        for child, *link in self._engine.rows(theirs):
            stated[child].append(Statement(*link))
        effects.edit_links(stated, self._active.applied, self._numbers)
        without_ranks = ((child, *link) for child, links in stated.items() for *link, _rank in links)
        edited = self._stack(rest, _STATEMENT_COLUMNS, without_ranks)
        if stated_links and any(self._active.hidden.values()):
            selfings = query("load/edits/selfed_by_merges", links=stated_links, statements=edited, hidden=self._hidden)
            edited = union_all([edited, selfings])
        return self._engine.view(query("load/edits/without_the_hidden", statements=edited, hidden=self._hidden))

    def touched_children(self) -> list[Query]:
        """Return queries for everyone whom a current or earlier edit names, and the children of those it hides."""
        hiding = self._id_table(id for edit in self._edits if edit.action in ("merge", "remove") for id in edit.people)
        named, hidden = (self._engine.materialize(query("core/numbers_of", ids=ids)) for ids in (self._named, hiding))
        children = "SELECT child FROM $statements WHERE parent IN (SELECT number FROM $hidden)"
        return [
            compose("SELECT number AS child FROM $named", named=named),
            compose(children, statements=Tables.statements, hidden=hidden),
        ]

    def hide(self) -> None:
        if self._active.hidden:
            Tables(self._engine).hide(self._hidden)
