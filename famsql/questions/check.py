"""The findings of `check`."""

from collections.abc import Sequence

from famsql.engines.base import Row
from famsql.errors import QueryError
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.catalog import Query
from famsql.store.session import Pedigree
from famsql.text import excerpt
from famsql.turns import in_turn

# Rules that SQL cannot state: the search for cycles, and what only a reader sees.
RULES_IN_PYTHON = ("cycle", "missing_record", "several_birth_families", "unread_folder", "unreadable_value")
_ORDER = ("severity", "rule", "person", "detail")


def rules() -> list[str]:
    return sorted([*(check.name for check in catalog.checks()), *RULES_IN_PYTHON])


class Findings(Result):
    """Rows of the view `problems`, errors first."""

    def __init__(self, pedigree: Pedigree, table: str) -> None:
        super().__init__(pedigree, *pedigree.shaped(Query(f"SELECT * FROM {table}"), ["person"], _ORDER))
        self._table = table

    @in_turn
    def counts(self) -> list[Row]:
        """Severity, rule and number of findings."""
        totals = f"SELECT severity, rule, count(*) FROM {self._table} GROUP BY severity, rule ORDER BY severity, rule"
        return self._pedigree.engine.rows(Query(totals))

    @property
    def has_errors(self) -> bool:
        return any(severity == "error" for severity, _, _ in self.counts())

    def first_of_each_rule(self, most: int) -> Result:
        place = "row_number() OVER (PARTITION BY rule ORDER BY person, detail)"
        first = Query(f"SELECT * FROM (SELECT *, {place} AS place FROM {self._table}) AS placed WHERE place <= {most}")
        return self._pedigree.result(first, ids=["person"], order=_ORDER, columns=_ORDER)


def muted_rules(ignore: Sequence[str]) -> list[str]:
    muted = [rule.lower().replace("-", "_") for rule in ignore]
    for rule in muted:
        if rule not in rules():
            raise QueryError(f"There is no rule {excerpt(rule)} to ignore. The rules are {', '.join(rules())}.")
    return muted


def check(pedigree: Pedigree, muted: Sequence[str]) -> Findings:
    table = pedigree.temporary_name()
    wanted = " AND ".join(["TRUE", *(f"rule <> '{rule}'" for rule in rules() if rule in muted)])
    pedigree.engine.keep(table, Query(f"SELECT * FROM problems WHERE {wanted}"))
    return pedigree.owned_by(Findings(pedigree, table), table)
