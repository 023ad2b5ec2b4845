"""The command `inbreeding`: each person's coefficient of inbreeding. Only birth links count."""

from famsql.core.shared import groups, results
from famsql.core.shared.groups import GroupKeywords
from famsql.errors import QueryError
from famsql.genetics import computed_tables
from famsql.result import Result
from famsql.store.session import Session


def inbreeding(session: Session, person: str | None, group: GroupKeywords, *, by_ancestor: bool) -> Result:
    if by_ancestor:
        from famsql.genetics.by_ancestor import of_inbreeding

        if person is None or groups.given_options(group):
            raise QueryError("--by-ancestor takes one PERSON, and no group.")
        return of_inbreeding(session, person)
    rows = computed_tables.inbreeding(session, groups.select_group(session, groups.with_person(group, person)))
    return results.result(session, rows, ids=["person"], order=["person"])
