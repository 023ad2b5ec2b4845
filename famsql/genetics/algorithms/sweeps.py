"""The loops of the genetic algorithms, which Numba compiles (see graph/kernels.py).

A sweep is one pass over people, up from children to parents or back down. Parents have lower indexes than their
children, and the last index stands for every unknown parent.
"""

from famsql.graph.kernels import Array

UNVISITED = -1.0


def kinships(
    parents: Array, variance: Array, left: Array, right: Array, result: Array, share: Array, seen: Array, stack: Array
) -> None:
    """Fill `result` with each pair's kinship (Colleau's indirect method, 2002; Sargolzaei, Iwaisaki and Colleau 2005).

    Pairs with the same `left` are adjacent, and share one sweep up and one down that person's ancestors. Before and
    after the call, every entry of `share` but the last is UNVISITED.
    """
    unknown = len(share) - 1
    count = 0
    for pair in range(len(left)):
        starts_group = pair == 0 or left[pair] != left[pair - 1]
        for side in range(0 if starts_group else 1, 2):
            # Depth first, so that `seen` lists parents before their children.
            stack[0] = right[pair] if side else left[pair]
            height = 1 if share[stack[0]] == UNVISITED else 0
            while height:
                person = stack[height - 1]
                father, mother = parents[person, 0], parents[person, 1]
                if share[father] == UNVISITED or share[mother] == UNVISITED:
                    stack[height] = father if share[father] == UNVISITED else mother
                    height += 1
                else:
                    share[person] = (share[father] + share[mother]) / 2
                    seen[count] = person
                    count += 1
                    height -= 1
            if side == 0:
                share[left[pair]] = 1.0
                for index in range(count - 1, -1, -1):
                    person = seen[index]
                    share[parents[person, 0]] += share[person] / 2
                    share[parents[person, 1]] += share[person] / 2
                share[unknown] = 0.0
                for index in range(count):
                    person = seen[index]
                    inherited = (share[parents[person, 0]] + share[parents[person, 1]]) / 2
                    share[person] = share[person] * variance[person] + inherited
        result[pair] = share[right[pair]] / 2
        if pair + 1 == len(left) or left[pair + 1] != left[pair]:
            for index in range(count):
                share[seen[index]] = UNVISITED
            count = 0


def kinship_rows(
    parents: Array,
    variance: Array,
    sweeps: Array,
    right_places: Array,
    right_positions: Array,
    keep: Array,
    share: Array,
    found: Array,
    values: Array,
    count: Array,
) -> None:
    """Compute kinships as above, but sweep whole families, which is quicker when each person is in many pairs.

    A row of `sweeps` holds a position on the left list, that person, where their family starts and ends, and where its
    part of the right list starts and ends. `keep` holds the least kinship to keep, and 1 to keep only later positions.
    """
    unknown, kept = len(share) - 1, 0
    for sweep in range(sweeps.shape[0]):
        position, left, first, end = sweeps[sweep, 0], sweeps[sweep, 1], sweeps[sweep, 2], sweeps[sweep, 3]
        share[left] = 1.0
        for person in range(left, first - 1, -1):
            if share[person]:
                share[parents[person, 0]] += share[person] / 2
                share[parents[person, 1]] += share[person] / 2
        share[unknown] = 0.0
        for person in range(first, end):
            inherited = (share[parents[person, 0]] + share[parents[person, 1]]) / 2
            share[person] = share[person] * variance[person] + inherited
        for right in range(sweeps[sweep, 4], sweeps[sweep, 5]):
            kinship = share[right_places[right]] / 2
            if kinship >= keep[0] and (right_positions[right] > position or not keep[1]):
                found[0, kept], found[1, kept], values[kept] = position, right_positions[right], kinship
                kept += 1
        for person in range(first, end):
            share[person] = 0.0
    count[0] = kept


def pass_up(parents: Array, shares: Array) -> None:
    """Add half of each person's share to each parent's, youngest first."""
    for person in range(len(shares) - 2, -1, -1):
        shares[parents[person, 0]] += shares[person] / 2
        shares[parents[person, 1]] += shares[person] / 2
    shares[len(shares) - 1] = 0.0


def pass_down(parents: Array, sums: Array) -> None:
    for person in range(len(sums) - 1):
        sums[person] += (sums[parents[person, 0]] + sums[parents[person, 1]]) / 2


def choose_ancestors(
    parents: Array, own: Array, may_be_chosen: Array, chosen: Array, marginal: Array, scratch: Array
) -> None:
    """Run one round of Boichard's method: put new ancestors' contributions in `chosen`, and the others' in `marginal`.

    Choosing someone lowers only the contributions of their ancestors and descendants. So the paper, which chooses one
    at a time, would give the same figure to whoever outranks all of those. Of two that tie, the older is chosen.
    """
    unknown = len(own) - 1
    passed, explained, rival = 0, 1, 2  # rows of `scratch`: the paper's q and a, and the best marginal of any ancestor
    for person in range(unknown + 1):
        scratch[passed, person] = own[person]
    for person in range(unknown - 1, -1, -1):
        if not chosen[person]:
            scratch[passed, parents[person, 0]] += scratch[passed, person] / 2
            scratch[passed, parents[person, 1]] += scratch[passed, person] / 2
    scratch[explained, unknown] = scratch[rival, unknown] = marginal[unknown] = 0.0
    for person in range(unknown):
        father, mother = parents[person, 0], parents[person, 1]
        if chosen[person]:
            scratch[explained, person], scratch[rival, person], marginal[person] = 1.0, 0.0, 0.0
        else:
            scratch[explained, person] = (scratch[explained, father] + scratch[explained, mother]) / 2
            scratch[rival, person] = max(
                scratch[rival, father], scratch[rival, mother], marginal[father], marginal[mother]
            )
            marginal[person] = scratch[passed, person] * (1 - scratch[explained, person]) * may_be_chosen[person]
        scratch[passed, person] = 0.0  # from here on, this row holds the best marginal of any descendant
    for person in range(unknown - 1, -1, -1):
        if not chosen[person]:
            best = max(scratch[passed, person], marginal[person])
            for slot in range(2):
                scratch[passed, parents[person, slot]] = max(scratch[passed, parents[person, slot]], best)
            if marginal[person] == best > scratch[rival, person]:
                chosen[person], marginal[person] = best, 0.0


def subtract_overlapping_paths(parents: Array, ancestors: Array, coalescence: Array, share: Array) -> None:
    """For each of the `ancestors`, youngest first, take the paths that meet in them out of their own ancestors' sums.

    `coalescence` starts as the chance that a gene of each of two people comes through the person. It ends as the chance
    that the two genes first meet there. Before and after the call, `share` is all zeros.
    """
    for index in range(len(ancestors)):
        meeting = ancestors[index]
        met = coalescence[meeting]
        if not met:
            continue
        share[parents[meeting, 0]] += 0.5
        share[parents[meeting, 1]] += 0.5
        for person in range(meeting - 1, -1, -1):
            if share[person]:
                coalescence[person] -= met * share[person] ** 2
                share[parents[person, 0]] += share[person] / 2
                share[parents[person, 1]] += share[person] / 2
                share[person] = 0.0
        share[len(share) - 1] = 0.0
