"""The command `stats`: counts of people, links, founders, families and generations, and the most prolific parents."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from famsql.core.shared import fetch, graphs, groups, results
from famsql.core.shared.groups import GroupKeywords
from famsql.genetics.generations import depth_and_complete
from famsql.graph.graph import Flags, Graph
from famsql.result import Result
from famsql.store.session import Session

GENERATION = "people in generation "
_MOST_PROLIFIC = 5


def stats(session: Session, group: GroupKeywords) -> Result:
    chosen = groups.select_group(session, group)
    graph = graphs.whole_graph(session, birth_only=False)
    members = graph.flags(fetch.array_of(session, chosen)) if chosen else np.ones(graph.size, np.bool_)
    with ThreadPoolExecutor(1) as pool:
        families, prolific = pool.submit(_count_families, graph, members), pool.submit(_most_prolific, graph, members)
        depth, complete = (column[members] for column in depth_and_complete(session, graph))
    with_parents = np.bincount(np.minimum(graph.parent_counts[members], 3), minlength=4)
    measures: list[tuple[str, float]] = [
        ("people", len(depth)),
        ("links", session.ask("genetics/count_links_of", chosen=chosen)[0][0] if chosen else session.metadata.links),
        ("founders", with_parents[0]),
        ("people with one parent", with_parents[1]),
        ("people with two parents", with_parents[2]),
    ]
    if with_parents[3]:
        measures.append(("people with more parents", with_parents[3]))
    measures += [
        ("separate families", families.result()),
        ("deepest line", depth.max(initial=0)),
        ("mean equivalent complete generations", complete.sum() / max(1, len(depth))),
    ]
    measures += [(f"{GENERATION}{number}", people) for number, people in enumerate(np.bincount(depth, minlength=1))]
    candidates = session.engine.insert("number INTEGER, children BIGINT", prolific.result())
    for person, name, children in session.ask("genetics/most_prolific", prolific=candidates, most=_MOST_PROLIFIC):
        measures.append((f"children of {person}" + (f" ({name})" if name else ""), children))
    rows = ((measure, float(value)) for measure, value in measures)
    table = results.insert_in_order(session, "measure TEXT, value DOUBLE", rows)
    shown = table.select("measure, value")
    return Result(session, results.measures(session, shown, "position"))


def _count_families(graph: Graph, members: Flags) -> int:
    return int(np.count_nonzero(np.bincount(graph.families()[members])))


def _most_prolific(graph: Graph, members: Flags) -> Iterator[tuple[int, int]]:
    """Return the store number and count of children of the top parents, including all who tie for the last place."""
    is_repeated_link = (np.diff(graph.child, prepend=-1) == 0) & (np.diff(graph.parent, prepend=-1) == 0)
    children = np.bincount(graph.parent[~is_repeated_link], minlength=max(graph.size, _MOST_PROLIFIC))
    children[: graph.size] *= members
    most = np.flatnonzero(children >= max(1, np.partition(children, -_MOST_PROLIFIC)[-_MOST_PROLIFIC]))
    return zip(graph.numbers[most].tolist(), children[most].tolist(), strict=True)
