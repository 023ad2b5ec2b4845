"""What a load finds wrong. Errors stop it, unless the user lets them be set aside."""

from collections.abc import Iterable

from famsql.engines.base import Engine
from famsql.errors import InputError
from famsql.loading.ledger import REMARK_COLUMNS
from famsql.loading.planning import Plan
from famsql.loading.staging import Remark
from famsql.sql.catalog import query
from famsql.sql.query import Query, Relation, compose, stacked
from famsql.store.tables import Tables
from famsql.text import printable

_SHOWN_OF_EACH_RULE = 3


class Findings:
    """Every change finds them all anew, so one whose cause has gone is gone too."""

    def __init__(self, engine: Engine, plan: Plan) -> None:
        self._engine = engine
        self._plan = plan
        self._parts = [Tables.remarks]

    @property
    def may_set_aside(self) -> bool:
        return self._plan.request.skip_errors or self._plan.request.unload

    def add(self, rows: Relation) -> None:
        """With the columns of a `Remark`."""
        self._parts.append(rows)

    def add_remarks(self, remarks: Iterable[Remark]) -> None:
        self.add(self._engine.insert(REMARK_COLUMNS, remarks))

    def add_errors(self, rule: str, **inputs: object) -> None:
        """Those that queries/checks/RULE.sql finds."""
        nowhere = "cast(NULL AS INTEGER) AS source, cast(NULL AS BIGINT) AS line"
        rows = f"SELECT {nowhere}, 'error' AS severity, '{rule}' AS rule, person, detail FROM $found AS found"
        self.add(self._engine.keep(compose(rows, found=query(f"checks/{rule}", **inputs))))

    def add_contradictions(self, disagreements: Query | Relation) -> None:
        self.add_errors("contradicting_rows", disagreements=compose("SELECT * FROM $it AS it", it=disagreements))

    def settle(self) -> int:
        """Refuse, or store them. Returns how many errors are new; what an earlier load set aside stays so."""
        engine, tables = self._engine, Tables(self._engine)
        found = engine.keep(stacked(compose("SELECT * FROM $part", part=part) for part in self._parts))
        accepted = Query(f"SELECT rule, detail FROM {tables.findings} WHERE {bool(self._plan.kept)}")
        errors = engine.keep(query("load/8_findings/new_errors", findings=found, accepted=accepted))
        counts: dict[str, int] = dict(engine.rows(compose("SELECT rule, count(*) FROM $all GROUP BY rule", all=errors)))
        if counts and not self.may_set_aside:
            raise self._refusal(errors, sorted(counts, reverse=True))
        tables.replace(tables.findings, compose("SELECT severity, rule, person, detail FROM $found", found=found))
        return sum(counts.values())

    def _refusal(self, errors: Relation, rules: list[str]) -> InputError:
        shown, total = [], 0
        for rule in rules:
            rows = self._engine.rows(query("load/8_findings/first_errors", errors=errors, rule=rule))
            shown += [printable(detail[:400]) for detail, _ in rows[:_SHOWN_OF_EACH_RULE]]
            total += rows[0][1]
        remedies = [f"Correct {'it' if total == 1 else 'them'}"]
        if rules == ["contradicting_rows"] and not self._plan.request.update:
            if self._plan.kept:
                remedies.append("add --update to let these rows replace what the store has")
            elif len(self._plan.arrivals) > 1:
                remedies.append("load a file that corrects the others after them, with --update")
        statements = f"SELECT source FROM {Tables.stated_people} UNION ALL SELECT source FROM {Tables.statements}"
        if self._engine.has_rows(Query(statements)):
            remedies.append("add --skip-errors to load the rest")
        remedy = ", or ".join(remedies)
        if total == 1:
            return InputError(f"{shown[0]}.\nNothing was loaded. {remedy}.")
        more = [f"... and {total - len(shown):,} more, which `famsql check` lists for the same files"]
        lines = [f"Nothing was loaded, because of {total:,} errors:", *shown, *more * (total > len(shown))]
        return InputError("\n  ".join(lines) + f"\n{remedy}.")
