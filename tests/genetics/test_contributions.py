"""What each common ancestor contributes to a kinship or to inbreeding."""

import oracle
import pytest
from helpers import full_sib_inbreeding, sibling_ladder, write, write_links
from hypothesis import given
from hypothesis import strategies as st

from famsql import QueryError
from famsql.genetics.algorithms import contributions

PURGER = "id,sire,dam / a,K,J / c,M,a / b,a,J / e,c,b / d,c,b / I,e,d"


def test_purgers_inbreeding_by_ancestor(family):
    family.load(write(PURGER))
    expected = [("b", 0.15625), ("c", 0.125), ("a", 0.0625), ("J", 0.03125)]
    assert family.inbreeding("I", by_ancestor=True).rows() == expected
    assert family.kinship("e", "d", by_ancestor=True).rows() == expected
    assert family.inbreeding("a", by_ancestor=True).rows() == family.inbreeding("K", by_ancestor=True).rows() == []
    assert family.kinship("I", "I", by_ancestor=True).rows() == [("I", 0.6875)]
    for ask in (lambda: family.inbreeding(by_ancestor=True), lambda: family.kinship(of=["e", "d"], by_ancestor=True)):
        with pytest.raises(QueryError, match="by_ancestor=True takes"):
            ask()


def test_dorcas(family, data):
    family.load(data / "studbooks/dorcas.csv")
    rows = family.kinship("1278", "1266", by_ancestor=True).rows()
    assert (len(rows), [id for id, _ in rows[:2]]) == (51, ["700", "23"])
    figures = [sum(share for _, share in rows), rows[0][1], rows[1][1]]
    assert figures == pytest.approx([0.0845041275, 0.0143795013, 0.0087261200], abs=5e-11)


@pytest.mark.parametrize("uncompiled_steps", [0, 10**9], ids=["compiled", "interpreted"])
@given(oracle.pedigrees(most=11), st.data())
def test_contributions_are_wrights_paths_and_add_up(duck, monkeypatch, uncompiled_steps, parents, data):
    monkeypatch.setattr(contributions, "_UNCOMPILED_STEPS", uncompiled_steps - 1)
    monkeypatch.setattr(contributions, "_STEPS_A_CALL", 20)
    duck.read(write(oracle.as_table(parents)))
    kinship, people = oracle.kinship_function(parents), st.sampled_from(list(parents)[::-1])
    a, b = data.draw(people), data.draw(people)
    found = dict(duck.kinship(a, b, by_ancestor=True))
    assert found == oracle.contributions(parents, a, b) and sum(found.values()) == kinship(a, b)
    assert sum(share for _, share in duck.inbreeding(a, by_ancestor=True)) == 2 * kinship(a, a) - 1


@pytest.mark.slow
def test_rounding_credits_nobody_behind_a_bottleneck(duck):
    """All lines to the top ladder pass through y, and those of the lower ladder have too many digits for a float."""
    lower = [(f"n{n}", f"n{n + step}") for n in range(90) for step in (1, 2)] + [("n90", "y"), ("n91", "y")]
    duck.load(write_links([*lower, ("y", "x"), *sibling_ladder(40)]))
    found = dict(duck.inbreeding("n0", by_ancestor=True))
    assert all(id == "y" or id.startswith("n") for id in found)
    assert sum(found.values()) == pytest.approx(dict(duck.inbreeding("n0"))["n0"], abs=1e-12)
    ladder = duck.inbreeding("x", by_ancestor=True).rows()
    assert sum(share for _, share in ladder) == pytest.approx(full_sib_inbreeding(39), abs=1e-12)


@pytest.mark.slow
def test_an_ancestor_who_is_a_twin_is_listed_under_their_own_id(family):
    family.load(write("id,sire,dam,mztwin / a,s,d,1 / b,s,d,1 / x,b,, / y,b,, / z,a,,"))
    assert family.kinship("x", "y", by_ancestor=True).rows() == [("b", 0.125)]
    assert family.kinship("x", "z", by_ancestor=True).rows() == [("a", 0.125)]
