"""The errors and warnings that a change finds. Errors stop it, unless the user lets them be set aside (left out)."""

from collections.abc import Iterable
from itertools import pairwise

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.load import error_messages
from famsql.load.plan import Plan
from famsql.load.sources.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.tables import Tables
from famsql.text import printable

_SHOWN_OF_EACH_RULE = 3


class Problems:
    """Collects the problems of one change. It checks everyone who had an error again, so a fixed one disappears."""

    def __init__(self, engine: Engine, plan: Plan) -> None:
        self._engine = engine
        self._plan = plan
        self._parts = [Tables.remarks, Tables.stated_problems]
        self._disagreements: list[Query] = []
        self.cycles: dict[str, list[str]] = {}  # for each person on a cycle, the path that their error shows

    @property
    def may_set_aside(self) -> bool:
        policy = self._plan.errors
        return policy.skip or bool(policy.undone and policy.undone.settled)

    def add_remarks(self, remarks: Iterable[Remark]) -> None:
        if rows := list(remarks):
            self._parts.append(Tables(self._engine).temporary_like(Tables.remarks, rows))

    def add_contradictions(self, disagreements: Query | Relation) -> None:
        """Add an error for each row of person (a number), facts, one and other."""
        with_ids = "SELECT id, facts, one, other FROM famsql_ids AS known JOIN $it AS it ON known.number = it.person"
        if self._engine.has_rows(disagreements):
            self._disagreements.append(named := compose(with_ids, it=disagreements))
            self.add_errors("contradicting_rows", query("checks/contradicting_rows", disagreements=named))

    def add_errors(self, rule: str, found: Query) -> None:
        """Add an error of this rule for each row of person and detail."""
        nowhere = "cast(NULL AS INTEGER) AS source, cast(NULL AS BIGINT) AS line"
        rows = f"SELECT {nowhere}, 'error' AS severity, '{rule}' AS rule, person, detail FROM $found AS found"
        self._parts.append(self._engine.materialize(compose(rows, found=found)))

    def store_or_refuse(self) -> int:
        """Raise for new errors, or else store all problems and return how many errors are new."""
        engine, tables, policy = self._engine, Tables(self._engine), self._plan.errors
        found = engine.materialize(union_all(self._parts))
        accepted = Query(f"SELECT * FROM {tables.findings} WHERE {policy.accept_stored}")
        unaccepted = query("load/problems/new_errors", findings=found, accepted=accepted, by_person=policy.is_edit)
        errors = engine.materialize(unaccepted)
        new = engine.count(errors)
        if new and not policy.skip:
            self._refuse(errors)
        tables.replace(tables.findings, found.select("severity, rule, person, detail"))
        return new

    def _refuse(self, errors: Relation) -> None:
        """Raise for new errors, except those that the undone edit had fixed."""
        engine, undone = self._engine, self._plan.errors.undone
        if undone:
            settled = engine.insert("detail TEXT", zip(undone.settled))
            others = "SELECT * FROM $errors WHERE detail NOT IN (SELECT detail FROM $settled)"
            errors = engine.materialize(compose(others, errors=errors, settled=settled))
        if rules := [rule for (rule,) in engine.rows(errors.select("DISTINCT rule"))]:
            raise self._refusal(errors, sorted(rules, reverse=True))

    def _refusal(self, errors: Relation, rules: list[str]) -> InputError:
        shown, total, edit = [], 0, None
        for rule in rules:
            rows = self._engine.rows(query("load/problems/first_errors", errors=errors, rule=rule))
            shown += [printable(detail[:400]) for detail, _, _ in rows[:_SHOWN_OF_EACH_RULE]]
            _, first_person, count = rows[0]
            total += count
            edit = edit or self._edit_that_fixes(rule, first_person)
        if self._plan.errors.is_edit:
            return error_messages.refused_edit(self._plan, shown, total)
        has_rest = bool(Tables(self._engine).sources_with_people())
        return error_messages.refused_load(self._plan, shown, total, rules, edit, has_rest=has_rest)

    def _edit_that_fixes(self, rule: str, person: str) -> list[str] | None:
        if rule in ("cycle", "own_parent"):
            path = self.cycles[person] if rule == "cycle" else [person, person]
            links = self._engine.insert("child TEXT, parent TEXT", pairwise(path))
            return ["unlink", *self._engine.rows(query("load/problems/newest_link", links=links))[0]]
        if rule != "contradicting_rows" or not self._disagreements:
            return None
        disagreements = union_all(self._disagreements)
        own = compose("SELECT facts, one FROM $all AS said WHERE id = $id", all=disagreements, id=person)
        sides = self._engine.rows(own)
        return error_messages.edit_that_chooses(person, *min(sides)) if sides else None
