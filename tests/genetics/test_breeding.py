"""A group's measures, against published figures and the naive definitions."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import oracle
import pytest
from helpers import chain, ids_of, in_terminal, links_of, matrix_in, refused, run, write, write_links
from hypothesis import given
from hypothesis import strategies as st

import famsql
from famsql import InputError, OutputError, QueryError, limits
from famsql.genetics.algorithms import gene_origins, pair_kinship
from famsql.graph import kernels


def table(*matings):
    """Each is `children sire dam`."""
    rows = (f"{child},{sire},{dam}" for *children, sire, dam in map(str.split, matings) for child in children)
    return write(" / ".join(["id,sire,dam", *rows]))


def printed(figure):
    return pytest.approx(float(figure), abs=0.5001 * 10 ** -len(figure.partition(".")[2]))


PUBLISHED = {
    "arrui": {
        "people": "80",
        "effective founders": "1.769424",
        "effective ancestors": "1.769424",
        "mean kinship": "0.51927962",
        "effective size": "3.838647",
    },
    "dorcas": {
        "people": "283",
        "effective ancestors": "12.990604",
        "mean inbreeding": "0.07507634",
        "mean kinship": "0.08896474",
        "effective size": "39.32125",
        "effective founders": "14.897281",
    },
}


@pytest.mark.parametrize("studbook", PUBLISHED)
def test_purgers_studbooks(family, data, studbook):
    family.load(data / f"studbooks/{studbook}.csv")
    found = dict(family.diversity(where="target = 1"))
    assert {name: found[name] for name in PUBLISHED[studbook]} == {
        n: printed(v) for n, v in PUBLISHED[studbook].items()
    }


def test_purgers_pruned_pedigrees(family, data):
    family.load(data / "studbooks/arrui.csv")
    for trait, animals in (("survival15", 373), ("prod", 134)):
        family.export(output="ped.csv", format="pedigree", where=f"{trait} IS NOT NULL", up=True)
        assert len(Path("ped.csv").read_text().splitlines()) == 1 + animals


def test_boichard_and_lacy(any_engine):
    boichard = table("5 1 2", "6 3 4", "7 8 9 10 11 12 13 14 5 6", "17 18 15 16", "19 20 17 18")
    group = [*range(7, 15), 19, 20]
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(boichard, write("id,sire,dam / C,A,B / D,A,B / F,D,E / G,D,E", "lacy.csv"))
        found = dict(family.diversity(among=group))
        assert (found["effective founders"], found["effective ancestors"]) == (printed("5.6"), printed("2.94"))
        assert family.founders(where="id IN ('C', 'D', 'F', 'G')").rows() == [("A", 0.375), ("B", 0.375), ("E", 0.25)]
        assert dict(family.diversity(among=["C", "D", "F", "G"]))["effective founders"] == printed("2.909091")
        assert family.ancestors(among=["C", "F"], generation=2).rows() == [("F", "A", 2), ("F", "B", 2)]
        family.kinship(among=["F", "G", "E"], min=0.25).write("close.parquet")
        assert family.sql("SELECT person FROM inbreeding WHERE inbreeding = 0.25").rows() == [("19",), ("20",)]


def test_mrodes_inverse(family):
    family.load(table("3 1 2", "4 1 0", "5 4 3", "6 5 2"))
    family.export(output="a", format="ainverse")
    ids, matrix = matrix_in("a")
    assert ids == list("123456")
    assert matrix.round(3)[np.tril_indices(6)].tolist() == [
        *(1.833, 0.5, 2.033, -1, -1, 2.5, -0.667, 0, 0.5, 1.833),
        *(0, 0.533, -1, -1, 2.533, 0, -1.067, 0, 0, -1.067, 2.133),
    ]


@given(oracle.pedigrees(most=14), st.data())
def test_the_inverse_times_twice_the_kinships_is_the_identity(duck, parents, data):
    group = data.draw(st.none() | st.sets(st.sampled_from(sorted(parents)), min_size=1))
    duck.read(write(oracle.as_table(parents)))
    for format in ("ainverse", "blupf90"):
        duck.export(output=format, format=format, among=group)
    ids, inverse = matrix_in("ainverse")
    kinship = oracle.kinship_function(parents)
    assert set(ids) == {line[-1] for person in group or parents for line in oracle.lines_up(parents, person)}
    assert inverse @ [[2 * kinship(a, b) for b in ids] for a in ids] == pytest.approx(np.eye(len(ids)), abs=1e-9)
    assert Path("ainverse.key").read_text() == Path("blupf90.key").read_text()


@pytest.mark.parametrize("compile_from", [0, kernels.COMPILE_FROM], ids=["compiled", "interpreted"])
@given(oracle.pedigrees(most=16), st.data())
def test_measures_equal_their_definitions(duck, monkeypatch, compile_from, parents, data):
    monkeypatch.setattr(kernels, "COMPILE_FROM", compile_from)
    monkeypatch.setattr(pair_kinship, "_UNCOMPILED_STEPS", compile_from)
    monkeypatch.setattr(pair_kinship, "PIECE_PAIRS", 7)
    monkeypatch.setattr(kernels, "PATIENCE_SECONDS", float("inf"))
    monkeypatch.setattr(pair_kinship, "_FEW", 2)
    people = st.lists(st.sampled_from(sorted(parents)), min_size=1, unique=True)
    group, others, least = data.draw(people), data.draw(people), data.draw(st.sampled_from([None, 0.01, 0.25]))
    duck.read(write(oracle.as_table(parents)))
    kinship = oracle.kinship_function(parents)
    assert dict(duck.diversity(among=group)) == pytest.approx(oracle.diversity(parents, group))
    assert dict(duck.founders(among=group)) == pytest.approx(oracle.founders(parents, group))
    means = [row[:2] for row in duck.kinship(among=group, mean=True)]
    assert dict(means) == pytest.approx({a: sum(kinship(a, b) for b in group) / len(group) for a in group})
    assert means == sorted(means, key=lambda row: row[::-1])
    for with_, wanted in ((None, combinations(group, 2)), (others, ((a, b) for a in group for b in others))):
        expected = [(a, b, kinship(a, b)) for a, b in wanted if kinship(a, b) >= (least or 0)]
        assert duck.kinship(among=group, with_=with_, min=least).rows() == expected


def test_in_a_large_pedigree_the_bounds_stop_the_search(duck, data, monkeypatch):
    monkeypatch.setattr(gene_origins, "_EXACT_UP_TO", 0)
    duck.load(data / "studbooks/dorcas.csv")
    assert dict(duck.diversity(where="target = 1"))["effective ancestors"] == 12.9906


HERD = "id,sire,dam,born,herd / s,,,,A / d,,,,A / a,s,d,2019,A / b,s,d,2019,$x$ / k,a,b,2020,$x$ / j,a,,2020,"


def test_groups_on_every_command(family):
    family.load(write(HERD))
    assert family.inbreeding(where="born = 2020").rows() == [("j", 0), ("k", 0.25)]
    assert family.inbreeding(where="inbreeding > 0 AND generation = 2").rows() == [("k", 0.25)]
    assert family.ancestors(where="id IN (SELECT person FROM generations WHERE generation = 1)").count() == 4
    assert family.kinship(of=["k", "j"]).rows() == [("k", "j", 0.1875)]
    assert family.founders(of="j").rows() == [("unknown parent of j", 0.5), ("d", 0.25), ("s", 0.25)]
    counted = dict(family.stats(where="born = 2020"))
    assert [counted[name] for name in ("people", "links", "founders", "deepest line")] == [2, 3, 0, 2]
    by_year = "SELECT born, avg(inbreeding) FROM details JOIN inbreeding ON id = person WHERE born > 0 GROUP BY born"
    assert family.sql(by_year).rows() == [(2019, 0), (2020, 0.125)]
    family.export("inbreeding", output="f.csv", of="k")
    assert Path("f.csv").read_text() == "person,inbreeding\nk,0.25\n"
    for ask in (lambda: family.inbreeding("k", of="j"), lambda: family.kinship("k", "j", mean=True)):
        with pytest.raises(QueryError):
            ask()


KEPT = "id,sire,dam,seen,kg / 3,,,2020-06-01,9 / 4,,,2021-01-04,10 / 10,3,4,2021-01-05,11.5 / 007,3,4,2021-10-01,"


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("id IN (3, 4, 7)", ["3", "4"]),
        ("10 = id OR id = '007'", ["007", "10"]),
        ("CAST(id AS DOUBLE) > 4", ["007", "10"]),
        ("seen >= '2021-1-5'", ["007", "10"]),
        ("kg BETWEEN '9.5' AND 12", ["10", "4"]),
        ("id <= 4", "id is text"),
        ("seen > 2020", "seen is a date"),
        ("seen > '5-1-21'", "seen is a date"),
        ("kg <> 'NA'", "kg is a number"),
    ],
)
def test_a_condition_means_the_same_on_every_engine(family, condition, expected):
    family.load(write(KEPT))
    if isinstance(expected, str):
        with pytest.raises(QueryError, match=expected):
            family.inbreeding(where=condition)
    else:
        assert [person for person, _ in family.inbreeding(where=condition)] == expected


def test_a_source_column_called_inbreeding_must_be_told_apart(duck):
    duck.load(write("id,sire,dam,inbreeding / a,,,0.5 / b,a,,0 / c,a,b,0"))
    with pytest.raises(QueryError, match=r"details\.inbreeding"):
        duck.inbreeding(where="inbreeding > 0.1")
    assert duck.inbreeding(where="details.inbreeding > 0.1").rows() == [("a", 0)]
    assert duck.inbreeding(where="id IN (SELECT person FROM inbreeding WHERE inbreeding > 0.1)").rows() == [("c", 0.25)]


def test_a_blup_pedigree_has_all_birth_ancestors_and_no_others(family):
    family.load(write("id,sire,dam / X,S,0 / Y,S,0 / M,0,Y / K,X,M"), follow="adopted")
    family.edit("link", "K", "Z", kind="adopted")
    family.export(output="out.csv", format="pedigree", of="X", up=True, down=True)
    assert Path("out.csv").read_text().split() == ["id,sire,dam", "S,0,0", "X,S,0", "Y,S,0", "M,0,Y", "K,X,M"]


def test_an_alias_called_inbreeding_computes_nothing(duck):
    duck.load(write("a,b / a,c / a,d"))
    assert duck.sql("SELECT 1 AS inbreeding ORDER BY inbreeding").rows() == [(1,)]


def test_diversity_by_a_column(family):
    family.load(write(HERD))
    parts = family.diversity(by="BORN")
    assert parts.columns == ["born", "measure", "value"]
    for year in (2019, 2020):
        assert [row[1:] for row in parts if row[0] == year] == family.diversity(where=f"born = {year}").rows()
    assert [(born, value) for born, measure, value in parts if measure == "people"] == [(2019, 2), (2020, 2), (None, 2)]
    assert dict(family.diversity(where="born = 2019"))["effective size"] is None
    with pytest.raises(QueryError, match="Choose from id, name, sex, born, died, herd"):
        family.diversity(by="year")


@pytest.mark.slow
def test_the_trend_is_drawn_by_a_library_that_nothing_else_imports():
    run("load", write(HERD))
    run("diversity", "--by", "herd", "-o", "trend.svg")
    assert all(f">{text}<" in Path("trend.svg").read_text() for text in ("Gene diversity", "Mean inbreeding", "$x$"))
    assert "--by born" in refused("diversity", "-o", "trend.png")
    code = "import famsql, sys; famsql.open().diversity(by='born').rows(); sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_min_passes_over_any_number_of_pairs(family, monkeypatch):
    monkeypatch.setattr(limits, "KINSHIP_PAIRS", 5)
    family.load(write(HERD))
    with pytest.raises(QueryError, match="min="):
        family.kinship(where="TRUE")
    close = family.kinship(min=0.3)
    assert close.rows() == close.polars().rows() == [("a", "k", 0.375), ("b", "k", 0.375)]


def test_the_pedigree_table(family):
    family.load(write('id,dam,sire / 007,"a,b",z / z,y, / other,y,'))
    family.export(output="ped.csv", format="pedigree", of="007")
    assert Path("ped.csv").read_text().splitlines() == ["id,sire,dam", '"a,b",0,0', "y,0,0", "z,0,y", '007,z,"a,b"']
    family.read("ped.csv")
    assert links_of(family) == [("007", "a,b"), ("007", "z"), ("z", "y")]


def test_endless_selfing_has_no_inverse(duck):
    duck.load(write(" / ".join(["id,sire,dam", *(f"{child},{parent},{parent}" for child, parent in chain(60))])))
    with pytest.raises(OutputError, match="no inverse"):
        duck.export(output="a", format="ainverse")
    assert dict(duck.diversity(of="p0"))["effective size"] == pytest.approx(0.5)


TWINS = "id,sire,dam,MZ twin / 3,1,2,0 / 4,1,2,0 / 7,3,5,NA / 8,6,4,1 / 9,6,4,1.0 / 10,8,7,"


def test_kinship2s_twins(family):
    family.load(write(TWINS))
    assert [row[2] for row in family.kinship(pairs=[(8, 9), (9, 10), (3, 4)])] == [0.5, 0.28125, 0.25]
    assert family.kinship(among=[9, 10]).rows() == [("9", "10", 0.28125)]
    assert family.relatives("9", max_steps=2).rows()[2][::2] == ("8", 0.5) and family.relate("8", "9").kinship() == 0.5
    assert family.kinship(among=[8, 9], mean=True).rows() == [("8", 0.5, 1), ("9", 0.5, 1)]
    family.load(write("id,sire,dam / 11,9,10", "more.csv"), append=True)
    assert dict(family.inbreeding())["11"] == family.inbreeding("11").rows()[0][1] == 0.28125
    with pytest.raises(OutputError, match="8, 9 are identical twins"):
        family.export(output="a", format="ainverse", hide_living=True)
    family.export(output="a", format="ainverse", of="10")


@pytest.mark.parametrize("cells", ["yes,YES,no,y,y", "b,a,,e,d", "1,1,F,2,2", "A,A,,F,F"])
def test_ways_to_mark_twins(family, cells):
    rows = zip(["a,s,m", "b,s,m", "c,s,m", "d,s,n", "e,s,n"], cells.split(","), strict=True)
    family.load(write(" / ".join(["id,sire,dam,monozygotic", *map(",".join, rows)])))
    assert [pair[:2] for pair in family.kinship(min=0.5)] == [("a", "b"), ("d", "e")]


def test_a_yes_for_more_than_two_siblings_is_refused(family):
    with pytest.raises(InputError, match="give each set a label"):
        family.load(write("id,sire,dam,mztwin / a,s,m,yes / b,s,m,yes / c,s,m,yes / d,s,m,yes"))


def test_twins_without_parents_are_siblings(family):
    family.load(write("id,sire,dam,mztwin / a,0,0,1 / b,0,0,1 / e,a,0, / f,b,0,"))
    assert family.relate("a", "b").rows() == [("sibling", "unknown parents", 1, 1)]
    family.relate("e", "f").write("how.mmd")
    assert "unknown parents" in Path("how.mmd").read_text()
    assert {id: kinship for id, _, kinship in family.relatives("e")} == {"a": 0.25, "b": 0.25, "f": 0.125}


def test_labels_of_twins_hold_within_a_family(duck):
    duck.load(write("famid,id,sire,dam,monozygotic / A,3,1,2,1 / A,4,1,2,1 / B,3,1,2,1 / B,4,1,2,no / A,1,,, / B,1,,,"))
    assert [row[2] for row in duck.kinship(pairs=[("A/3", "A/4"), ("B/3", "B/4"), ("A/3", "B/3")])] == [0.5, 0.25, 0]


@pytest.mark.parametrize(("row", "said"), [("b,f,x,M,T", "parents"), ("b,f,m,F,T", "sexes")])
def test_unlike_twins_contradict(family, row, said):
    file = write(f"id,sire,dam,sex,mztwin / a,f,m,M,T / {row}")
    with pytest.raises(InputError, match=f"a and b are marked as identical twins, but have different {said}"):
        family.load(file)
    family.load(file, skip_errors=True)
    assert family.kinship("a", "b").rows()[0][2] <= 0.25 and "b" in ids_of(family)
    family.edit("set", "b", "mztwin=")
    assert not family.check().has_errors


@pytest.mark.slow
def test_many_generations_make_a_small_chart():
    run("load", write_links(chain(300)))
    shown = in_terminal("stats").splitlines()
    assert shown[2].split() == ["people", "301"] and len(shown) < 24 and "3 to a bar" in "".join(shown)
