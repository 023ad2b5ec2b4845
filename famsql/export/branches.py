"""Choose the people to export: a group, with its ancestors or descendants. A `number` is a person's integer key."""

from famsql.core.shared import groups, traversal
from famsql.core.shared.results import at_least_one
from famsql.errors import QueryError
from famsql.export.request import Branch
from famsql.sql.catalog import query
from famsql.sql.query import Relation, compose, union_all
from famsql.store.session import Session


def members(session: Session, branch: Branch, *, for_blup: bool) -> Relation | None:
    """Return the people's numbers, or None for everyone. A BLUP (breeding value) run needs all birth ancestors."""
    last = at_least_one("--generations", branch.generations)
    up = branch.up or (branch.generations is not None and not branch.down)
    if not (group := groups.select_group(session, branch.group)):
        if up or branch.down:
            raise QueryError("--up, --down and --generations start from a group. Add --of, --among or --where.")
        return None
    parts = [group]
    if branch.down:
        descendants = _within_generations(session, group, last, down=True, birth_only=for_blup)
        parts += [descendants, session.engine.materialize(query("export/partners_of", chosen=descendants))]
    if up or (for_blup and not branch.down):
        youngest = _union(session, parts) if for_blup else group
        parts.append(_within_generations(session, youngest, last, down=False, birth_only=for_blup))
    return _union(session, parts)


def _within_generations(session: Session, group: Relation, last: int, *, down: bool, birth_only: bool) -> Relation:
    """Return the group and all within `last` generations, by adoptive, foster and step links too unless `birth_only`.

    Links that queries do not follow may form a cycle, so they are taken one step at a time, outside the recursion.
    """
    engine = session.engine
    reached = traversal.reachable(session, group, last, down=down, exactly=True, birth_only=birth_only)
    while not birth_only:
        beyond = engine.materialize(query("export/beyond_unfollowed_links", reached=reached, down=down, last=last))
        if not engine.has_rows(beyond):
            break
        more = traversal.reachable(session, beyond, last, down=down, exactly=True, onward=True)
        both = union_all(part.select("number, steps") for part in (reached, more))
        nearest = "SELECT number, min(steps) AS steps FROM $both AS member GROUP BY number"
        reached = engine.materialize(compose(nearest, both=both))
    return reached


def _union(session: Session, parts: list[Relation]) -> Relation:
    everyone = union_all(part.select("number") for part in parts)
    return session.engine.materialize(everyone.select("DISTINCT number"))
