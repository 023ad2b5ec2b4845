"""The kernels that follow genes. Parents come before children, and the last person stands for every unknown parent."""

from famsql.graph.kernels import Array

UNVISITED = -1.0


def kinships(
    parents: Array, variance: Array, left: Array, right: Array, result: Array, share: Array, seen: Array, stack: Array
) -> None:
    """The kinship of each pair, by the indirect method (Colleau 2002; Sargolzaei, Iwaisaki and Colleau 2005).

    Pairs with the same `left` are adjacent, and share one sweep up and one down that person's ancestors.
    `share` is UNVISITED but for the last person, before and after.
    """
    nobody = len(share) - 1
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
                share[nobody] = 0.0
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
    rule: Array,
    share: Array,
    found: Array,
    values: Array,
    count: Array,
) -> None:
    """The same method, where each person is paired with so many that it is quicker to sweep their whole family.

    A row of `sweeps` is a position on the left list, that person, where their family starts and ends, and where its
    part of the right list does. `rule` is the least kinship to keep, and 1 to keep only later positions.
    """
    nobody, kept = len(share) - 1, 0
    for sweep in range(sweeps.shape[0]):
        position, left, first, end = sweeps[sweep, 0], sweeps[sweep, 1], sweeps[sweep, 2], sweeps[sweep, 3]
        share[left] = 1.0
        for person in range(left, first - 1, -1):
            if share[person]:
                share[parents[person, 0]] += share[person] / 2
                share[parents[person, 1]] += share[person] / 2
        share[nobody] = 0.0
        for person in range(first, end):
            inherited = (share[parents[person, 0]] + share[parents[person, 1]]) / 2
            share[person] = share[person] * variance[person] + inherited
        for right in range(sweeps[sweep, 4], sweeps[sweep, 5]):
            kinship = share[right_places[right]] / 2
            if kinship >= rule[0] and (right_positions[right] > position or not rule[1]):
                found[0, kept], found[1, kept], values[kept] = position, right_positions[right], kinship
                kept += 1
        for person in range(first, end):
            share[person] = 0.0
    count[0] = kept


def pass_up(parents: Array, shares: Array) -> None:
    """Youngest first, each adds half of their share to each parent's."""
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
    """One round. `chosen` gains contributions, and `marginal` gets those that the others would have made.

    Choosing someone lowers only the contributions of their ancestors and descendants. So whoever outranks all of those
    is one whom the paper would choose later, at the same figure. Of two that tie, the older is chosen.
    """
    nobody = len(own) - 1
    passed, explained, rival = 0, 1, 2  # the rows of `scratch`: the paper's q and a, and the best of an ancestor
    for person in range(nobody + 1):
        scratch[passed, person] = own[person]
    for person in range(nobody - 1, -1, -1):
        if not chosen[person]:
            scratch[passed, parents[person, 0]] += scratch[passed, person] / 2
            scratch[passed, parents[person, 1]] += scratch[passed, person] / 2
    scratch[explained, nobody] = scratch[rival, nobody] = marginal[nobody] = 0.0
    for person in range(nobody):
        father, mother = parents[person, 0], parents[person, 1]
        if chosen[person]:
            scratch[explained, person], scratch[rival, person], marginal[person] = 1.0, 0.0, 0.0
        else:
            scratch[explained, person] = (scratch[explained, father] + scratch[explained, mother]) / 2
            scratch[rival, person] = max(
                scratch[rival, father], scratch[rival, mother], marginal[father], marginal[mother]
            )
            marginal[person] = scratch[passed, person] * (1 - scratch[explained, person]) * may_be_chosen[person]
        scratch[passed, person] = 0.0  # from here on, the best of a descendant
    for person in range(nobody - 1, -1, -1):
        if not chosen[person]:
            best = max(scratch[passed, person], marginal[person])
            for slot in range(2):
                scratch[passed, parents[person, slot]] = max(scratch[passed, parents[person, slot]], best)
            if marginal[person] == best > scratch[rival, person]:
                chosen[person], marginal[person] = best, 0.0
