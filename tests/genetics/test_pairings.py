"""A sire for each female, with the least total kinship."""

from collections import Counter
from itertools import product

import numpy as np
import oracle
import pytest
from helpers import refused, run, write
from hypothesis import given
from hypothesis import strategies as st

from famsql import limits
from famsql.genetics.algorithms import assignment


def test_dorcas(family, data):
    family.load(data / "studbooks/dorcas.csv")
    for per_sire, least in ((None, 0.0610281010), (2, 0.0610281010), (5, 0.0592915724)):
        dams, sires, kinships = zip(*family.pairings(where="target = 1", per_sire=per_sire), strict=True)
        assert len(set(dams)) == len(dams) == 154 and max(Counter(sires).values()) == (per_sire or 2)
        assert np.mean(kinships) == pytest.approx(least, abs=5e-11)
    at_random = family.kinship(where="target = 1 AND sex = 'F'", with_=males_of(family)).rows()
    assert len(at_random) == 154 * 127 and round(np.mean([kinship for *_, kinship in at_random]), 4) == 0.0869


def males_of(family):
    return [id for (id,) in family.sql("SELECT id FROM details WHERE target = 1 AND sex = 'M'")]


def least_total(kinships, per_sire):
    choices = product(range(len(kinships[0])), repeat=len(kinships))
    allowed = (choice for choice in choices if max(Counter(choice).values()) <= per_sire)
    return min(sum(row[sire] for row, sire in zip(kinships, choice, strict=True)) for choice in allowed)


@given(oracle.pedigrees(most=12), st.data())
def test_pairings_match_a_search_of_all_assignments(duck, parents, data):
    members = data.draw(st.permutations(list(parents)[-8:]))
    dams, sires = sorted(members[: data.draw(st.integers(1, len(members) - 1))]), members[::-1]
    sires = [id for id in sires if id not in dams][:4]
    sexes = write(" / ".join(["id,sex", *(f"{id},F" for id in dams), *(f"{id},M" for id in sires)]), "sexes.csv")
    duck.read(write(oracle.as_table(parents)), sexes)
    least = -(-len(dams) // len(sires))
    per_sire, kinship = data.draw(st.none() | st.integers(least, 9)), oracle.kinship_function(parents)
    rows = duck.pairings(among=dams + sires, per_sire=per_sire).rows()
    assert [dam for dam, _, _ in rows] == dams and all(value == kinship(dam, sire) for dam, sire, value in rows)
    assert max(Counter(sire for _, sire, _ in rows).values()) <= (per_sire or least)
    matrix = [[kinship(dam, sire) for sire in sires] for dam in dams]
    assert sum(value for _, _, value in rows) == least_total(matrix, per_sire or least)


@pytest.mark.parametrize("seed", range(2))
def test_a_second_choice_gets_as_many_females_as_he_needs(seed):
    """Every female likes the males in the same order, so the first ones are filled up, by those who gain the most."""
    weights, costs = np.random.default_rng(seed).random(60), np.arange(1, 21)
    chosen = assignment.best_sires(np.outer(weights, costs), 17)
    assert chosen[np.argsort(-weights)].tolist() == [rank // 17 for rank in range(60)]


def test_pairings_say_what_the_group_lacks(monkeypatch):
    run("load", write("id,sire,dam,sex / k,s,d, / f,s,d,F / g,,,F / h,,,F"))
    done = run("pairings")
    assert done.stdout == "dam\tsire\tkinship\nd\ts\t0.0\nf\ts\t0.25\ng\ts\t0.0\nh\ts\t0.0\n"
    assert done.stderr == "Left out 1 member of unknown sex: k.\n"
    assert "no males, and `pairings` needs both. The sex of 1 member" in refused("pairings", "--of", "f", "--of", "k")
    assert "no females," in refused("pairings", "--of", "s")
    assert "1 male cannot serve 4 females. Give --per-sire 4 or more" in refused("pairings", "--per-sire", 3)
    assert "1 or more" in refused("pairings", "--per-sire", 0)
    monkeypatch.setattr(limits, "PAIRINGS_PEOPLE", 5)
    assert "has 6 members, and `pairings` takes 5" in refused("pairings")
