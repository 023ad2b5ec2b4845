"""The definitions, written as naively as possible, and random pedigrees to try them on."""

from functools import cache
from itertools import product
from statistics import mean

from hypothesis import strategies as st


@st.composite
def pedigrees(draw, most=12):
    """Each person's parents: none, one, two, or the same one twice. Few people, so lines cross a lot."""
    ids = draw(st.permutations([f"p{n}" for n in range(draw(st.integers(3, most)))]))
    parents = {ids[0]: []}
    for place, person in enumerate(ids[1:], 1):
        count = draw(st.sampled_from([2, 2, 2, 1, 0]))
        parents[person] = [ids[draw(st.integers(max(0, place - 5), place - 1))] for _ in range(count)]
    return parents


def as_table(parents):
    return " / ".join(["id,sire,dam", *(",".join([person, *two, "0", "0"][:3]) for person, two in parents.items())])


def lines_up(parents, person):
    """Every path from a person upwards, the empty one included."""
    return [(person,)] + [(person, *line) for parent in set(parents[person]) for line in lines_up(parents, parent)]


def generation(parents, person):
    """The longest line, and the sum of one half to the power of each ancestor's distance, over all lines."""
    above = [generation(parents, parent) for parent in parents[person]]
    return max((depth + 1 for depth, _ in above), default=0), sum((1 + complete) / 2 for _, complete in above)


def lineage(parents):
    return {(line[0], line[-1], len(line) - 1) for person in parents for line in lines_up(parents, person)[1:]}


def nearest(rows):
    return {(a, b, min(n for c, d, n in rows if (c, d) == (a, b))) for a, b, _ in rows}


def siblings(parents):
    def kind(a, b):
        if sorted(parents[a]) == sorted(parents[b]) and len(parents[a]) == 2:
            return "full"
        return "half" if len(parents[a]) == len(parents[b]) == 2 else "unknown"

    return {(a, b, kind(a, b)) for a, b in product(parents, parents) if a != b and set(parents[a]) & set(parents[b])}


def kinship_function(parents):
    """The textbook recursion. People are listed after their parents."""
    age = {person: place for place, person in enumerate(parents)}

    @cache
    def kinship(a, b):
        if a == b:
            return (1 + (kinship(*parents[a]) if len(parents[a]) == 2 else 0)) / 2
        older, younger = sorted((a, b), key=age.get)
        return sum(kinship(older, parent) for parent in parents[younger]) / 2

    return kinship


def contributions(parents, a, b):
    """Wright's sum, by the ancestor at the top of each pair of lines. A selfed child has two lines to one parent."""

    def lines(person):
        return [(person,)] + [(person, *line) for parent in parents[person] for line in lines(parent)]

    kinship, sums = kinship_function(parents), {}
    for one, other in product(lines(a), lines(b)):
        if (top := one[-1]) == other[-1] and len(set(one) & set(other)) == 1:
            sums[top] = sums.get(top, 0) + 0.5 ** (len(one) + len(other) - 2) * kinship(top, top)
    return sums


def relationships(parents, a, b):
    """(steps a, steps b, ancestors) of each pair of lines that meet only at their ends. A couple counts once."""
    meetings = {}
    for one, other in product(lines_up(parents, a), lines_up(parents, b)):
        if one[-1] == other[-1] and len(set(one) & set(other)) == 1:
            meetings.setdefault((one[:-1], other[:-1]), set()).add(one[-1])
    return sorted((len(one), len(other), ", ".join(sorted(tops))) for (one, other), tops in meetings.items())


def links_on_cycles(links):
    reach = set(links)
    while longer := {(a, d) for a, b in reach for c, d in links if b == c} - reach:
        reach |= longer
    return {(child, parent) for child, parent in links if (parent, child) in reach}


def _with_unknown_parents(parents):
    """Someone with one parent gains a founder."""
    unknown = {f"unknown parent of {person}": [] for person, its in parents.items() if len(its) == 1}
    return unknown | {
        person: its + [f"unknown parent of {person}"] * (len(its) == 1) for person, its in parents.items()
    }


def _paths_of_genes(parents, group):
    """Every way that a gene of the group can have come, from a member to a founder, with its chance."""

    def paths(person):
        above = [((person, *path), chance / 2) for parent in parents[person] for path, chance in paths(parent)]
        return above or [((person,), 1 / len(group))]

    return [path for member in group for path in paths(member)]


def founders(parents, group):
    paths = _paths_of_genes(_with_unknown_parents(parents), group)
    return {top: sum(chance for path, chance in paths if path[-1] == top) for top in {path[-1] for path, _ in paths}}


def effective_ancestors(parents, group):
    """One at a time, whoever is on the most paths that pass nobody chosen. Of two that tie, the older."""
    parents = _with_unknown_parents(parents)
    paths = _paths_of_genes(parents, group)
    on_a_path = {person for path, _ in paths for person in path[1:] or path}
    candidates, squares = [person for person in parents if person in on_a_path], 0

    def explained(person):
        return round(sum(chance for path, chance in paths if person in path), 12)

    while paths:
        best = max(candidates, key=explained)
        squares += explained(best) ** 2
        paths = [(path, chance) for path, chance in paths if best not in path]
    return 1 / squares


def diversity(parents, group):
    kinship = kinship_function(parents)
    mean_kinship = mean(kinship(a, b) for a in group for b in group)
    members = [(2 * kinship(one, one) - 1, generation(parents, one)[1]) for one in group]
    increase = mean(1 - (1 - inbred) ** (1 / (complete - 1)) if complete > 1 else 0 for inbred, complete in members)
    return {
        "people": len(group),
        "mean inbreeding": mean(inbred for inbred, _ in members),
        "mean kinship": mean_kinship,
        "gene diversity": 1 - mean_kinship,
        "founder genome equivalents": 1 / (2 * mean_kinship),
        "effective founders": 1 / sum(share**2 for share in founders(parents, group).values()),
        "effective ancestors": effective_ancestors(parents, group),
        "mean equivalent complete generations": mean(complete for _, complete in members),
        "effective size": 1 / (2 * increase) if increase else None,
    }
