"""Identical twins, whom an attribute marks. The view famsql_twins leaves out the sets that contradict themselves."""

from famsql.engines.base import Engine
from famsql.load.infer.statements import Stated
from famsql.load.problems import Problems
from famsql.sql.catalog import query, rows_of


def check(engine: Engine, stated: Stated | None, findings: Problems) -> bool:
    """Report the sets of twins that cannot be true, once the links are merged. Returns whether anyone is marked."""
    marks = rows_of("famsql_twin_marks")
    older = [group.layout for group in stated.groups if group.layout.rules_version < 1] if stated else []
    if any(title.lower().startswith("zyg") for layout in older for title in layout.titles):
        marks = marks.then("WHERE NOT is_zygosity")  # that column was a mere attribute when the table was read
    if not engine.has_rows(marks):
        return False
    findings.add_errors("contradicting_rows", query("load/problems/unlike_twins"))
    return True
