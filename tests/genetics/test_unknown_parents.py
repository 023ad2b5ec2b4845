"""Groups of unknown parents in the files for BLUP, and the known share of genes."""

import csv
from pathlib import Path

import numpy as np
import oracle
import pytest
from helpers import matrix_in, write
from hypothesis import given
from hypothesis import strategies as st

import famsql
from famsql import OutputError


@pytest.mark.slow
def test_a_season_on_every_engine(any_engine):
    herd = "id,sire,dam,sex,selfings / A,WILD,WILD,M,1 / B,-1,WILD,F, / C,A,B,M, / D,A,B,F,DH / E,UNK,UNK,F,"
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(write(herd))
        assert family.kinship("C", "D", by_ancestor=True).rows() == [("A", 0.1875), ("B", 0.125)]
        assert family.pairings(among=["A", "C", "B", "D"]).rows() == [("B", "A", 0), ("D", "C", 0.3125)]
        assert known_shares(family) == {"A": 1, "B": 0.5, "C": 0.75, "D": 0.75, "E": 0}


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


@pytest.mark.slow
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
    with pytest.raises(OutputError, match=r"two groups for one unknown parent: d \(-2 and -8\)"):
        with_groups(family)
    with pytest.raises(OutputError, match="for files for BLUP"):
        family.export(output="bi", groups=True)


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_known_share_in_parts_and_after_corrections(family):
    write("id,sire,dam / W,WILD,WILD / X,WILD,WILD", "zoo/part-0.csv")
    write("id,sire,dam / U,UNK,UNK", "zoo/part-1.csv")
    family.load("zoo")
    family.load(write("id,sire,dam / N,UNK,UNK / X,U,", "news.csv"), update=True)
    assert known_shares(family) == {"W": 1, "U": 0, "N": 0, "X": 0.5}


@pytest.mark.slow
def test_a_row_under_another_prefix_does_not_make_a_group_a_parent(family):
    family.load(write("id,sire,dam / 1,-1,-2 / 2,1,-2"), prefix="a")
    family.load(write("id,sire,dam / -2,0,0 / k,-2,0", "other.csv"), append=True)
    assert with_groups(family, of=["a2", "k"]) == ["-2,0,0", "a1,-1,a-2", "a2,a1,a-2", "k,-2,0"]


@pytest.mark.slow
def test_an_update_of_a_group_holds_as_any_update_does(family):
    def after(rows, name="herd.csv", **options):
        family.load(write(f"id,born,sire,dam / X,1999,0,0 / {rows}", name), **options)
        return with_groups(family, of="A")

    assert after("A,2000,-1,self") == ["A,-1,-1"]
    assert after("A,2000,-5,", "news.csv", update=True) == after("A,2000,-1,-1") == ["A,-5,-1"]
    assert after("A,2000,-7,-2") == ["A,-7,-2"]
    assert after("A,2000,-6,", "news.csv", update=True) == ["A,-6,-2"]
    family.load(write("id,born,sire,dam / X,1999,0,0", "herd.csv"))
    assert after("A,2020,-7,-9") == ["A,-7,-9"]  # another animal
    assert after("A,2020,UNK,-9", "wrong.csv", update=True, erase=True) == ["A,0,-9"]
    with pytest.raises(famsql.PersonError, match="reads as a group"):
        family.edit("link", "A", "-7", role="father")
