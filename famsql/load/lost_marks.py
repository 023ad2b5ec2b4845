"""Finding the marks of privacy that a renumbering has cut off from their people. Exports refuse while there is one."""

from collections.abc import Iterator, Sequence

from famsql.engines.base import Engine
from famsql.load.plan import Plan
from famsql.load.scope import Scope
from famsql.load.sources.staging import Remark
from famsql.model import Edit, marks_private
from famsql.sql.catalog import query


def find(engine: Engine, plan: Plan, edits: Sequence[Edit], scope: Scope) -> Iterator[Remark]:
    lost = [
        (edit.person, f"edit {edit.number}", f"`famsql edit undo {edit.number}`")
        for edit in edits
        if edit.reassigned_ids and any(marks_private(*field) for field in edit.fields.items())
    ]
    if scope.replaced:
        for id, source, attribute, value in engine.rows(query("load/updates/renumbered_values", claims=scope.replaced)):
            if marks_private(attribute, value):
                lost.append((id, plan.sources[source].name, "`famsql unload` on that update"))
    for id, correction, remedy in lost:
        problem = f"{correction} marks {id} as private, but that id may no longer mean them"
        yield Remark(None, None, "warning", "lost_mark", id, f"{problem}; mark them again, and run {remedy}")
