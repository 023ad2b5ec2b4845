"""The people of an export: a group, with its ancestors or descendants."""

from typing import NamedTuple

from famsql.errors import QueryError
from famsql.questions import groups, reaching
from famsql.questions.answers import at_least_one
from famsql.questions.groups import GroupKeywords
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose, stacked
from famsql.store.session import Session


class Branch(NamedTuple):
    group: GroupKeywords
    up: bool
    down: bool
    generations: int | None


def members(session: Session, branch: Branch, *, up_by_default: bool) -> Relation | None:
    """Their numbers. None is everyone."""
    last = at_least_one("--generations", branch.generations)
    up = branch.up or (branch.generations is not None and not branch.down)
    if not (group := groups.chosen(session, branch.group)):
        if up or branch.down:
            raise QueryError("--up, --down and --generations start from a group. Add --of, --among or --where.")
        return None
    parts = [group]
    if up or (up_by_default and not branch.down):
        parts.append(reaching.reached(session, group, last, down=False, exactly=True))
    if branch.down:
        below = reaching.reached(session, group, last, down=True, exactly=True)
        parts += [below, session.engine.keep(query("questions/partners_of", chosen=below))]
    everyone = stacked(compose("SELECT number FROM $part", part=part) for part in parts)
    return session.engine.keep(compose("SELECT DISTINCT number FROM $everyone AS member", everyone=everyone))
