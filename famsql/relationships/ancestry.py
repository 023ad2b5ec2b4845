"""Fetch the links above some people: those that the store follows, and the adoptive, foster and step links as well."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from famsql.core.shared import fetch, traversal
from famsql.graph.steps import fewest_steps
from famsql.model import Link
from famsql.sql.query import Query
from famsql.store.session import Session


def followed(session: Session, ids: Collection[str]) -> list[Link]:
    return fetch.links(session, traversal.ancestry(session, fetch.table_of_ids(session, ids), birth_only=False))


def beyond_followed(
    session: Session, ids: Collection[str], known: Sequence[Link], kinds: Collection[str]
) -> list[Link]:
    """Return the further links above the people, whose `known` ancestry is given, by unfollowed links of some kinds.

    Such links may form a cycle, so any link that would close one is left out.
    """
    if not session.engine.has_rows(Query("SELECT 1 FROM famsql_links WHERE NOT followed")):
        return []
    parents: dict[str, set[str]] = defaultdict(set)
    for link in known:
        parents[link.child].add(link.parent)
    found, asked = [], set[str]()
    while unasked := set(ids).union(*parents.values()) - asked:
        asked |= unasked
        links = [link for link in fetch.links_to_parents(session, unasked) if link.kind in kinds]
        links = [link for link in links if not link.followed]
        for link in [*followed(session, {link.parent for link in links}), *links] if links else ():
            if link.parent not in parents[link.child] and link.child not in fewest_steps([link.parent], parents):
                parents[link.child].add(link.parent)
                found.append(link)
    return found
