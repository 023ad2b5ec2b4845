"""Contributions of ancestors, pairings, selfed lines, groups of unknown parents and the known share of genes."""

import csv
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import oracle
import pytest
from helpers import full_sib_inbreeding, matrix_in, refused, run, sibling_ladder, write, write_links
from hypothesis import given
from hypothesis import strategies as st

import famsql
from famsql import InputError, OutputError, QueryError, limits
from famsql.genetics.algorithms import assignment, contributions

slow = pytest.mark.slow
PURGER = "id,sire,dam / a,K,J / c,M,a / b,a,J / e,c,b / d,c,b / I,e,d"
LINES = (
    "id,sire,dam,nCycles / 6,1,2,0 / 7,3,2,0 / 8,5,NA,5 / 9,6,7, / 10,4,7,NA / 11,8,NA,0 / 12,1,9,0 / 13,10,9,3.0"
    " / 14,8,13,0"
)


@slow
def test_a_season_on_every_engine(any_engine):
    herd = "id,sire,dam,sex,selfings / A,WILD,WILD,M,1 / B,-1,WILD,F, / C,A,B,M, / D,A,B,F,DH / E,UNK,UNK,F,"
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write(herd))
        assert family.kinship("C", "D", by_ancestor=True).rows() == [("A", 0.1875), ("B", 0.125)]
        assert family.pairings(among=["A", "C", "B", "D"]).rows() == [("B", "A", 0), ("D", "C", 0.3125)]
        assert known_shares(family) == {"A": 1, "B": 0.5, "C": 0.75, "D": 0.75, "E": 0}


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
    for per_sire, least in ((None, 0.0610281010), (2, 0.0610281010), (5, 0.0592915724)):
        dams, sires, kinships = zip(*family.pairings(where="target = 1", per_sire=per_sire), strict=True)
        assert len(set(dams)) == len(dams) == 154 and max(Counter(sires).values()) == (per_sire or 2)
        assert np.mean(kinships) == pytest.approx(least, abs=5e-11)
    at_random = family.kinship(where="target = 1 AND sex = 'F'", with_=males_of(family)).rows()
    assert len(at_random) == 154 * 127 and round(np.mean([kinship for *_, kinship in at_random]), 4) == 0.0869


def males_of(family):
    return [id for (id,) in family.sql("SELECT id FROM details WHERE target = 1 AND sex = 'M'")]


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


@slow
def test_rounding_credits_nobody_behind_a_bottleneck(duck):
    """All lines to the top ladder pass through y, and those of the lower ladder have too many digits for a float."""
    lower = [(f"n{n}", f"n{n + step}") for n in range(90) for step in (1, 2)] + [("n90", "y"), ("n91", "y")]
    duck.load(write_links([*lower, ("y", "x"), *sibling_ladder(40)]))
    found = dict(duck.inbreeding("n0", by_ancestor=True))
    assert all(id == "y" or id.startswith("n") for id in found)
    assert sum(found.values()) == pytest.approx(dict(duck.inbreeding("n0"))["n0"], abs=1e-12)
    ladder = duck.inbreeding("x", by_ancestor=True).rows()
    assert sum(share for _, share in ladder) == pytest.approx(full_sib_inbreeding(39), abs=1e-12)


@slow
def test_an_ancestor_who_is_a_twin_is_listed_under_their_own_id(family):
    family.load(write("id,sire,dam,mztwin / a,s,d,1 / b,s,d,1 / x,b,, / y,b,, / z,a,,"))
    assert family.kinship("x", "y", by_ancestor=True).rows() == [("b", 0.125)]
    assert family.kinship("x", "z", by_ancestor=True).rows() == [("a", 0.125)]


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


@slow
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


@slow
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


@given(oracle.pedigrees(most=10), st.data())
def test_the_inverse_with_groups_is_quaass(duck, parents, data):
    words = st.sampled_from(["-1", "-2", "-10", "UPG_A", "0", "NA"])
    cells = {
        id: data.draw(st.permutations(its + [data.draw(words) for _ in range(2 - len(its))]))
        for id, its in parents.items()
    }
    duck.read(write(" / ".join(["id,sire,dam", *(",".join([id, *two]) for id, two in cells.items())])), missing="UPG_A")
    for format in ("ainverse", "blupf90", "pedigree"):
        duck.export(output=format, format=format, groups=True)
    names, matrix = matrix_in("ainverse")
    animals, groups = names[: len(parents)], names[len(parents) :]
    assert groups == [word for word in ("-1", "-2", "-10", "UPG_A") if any(word in two for two in cells.values())]

    def share(id, group):
        return sum(share(parent, group) for parent in cells[id]) / 2 if id in cells else id == group

    kinship = oracle.kinship_function(parents)
    inverse = np.linalg.inv([[2 * kinship(a, b) for b in animals] for a in animals])
    q = np.array([[share(id, group) for group in groups] for id in animals])
    assert matrix == pytest.approx(np.block([[inverse, -inverse @ q], [-q.T @ inverse, q.T @ inverse @ q]]), abs=1e-9)
    expected = [[id, *("0" if cell == "NA" else cell for cell in cells[id])] for id in animals]
    assert list(csv.reader(Path("pedigree").read_text().splitlines()))[1:] == expected
    numbered = [[["0", *names][int(n)] for n in line.split()] for line in Path("blupf90").read_text().splitlines()]
    assert numbered == expected and Path("blupf90.key").read_text() == Path("ainverse.key").read_text()


def with_groups(family, **options):
    family.export(output="ped.csv", format="pedigree", groups=True, **options)
    return Path("ped.csv").read_text().split()[1:]


@slow
def test_groups_follow_corrections(family):
    family.load(write("id,sire,dam / -5,0,0 / a,-1,-2 / b,-1,-3 / c,a,-2 / d,-5,-2 / e,c,b"))
    notes = family.export(output="ped.csv", format="pedigree", of="c")
    assert notes == ["The file leaves out these groups of unknown parents: -1, -2. Add --groups to keep them."]
    assert with_groups(family, of="e", generations=1) == ["b,-1,-3", "c,0,-2", "e,c,b"]
    family.load(write("id,sire,dam / a,-4, / b,a,", "news.csv"), update=True)
    family.edit("unlink", "d", "-5")
    assert with_groups(family, of=["b", "d"]) == ["a,-4,-2", "d,0,-2", "b,a,-3"]
    family.load(write("id,dam / a,", "more.csv"), update=True, erase=True)
    family.load(write("id,sire,dam / twice,-7,", "other.csv"), append=True)
    family.edit("merge", "d", "twice")
    assert with_groups(family, of=["a", "d"]) == ["a,-4,0", "d,-7,-2"]
    family.load(write("id,sire,dam / d,,-8", "third.csv"), append=True)
    with pytest.raises(OutputError, match="two groups for one unknown parent: d"):
        with_groups(family)
    with pytest.raises(OutputError, match="for files for BLUP"):
        family.export(output="bi", groups=True)


@slow
def test_groups_as_files_write_them(family):
    family.load(write("id,sire,dam / 1,-1.0,-2.0 / 2,1.0,-2.0"))
    assert with_groups(family) == ["1,-1,-2", "2,1,-2"]
    family.load(write("child,parent,role / k,G1,dam / j,k,dam / j,G2,sire"), missing="G1,G2")
    assert with_groups(family) == ["k,0,G1", "j,G2,k"]
    two = write("id,sire,dam / 1,-1,-2", "a.csv"), write("id,sire,dam / 1,-1,0", "b.csv")
    family.load(*two, prefix=["a", "b"], replace=True)
    assert with_groups(family) == ["a1,a-1,-2", "b1,b-1,0"]


def known_shares(family):
    return {id: known for id, *_, known in family.kinship(mean=True)}


def test_the_known_share(family):
    zoo = "id,name,sire,dam / W,Wu,WILD,WILD / U,,UNK,UNK / H,,WILD, / K,,W,U / P,,Only,H / Q,,K,MULT"
    family.load(write(zoo), write("id,sire,dam / F,0,0 / G,F,0", "farm.csv"), write("id,kg / U,9", "kg.csv"))
    assert family.kinship(mean=True).columns == ["person", "mean_kinship", "person_name", "known"]
    assert known_shares(family) == {
        "W": 1,
        "U": 0,
        "H": 0.5,
        "K": 0.5,
        "Only": 1,
        "P": 0.75,
        "Q": 0.25,
        "F": 1,
        "G": 0.5,
    }
    assert family.kinship(of=["Q", "P"], mean=True).rows() == [("P", 0.25, None, 0.75), ("Q", 0.25, None, 0.25)]


@slow
def test_the_known_share_in_parts_and_after_corrections(family):
    write("id,sire,dam / W,WILD,WILD / X,WILD,WILD", "zoo/part-0.csv")
    write("id,sire,dam / U,UNK,UNK", "zoo/part-1.csv")
    family.load("zoo")
    family.load(write("id,sire,dam / N,UNK,UNK / X,U,", "news.csv"), update=True)
    assert known_shares(family) == {"W": 1, "U": 0, "N": 0, "X": 0.5}


@slow
def test_complete_generations_have_one_meaning(family):
    family.load(write("child,parent,kind / k,f,birth / k,m,birth / k,a,adopted / a,g,birth"), follow="adopted")
    name = "mean equivalent complete generations"
    assert dict(family.stats(of="k"))[name] == dict(family.diversity(of="k"))[name] == 1
    assert family.sql("FROM generations WHERE person = 'k'").rows() == [("k", 2, 1)]
