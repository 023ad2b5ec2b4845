"""The command `check`: list the errors and warnings about a pedigree. Most rules are a file in queries/checks/."""

from collections.abc import Sequence

from famsql.core.shared import results
from famsql.engines.runner import Row
from famsql.errors import QueryError
from famsql.result import Result
from famsql.sql import catalog
from famsql.sql.query import Query, Relation, compose, union_all
from famsql.store.session import Session
from famsql.text import excerpt
from famsql.threads import synchronized

# The rules that have no file in queries/checks/: the search for cycles, and problems that show only in a load.
RULES_IN_PYTHON = (
    "cycle",
    "invalid_selfings",
    "missing_record",
    "several_birth_families",
    "stale_edit",
    "lost_mark",
    "unread_folder",
    "unreadable_value",
)
_TOO_YOUNG = "parent_too_young"
_ORDER = ("severity", "rule", "person", "detail")


def rules() -> list[str]:
    return sorted([*(check.name for check in catalog.checks()), *RULES_IN_PYTHON])


class Findings(Result):
    """Rows of the view `problems`, errors first."""

    def __init__(self, session: Session, table: Relation, *, strict: bool) -> None:
        super().__init__(session, results.shaped(session, table, ["person"], _ORDER))
        self._table, self._is_strict = table, strict

    @synchronized
    def counts(self) -> list[Row]:
        """Return rows of severity, rule and number of findings."""
        totals = compose("SELECT severity, rule, count(*) FROM $found GROUP BY severity, rule", found=self._table)
        return self._session.engine.rows(totals.order_by("severity, rule"))

    @property
    def has_errors(self) -> bool:
        """Whether any finding is an error."""
        return any(severity == "error" for severity, _, _ in self.counts())

    @property
    def failed(self) -> bool:
        """Whether `famsql check` would exit with 1: for an error, or with `strict` for any finding."""
        return bool(self.counts()) if self._is_strict else self.has_errors

    def first_of_each_rule(self, most: int) -> Result:
        """Return the first few findings of every rule.

        Args:
            most: How many of each.
        """
        position = "row_number() OVER (PARTITION BY rule ORDER BY person, detail)"
        sql = f"SELECT * FROM (SELECT *, {position} AS place FROM $found) AS placed WHERE place <= $most"
        first = compose(sql, found=self._table, most=most)
        return results.result(self._session, first, ids=["person"], order=_ORDER, columns=_ORDER)


def muted_rules(ignore: Sequence[str]) -> list[str]:
    """Return the names of the rules given to --ignore, and raise for an unknown one."""
    muted = [rule.lower().replace("-", "_") for rule in ignore]
    for rule in muted:
        if rule not in rules():
            raise QueryError(f"There is no rule {excerpt(rule)} to ignore. The rules are {', '.join(rules())}.")
    return muted


def check(session: Session, muted: Sequence[str], min_parent_age: float | None, *, strict: bool) -> Findings:
    not_muted = " AND ".join(["TRUE", *(f"rule <> '{rule}'" for rule in rules() if rule in muted)])
    found = catalog.rows_of("problems") if min_parent_age is None else _with_min_parent_age(min_parent_age)
    reported = compose(f"SELECT * FROM $all AS found WHERE {not_muted}", all=found)
    return Findings(session, session.engine.materialize(reported), strict=strict)


def _with_min_parent_age(years: float) -> Query:
    """Return the view `problems`, with the rule parent_too_young run on everyone with this age limit."""
    if not 0 <= years < 10_000:
        raise QueryError("--min-parent-age takes a number of years, such as 14, or 0.15 for eight weeks.")
    everyone = compose("SELECT number AS person, $years AS youngest_parent FROM famsql_ids", years=float(years))
    too_young = catalog.with_views_replaced(catalog.query(f"checks/{_TOO_YOUNG}"), famsql_humans=everyone)
    rechecked = too_young.select(f"'warning', '{_TOO_YOUNG}', person, detail")
    return union_all([catalog.rows_of("problems").then(f"WHERE rule <> '{_TOO_YOUNG}'"), rechecked])
