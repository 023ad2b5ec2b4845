"""Identical twins, whom an attribute marks. The view famsql_twins leaves out the sets that contradict themselves."""

from famsql.engines.base import Engine
from famsql.loading.findings import Findings
from famsql.sql.catalog import query, rows_of


def check(engine: Engine, findings: Findings) -> bool:
    """Once the links are merged. Returns whether anyone is marked."""
    if not engine.has_rows(rows_of("famsql_twin_marks")):
        return False
    findings.add_errors("contradicting_rows", query("load/8_findings/unlike_twins"))
    return True
