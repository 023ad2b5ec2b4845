"""Laying the edits over the sources' rows. Edits are few, so the rows of their people alone come to Python."""

from collections import defaultdict
from collections.abc import Iterable

from famsql.engines.base import Engine
from famsql.load.edits import effects
from famsql.load.edits.active_edits import Standing
from famsql.load.edits.effects import Fields, Statement, Value
from famsql.load.infer import date_table
from famsql.load.sources.ledger import Ledger
from famsql.load.sources.load_plan import Plan
from famsql.load.sources.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, stacked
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
    """As it stands, for a store that has no edits and had none."""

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


def lay(engine: Engine, ledger: Ledger, plan: Plan) -> Overlay:
    """Once the ledger has all statements. It also numbers the people whom edits add."""
    return _Edited(engine, ledger, plan) if plan.edits or plan.earlier_edits else Overlay()


class _Edited(Overlay):
    people: Relation

    def __init__(self, engine: Engine, ledger: Ledger, plan: Plan) -> None:
        self._engine = engine
        self._rank = "outranks" if plan.has_updates else "0"  # see the standing_ queries
        self._edits = [*plan.edits, *plan.earlier_edits]
        self._named = self._ids(id for edit in self._edits for id in edit.people)
        self._standing = standing = Standing(plan.edits, ledger.mentioned_among(self._named))
        stale = [*standing.stale, *date_table.unreadable_in(plan.edits)]
        self.stale = [Remark(None, None, "warning", "stale_edit", *warning) for warning in stale]
        needed = self._ids(standing.people)
        ledger.numbers(needed)
        self.people = engine.keep(query("core/numbers_of", ids=needed))
        self._numbers = numbers = {id: number for number, id in engine.rows(compose("FROM $all", all=self.people))}
        self._hidden = engine.insert(
            {"number": "INTEGER", "id": "TEXT", "merged_into": "INTEGER"},
            ((numbers[id], id, None if kept is None else numbers[kept]) for id, kept in standing.hidden.items()),
        )

    def _ids(self, ids: Iterable[str]) -> Relation:
        return self._engine.insert({"id": "TEXT"}, zip(sorted(set(ids))))

    def _split(self, rows: Rows, columns: Iterable[str], key: str, by: str) -> tuple[Query, Query]:
        """The rows of the edits' people, with their ranks, and the rest."""
        some = f"SELECT {', '.join(columns)}{{}} FROM $rows AS said WHERE {key} {{}} (SELECT {by} FROM $people)"
        theirs = compose(some.format(f", {self._rank}", "IN"), rows=rows, people=self.people)
        rest = compose(some.format("", "NOT IN"), rows=rows, people=self.people)
        return theirs, rest

    def _with(self, rest: Query, columns: dict[str, str], edited: Iterable[Iterable[object]]) -> Query:
        return stacked([rest, compose("FROM $edited", edited=self._engine.insert(columns, map(tuple, edited)))])

    def facts(self, rows: Rows) -> Rows:
        theirs, rest = self._split(rows, FACT_COLUMNS, "id", "id")
        _, *fields = FACT_COLUMNS
        said: dict[str, Fields] = defaultdict(dict)
        for id, *cells, rank in self._engine.rows(theirs):
            for field, value in zip(fields, cells, strict=True):
                if value is not None:
                    said[id].setdefault(field, []).append(Value(value, rank))
        effects.edit_fields(said, self._standing.applied, None)
        edited = (
            (id, *(value if column == field else None for column in fields))
            for id, own in said.items()
            for field, values in own.items()
            for value, *_ in values
        )
        return self._with(rest, FACT_COLUMNS, edited)

    def attributes(self, rows: Rows) -> Rows:
        theirs, rest = self._split(rows, ATTRIBUTE_COLUMNS, "id", "id")
        said: dict[str, Fields] = defaultdict(dict)
        for id, attribute, value, is_fact, rank in self._engine.rows(theirs):
            said[id].setdefault(attribute, []).append(Value(value, rank, is_fact))
        titles = self._engine.rows(compose("SELECT DISTINCT attribute FROM $rows AS said", rows=rows))
        effects.edit_fields(said, self._standing.applied, [title for (title,) in titles])
        edited = (
            (id, attribute, one.value, one.can_contradict)
            for id, own in said.items()
            for attribute, values in own.items()
            for one in values
        )
        return self._with(rest, ATTRIBUTE_COLUMNS, edited)

    def statements(self, rows: Rows, stated_links: Relation | None) -> Rows:
        theirs, rest = self._split(rows, _STATEMENT_COLUMNS, "child", "number")
        said: dict[int, list[Statement]] = defaultdict(list)
        for child, *link in self._engine.rows(theirs):
            said[child].append(Statement(*link))
        effects.edit_links(said, self._standing.applied, self._numbers)
        edited = self._with(
            rest, _STATEMENT_COLUMNS, ((child, *one[:-1]) for child, own in said.items() for one in own)
        )
        if stated_links and any(self._standing.hidden.values()):
            selfings = query("load/edits/selfed_by_merges", links=stated_links, statements=edited, hidden=self._hidden)
            edited = stacked([edited, selfings])
        return self._engine.view(query("load/edits/without_the_hidden", statements=edited, hidden=self._hidden))

    def touched_children(self) -> list[Query]:
        """Whoever an edit names now or named before, and the children of any that it hides."""
        hiding = self._ids(id for edit in self._edits if edit.action in ("merge", "remove") for id in edit.people)
        named, hidden = (self._engine.keep(query("core/numbers_of", ids=ids)) for ids in (self._named, hiding))
        children = "SELECT child FROM $statements WHERE parent IN (SELECT number FROM $hidden)"
        return [
            compose("SELECT number AS child FROM $named", named=named),
            compose(children, statements=Tables.statements, hidden=hidden),
        ]

    def hide(self) -> None:
        if self._standing.hidden:
            Tables(self._engine).hide(self._hidden)
