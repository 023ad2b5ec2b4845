"""The command `relatives`: everyone within some steps of a person, with their closest relationship and kinship."""

from collections.abc import Collection

import numpy as np

from famsql.core.shared import fetch, graphs, id_lookup, results, traversal
from famsql.genetics import selfings, twins
from famsql.genetics.algorithms.coefficients import Coefficients
from famsql.genetics.birth_pedigree import Twins, rank
from famsql.model import parents_by_child
from famsql.relationships import common_ancestors
from famsql.relationships.ranking import Namer
from famsql.result import Result
from famsql.sql.catalog import query
from famsql.sql.query import Relation
from famsql.store.session import Session


def relatives(session: Session, person: str, max_steps: int) -> Result:
    number, person = id_lookup.identify(session, person)
    last = results.at_least_one("--max-steps", max_steps)
    near = _up_and_down(session, number, last)
    by_number = fetch.numbered_people(session, near)
    people = {relative.id: relative for relative in by_number.values()}
    links = fetch.links(session, query("core/parents_of", chosen=near))
    links += (link for link in twins.links_to_unknown_parents(session) if link.child in people)
    parents = parents_by_child(link for link in links if link.followed)
    namer = Namer(parents)
    closest = {}  # for each relative, the steps to them and the name of the relationship
    for id, routes in common_ancestors.shortest_to_each(person, parents, last):
        if id in people:
            (name, _, (down, up)), *_ = namer.closest_first(routes, people[id].sex)
            closest[id] = down.steps + up.steps, name
    measured = [other for other, relative in by_number.items() if relative.id in closest or other == number]
    kinships = {by_number[other].id: value for other, value in _kinships(session, number, measured).items()}
    ranked = sorted((steps, -kinships.get(id, -1), id, name) for id, (steps, name) in closest.items())
    columns = "relative TEXT, relationship TEXT, kinship DOUBLE"
    rows = ((id, name, kinships.get(id)) for *_, id, name in ranked)
    return results.computed(session, Result, columns, rows, ["relative"])


def _up_and_down(session: Session, person: int, steps: int) -> Relation:
    """Return a table that includes everyone within `steps` of the person: up to an ancestor, and down from there."""
    above = traversal.reachable(session, session.engine.insert("number INTEGER", [(person,)]), steps, down=False)
    return traversal.reachable(session, twins.add_twins(session, above), steps, down=True, onward=True)


def _kinships(session: Session, person: int, others: Collection[int]) -> dict[int, float]:
    """Return the person's kinship with each of the others, unless either's ancestry has over two birth parents."""
    twin_sets, everyone = Twins(session), np.array(list(others))
    graph = twin_sets.merge(graphs.ancestry(session, everyone))
    if (has_third_parent := graph.parent_counts > 2).any():
        graph = graph.among(~graph.with_descendants(has_third_parent))
    (own,), genomes = twin_sets.genomes(np.array([person])), twin_sets.genomes(everyone)
    if own not in graph.numbers:
        return {}
    measured = np.intersect1d(graph.numbers, genomes)
    graph = graph.pruned(graph.flags(measured))
    # Only descent from the person's own ancestors counts, which leaves out most of the others' ancestry.
    graph = graph.among(graph.with_descendants(graph.with_ancestors(graph.numbers == own)))
    graph = graph.pruned(graph.flags(measured))
    kin, ranked = np.intersect1d(graph.numbers, measured), rank(graph, selfings.of_everyone(session))
    pairs = (ranked.ranks[graph.places(side)] for side in (np.full(len(kin), own), kin))
    values = Coefficients(ranked, session.threads).kinships(*pairs)
    found = dict.fromkeys(measured.tolist(), 0.0) | dict(zip(kin.tolist(), values.tolist(), strict=True))
    return {other: found[genome] for other, genome in zip(others, genomes.tolist(), strict=True) if genome in found}
