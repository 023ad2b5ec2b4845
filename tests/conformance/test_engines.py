"""The conformance suite: SQLite and Spark give DuckDB's rows, in DuckDB's order. Then what only Spark does."""

import gzip
import io
import os
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import (
    AWKWARD_IDS,
    MACROS_ON_COLUMNS,
    TWELVE_PAIRS,
    chain,
    counts_of,
    full_sib_inbreeding,
    links_of,
    refused,
    sibling_ladder,
    write,
    write_gedcom,
    write_links,
)

import famsql
from famsql import InputError, limits
from famsql.engines import shortcuts
from famsql.engines.spark import shortcuts as spark_shortcuts
from famsql.sql import catalog


@pytest.fixture(params=["sqlite", pytest.param("spark", marks=pytest.mark.spark)])
def other(request):
    if request.param == "spark":
        request.getfixturevalue("java")
    with famsql.open(engine=request.param, threads=2, memory_limit="3GB") as family:
        yield family


@pytest.fixture
def spark(java):
    with famsql.open(engine="spark", threads=2, memory_limit="3GB") as family:
        yield family


VIEWS = sorted(set(catalog.public_views()) - {"edits"})  # tests/load/test_edits.py has that, on every engine


def messy_sources():
    write_links([(child, "José") for child in AWKWARD_IDS if child != "José"], "in/awkward.csv")
    write("\ufeffOur family\r\nparent   child\r\n\r\nMary  Jose\u0301\r\nBen\u3000Jose\u0301 \r", "in/spaced.txt")
    write("# note / Mary, Old / Ben,Old / c1,c2 / c2,c1 / self,self / x,y,z / 7,NA", "in/errors.csv")
    write(
        "id;name;sex;born;died;sire;dam;herd / Mary;Mary Ó;F;1 Jan 1900;1890;;;H1 / Ben;Ben;F;1900;;0;0; / "
        "Old;;M;1950;1800;;; / k;Kay;;1990;;Ben;Ben;H2 / j;KAY;;1990;;Ben;Ben; / two;;;;;Ben; ; / two;;;;;Old;;",
        "in/people.csv",
    )
    write("child,parent,kind / k,Mary,adopted / 007,Mary,birth / 007,Ben,birth / j,Old,step", "in/kinds.csv")
    write(gzip.compress(b"id\tparent 1\tparent 2\n20\t10.0\t10\n"), "in/floats.tsv.gz")
    write("Name,Tag,Sire,Dam,yob / Ada,T1,WILD,-2,98 / Bea,T2,T1,self,99 / Cy,T3,000,T2,01", "in/dt=1/studbook.csv")
    write_gedcom(
        "0 @G1@ INDI / 1 NAME Gil /Gray/ / 1 TITL Earl / 1 RESN privacy / 1 BIRT / 2 DATE ABT 1400 / 2 PLAC York"
        " / 0 @G2@ INDI / 1 BIRT / 2 DATE 44 B.C. / 1 DEAT / 2 DATE (young) / 0 @G3@ INDI / 1 BIRT / 2 DATE 2 FEB 2000"
        " / 0 @F1@ FAM / 1 HUSB @G1@ / 1 WIFE @G2@ / 1 CHIL @G3@ / 1 MARR / 2 DATE 1420 / 1 DIV Y",
        "in/tree.ged",
    )
    write("A 3 1 2 1 0 / B 3 1 2 1 0", "in/plink.fam")
    pq.write_table(pa.table({"id": [30], "sire": [20.0], "dam": [" e\u0301"], "sold": [True]}), "in/part.parquet")
    return "in"


def as_text(result):
    result.stream(text := io.BytesIO())
    return text.getvalue().decode()


def test_every_view_and_question_on_messy_files(other):
    questions = {
        **{view: lambda f, view=view: f.sql(f"SELECT * FROM {view}") for view in [*VIEWS, "generations"]},
        "grandparents": lambda f: f.grandparents(),
        "grandparents of": lambda f: f.grandparents("${x}"),
        "grandchildren": lambda f: f.grandchildren("mary o"),
        "ancestors of": lambda f: f.ancestors("'; DROP TABLE people; --"),
        "ancestors within": lambda f: f.ancestors(generation=3),
        "descendants": lambda f: f.descendants("Old", max_generation=2),
        "siblings of": lambda f: f.siblings("back\\slash"),
        "find": lambda f: f.find("JOSE"),
        "literals": lambda f: f.sql("SELECT id, '\\' AS slash FROM people WHERE id IN ('${x}', 'O''Neil', '贾宝玉')"),
        "macro": lambda f: f.sql("SELECT * FROM descendants_of('Ben') AS d WHERE d.generation = 1"),
        "window": lambda f: f.sql("SELECT id, rank() OVER (ORDER BY born) AS r FROM people -- order by"),
        "ties": lambda f: f.sql("SELECT id, born FROM people ORDER BY born DESC LIMIT 9"),
        "check": lambda f: f.check(ignore="no_links", min_parent_age=95),
        "first findings": lambda f: f.check().first_of_each_rule(1),
        "relate": lambda f: f.relate("😀", "k"),
        "marriage": lambda f: f.relate("earl gray", "G2"),
        "show": lambda f: f.show("G1"),
        "relatives": lambda f: f.relatives("😀", max_steps=1),
        "kinship": lambda f: f.kinship(among=["k", "j", 'say "hi"']),
        "inbreeding of": lambda f: f.inbreeding("José"),
        "stats": lambda f: f.stats(),
    }
    with famsql.open("reference.duckdb") as duck:
        summaries = [family.load(messy_sources(), skip_errors=True, follow="adopted") for family in (duck, other)]
        assert replace(summaries[0], store="") == replace(summaries[1], store="")
        for name, ask in questions.items():
            expected = as_text(ask(duck))
            assert expected.count("\n") > 1, name
            if name == "details" and other.engine == "sqlite":  # which has no booleans
                expected = expected.replace("\ttrue\t", "\t1\t")
            assert as_text(ask(other)) == expected, name
        assert str(other.tree("Ben", up=True, down=True)) == str(duck.tree("Ben", up=True, down=True))
        for family, name in ((duck, "duck"), (other, "other")):
            family.export("people", "parents", output=name, format="csv")
            family.export(output=f"{name}/branch.ged", where="title = 'Earl'", down=True, hide_living=True)
            family.export("people", output=f"{name}/people.parquet")
    for file in ("people.csv", "parents.csv", "branch.ged"):
        assert Path("other", file).read_bytes() == Path("duck", file).read_bytes()
    duck_people, other_people = (pq.read_table(f"{name}/people.parquet").sort_by("id") for name in ("duck", "other"))
    assert other_people.to_pylist() == duck_people.to_pylist()


def test_deep_and_collapsed_pedigrees(other):
    other.read(write_links(sibling_ladder(30) + chain(150)))
    assert other.ancestors("x").rows() == [("x", f"{pair}{n}", n) for n in range(1, 31) for pair in "ab"]
    assert other.ancestors("p0").rows() == [("p0", f"p{n}", n) for n in range(1, 151)]
    assert dict(other.inbreeding())["x"] == pytest.approx(full_sib_inbreeding(29), abs=1e-14)


def test_the_twelve_pairs_outlive_a_failed_load(other, sample, monkeypatch):
    monkeypatch.setattr(spark_shortcuts, "CHEAP_ROWS", 1)  # so that the ways for large pedigrees are taken
    monkeypatch.setattr(shortcuts, "MANY", 1)
    assert other.load("input", write_links(sibling_ladder(2))).people == 12 + 5
    with pytest.raises(InputError, match="Jack -> Jesse -> Tom -> Jack"):
        other.load(write("Jesse,Tom"), append=True)
    with famsql.open(f"family.{other.engine}") as reopened:
        assert reopened.grandparents().rows() == [*TWELVE_PAIRS, ("x", "a2"), ("x", "b2")]


def test_genea140(other, data):
    other.load(data / "tables/genea140.csv")
    assert counts_of(other) == (41_523, 68_248, 118_656, 2_839_366, 3_221_728)


@pytest.mark.spark
def test_macros_on_columns_on_spark(spark, sample):
    spark.read("input")
    assert {source: spark.sql(f"SELECT 1 FROM {source}").count() for source in MACROS_ON_COLUMNS} == MACROS_ON_COLUMNS


@pytest.mark.spark
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,sire,dam / 1,MF_1,MF_1 / 2,MF_1,MF_1 / 3,1,2", "missing='MF_1'"),
        ("child,parent / a,0 / b,0 / c,0 / d,a", "not_missing='0'"),
        ("FID IID PAT MAT / A 1 3 4 / B 3 0 0 / B 4 0 0 / B 5 3 4", "ids='family'"),
    ],
)
def test_spark_refuses_what_the_others_do(spark, text, said):
    with pytest.raises(InputError, match=said):
        spark.read(write(text))


@pytest.mark.spark
def test_spark_tells_strangers_apart(spark):
    write("famid,id,father,mother / A,1,0,0 / A,3,1,0 / B,1,0,0 / B,4,1,0", "in/families.csv")
    write("child,parent / 2.0,1.0", "in/one.csv")
    write("child,parent / 2.1,2.0", "in/two.csv")
    spark.read("in")
    assert links_of(spark) == [("2.0", "1.0"), ("2.1", "2.0"), ("A/3", "A/1"), ("B/4", "B/1")]


@pytest.mark.spark
def test_spark_appends_updates_and_unloads(spark):
    spark.load(write("a,b / b,c / x,y", "one.csv"), write("id,sire,kg / k,f,10", "two.csv"))
    spark.load(write("id,sire,kg / k,a,12 / c,a,", "three.csv"), update=True, skip_errors=True)
    assert (links_of(spark), spark.sql("FROM attributes").rows()) == ([("k", "a"), ("x", "y")], [("k", "kg", "12")])
    assert spark.unload("three.csv").gained == (0, 3)
    assert links_of(spark) == [("a", "b"), ("b", "c"), ("k", "f"), ("x", "y")]


@pytest.mark.spark
def test_large_files_stay_off_the_driver(spark, sample, monkeypatch):
    monkeypatch.setattr(limits, "SPARK_DRIVER_FILE_SIZE", 10)
    write("child,parent / # a note / a,b / c,d,e / f,g", "input/ragged.csv")
    pq.write_table(pa.table({"child": ["b"], "parent": ["z"]}), "input/more.parquet")
    spark.read("input", skip_errors=True)
    assert spark.grandparents().rows() == [*TWELVE_PAIRS, ("a", "z")]
    assert "ragged.csv: 3 cells where 2 belong, in 'c | d | e'" in spark.check().rows()[0][3]
    with pytest.raises(InputError, match="Spark's driver"):
        spark.read(write('{"child": "a", "parent": "b"}', "links.jsonl"))


@pytest.mark.spark
def test_spark_keeps_to_the_umask(spark):
    umask = os.umask(0o077)
    try:
        spark.load(write("a,b"))
        spark.export(output="bi")
    finally:
        os.umask(umask)
    written = list(Path().rglob("*"))
    assert len(written) > 10 and [path for path in written if path.stat().st_mode & 0o077] == []


@pytest.mark.spark
def test_a_callers_session_is_left_as_it_was(spark):
    from pyspark.sql import SparkSession

    spark.read(write("a,b"))
    theirs = SparkSession.getActiveSession()
    theirs.range(3).createOrReplaceTempView("people")
    with famsql.open("store", spark=theirs) as family:
        for text in ("a,b", "c,d", "e,f"):
            family.load(write(text))
        assert links_of(family) == [("e", "f")]
    assert theirs.table("people").count() == 3 and SparkSession.getActiveSession() is theirs
    assert theirs.conf.get("spark.sql.cteRecursionLevelLimit") == "100"
    assert [len(list(Path("store").glob(kind))) for kind in ("current-*", "*/famsql_merged_links-*")] == [2, 2]
    theirs.catalog.dropTempView("people")


def test_a_missing_java_gets_one_line(sample):
    without = {**{name: value for name, value in os.environ.items() if name != "JAVA_HOME"}, "PATH": ""}
    assert "Java 17" in refused("load", "--engine", "spark", env=without)
