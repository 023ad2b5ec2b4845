"""Lines that were selfed after their cross, and complete generations, which count those selfings."""

import numpy as np
import oracle
import pytest
from helpers import matrix_in, write
from hypothesis import given
from hypothesis import strategies as st

from famsql import InputError, OutputError

LINES = (
    "id,sire,dam,nCycles / 6,1,2,0 / 7,3,2,0 / 8,5,NA,5 / 9,6,7, / 10,4,7,NA / 11,8,NA,0 / 12,1,9,0 / 13,10,9,3.0"
    " / 14,8,13,0"
)


def test_pedigreetools_selfed_lines(family):
    ids = list(map(str, range(1, 15)))
    family.load(write(LINES), columns="ignore=nCycles")
    plain = family.kinship(among=ids, with_=ids).rows()
    family.load(write(LINES), replace=True)
    assert [dict(family.inbreeding())[id] for id in ("8", "13")] == [0.96875, 0.89453125]
    assert family.kinship("11", "14").rows() == [("11", "14", 0.24609375)]
    changed = set(family.kinship(among=ids, with_=ids)) - set(plain)
    assert {id for pair in changed for id in pair[:2]} == {"8", "11", "13", "14"}
    shares = dict(family.inbreeding("13", by_ancestor=True))
    assert shares == {"13": 0.89453125 - 0.15625, "7": 0.125, "2": 0.03125}


@given(oracle.pedigrees(most=9), st.data())
def test_a_line_selfed_n_times_equals_a_chain_of_n_selfings(duck, parents, data):
    counts, chained = {id: data.draw(st.sampled_from([0, 0, 1, 2, 3])) for id in parents}, {}
    for id, its in parents.items():
        for step in [*(f"{id}s{number}" for number in range(counts[id])), id]:
            chained[step], its = its, [step, step]
    rows = oracle.as_table(parents).split(" / ")
    duck.read(write(" / ".join(f"{row},{counts.get(row.partition(',')[0], 'Selfings')}" for row in rows)))
    kinship, ids = oracle.kinship_function(chained), sorted(parents)
    assert duck.kinship(among=ids, with_=ids).rows() == [(a, b, kinship(a, b)) for a in ids for b in ids]
    assert duck.inbreeding().rows() == [(id, 2 * kinship(id, id) - 1) for id in ids]
    assert all(value == kinship(ids[0], id) for id, _, value in duck.relatives(ids[0]))
    group = data.draw(st.lists(st.sampled_from(ids), min_size=1, max_size=3, unique=True))
    assert duck.inbreeding(among=group).rows() == [(id, 2 * kinship(id, id) - 1) for id in sorted(group)]
    assert dict(duck.diversity(among=group)) == pytest.approx(oracle.diversity(chained, group))
    complete = dict(duck.sql("SELECT person, complete_generations FROM generations"))
    assert complete == {id: oracle.generation(chained, id)[1] for id in ids}
    duck.export(output="a", format="ainverse")
    ids, inverse = matrix_in("a")
    assert inverse @ [[2 * kinship(a, b) for b in ids] for a in ids] == pytest.approx(np.eye(len(ids)), abs=1e-9)


@pytest.mark.slow
def test_doubled_haploids(family):
    family.load(write("id,parent1,parent2,selfings / A,,,DH / B,,,dh / F1,A,B,0 / L,A,B,DH"))
    assert family.inbreeding().rows() == [("A", 1), ("B", 1), ("F1", 0), ("L", 1)]
    assert family.kinship(pairs=[("A", "L"), ("F1", "L")]).rows() == [("A", "L", 0.5), ("F1", "L", 0.5)]
    with pytest.raises(OutputError, match="no inverse, because F1 come"):
        family.export(output="a", format="ainverse")
    family.export(output="a", format="ainverse", of="L", hide_living=True)
    assert np.linalg.inv(matrix_in("a")[1]) == pytest.approx(np.array([[2, 0, 1], [0, 2, 1], [1, 1, 2]]))
    assert "selfed after their cross: A, B, L" in "".join(family.export(output="p", format="pedigree", lossy=True))
    assert "Export `details`" in "".join(family.export("people", "parents", output="bi"))


@pytest.mark.slow
@pytest.mark.parametrize("rows", ["L,A,B,F5", "L,A,B,-1", "L,A,B,2.5", "L,A,B,yes", "L,A,B,2 / L,A,B,3"])
def test_a_value_that_is_no_count_is_an_error(family, rows):
    file = write(f"id,sire,dam,selfings / M,A,B,1 / {rows}")
    with pytest.raises(InputError, match=r"L has .* for selfings"):
        family.load(file)
    family.load(file, skip_errors=True)
    assert family.inbreeding(of=["L", "M"]).rows() == [("L", 0), ("M", 0.5)] and family.check().has_errors
    family.edit("set", "L", "selfings=2")
    assert family.inbreeding("L").rows() == [("L", 0.75)] and not family.check().has_errors
    with pytest.raises(InputError, match="Give another value"):
        family.edit("set", "M", "selfings=many")


@pytest.mark.slow
def test_complete_generations_have_one_meaning(family):
    family.load(write("child,parent,kind / k,f,birth / k,m,birth / k,a,adopted / a,g,birth"), follow="adopted")
    name = "mean equivalent complete generations"
    assert dict(family.stats(of="k"))[name] == dict(family.diversity(of="k"))[name] == 1
    assert family.sql("FROM generations WHERE person = 'k'").rows() == [("k", 2, 1)]


@pytest.mark.slow
def test_identical_twins_share_their_selfings(family):
    family.load(write("id,sire,dam,mztwin,selfings / a,s,d,1, / b,s,d,1,3"))
    assert family.inbreeding(of=["a", "b"]).rows() == [("a", 0.875), ("b", 0.875)]
    assert family.sql("SELECT complete_generations FROM generations WHERE person = 'a'").rows() == [(4,)]
    with pytest.raises(InputError, match="a has both 1 and 3 for selfings, with their identical twin"):
        family.edit("set", "a", "selfings=1")
