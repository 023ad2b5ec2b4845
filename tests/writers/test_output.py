import csv
import io
import json
import os
import shutil
import stat
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest
from ged4py import GedcomReader
from helpers import (
    AWKWARD_IDS,
    TWELVE_PAIRS,
    TWELVE_PAIRS_TSV,
    advice_in,
    chain,
    directly,
    links_of,
    missing,
    run,
    unpack_format_1,
    write,
    write_gedcom,
    write_links,
)

import famsql
from famsql import OutputError, writers

HEADER = ["child", "parent"]


def read_back(path, format):
    if format in ("csv", "tsv"):
        with open(path, newline="", encoding="utf-8") as file:
            return list(csv.reader(file, delimiter="," if format == "csv" else "\t"))
    if format == "xlsx":
        cells = list(openpyxl.load_workbook(path).active.rows)
        assert {cell.data_type for row in cells for cell in row} == {"s"}
        return [[cell.value.replace("_x001B_", "\x1b") for cell in row] for row in cells]
    text = "" if format == "parquet" else Path(path).read_text(encoding="utf-8")
    rows = {
        "parquet": lambda: pq.read_table(path).to_pylist(),
        "json": lambda: json.loads(text),
        "jsonl": lambda: list(map(json.loads, text.splitlines())),
    }[format]()
    return [list(rows[0]), *(list(row.values()) for row in rows)]


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "jsonl", "parquet", "xlsx"])
def test_every_id_is_kept_exactly_and_loads_again(family, format):
    links = sorted([child, "p"] for child in [*AWKWARD_IDS, "tab\there", "<r>x</r>", "http://a.b"])
    family.load(write_links(links))
    family.sql("SELECT child, parent FROM parents").write(f"out.{format}")
    header, *rows = read_back(f"out.{format}", format)
    assert (header, sorted(rows)) == (HEADER, links)
    family.load(f"out.{format}", replace=True)
    assert list(map(list, links_of(family))) == links


@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_a_file_and_a_stream_hold_the_same_bytes(family, format):
    family.load(write_links((child, "p") for child in AWKWARD_IDS))
    result = family.sql("SELECT child, role, '' AS blank, 1 AS \"o,ne\" FROM parents")
    result.write(f"out.{format}")
    result.stream(streamed := io.BytesIO(), format)
    assert Path(f"out.{format}").read_bytes() == streamed.getvalue()


def test_markdown_and_notebooks_show_names_as_text(duck):
    duck.load(write_links([("<b>|*x*", "a_b")]))
    result = duck.sql("SELECT child, parent FROM parents")
    result.write("out.md")
    assert Path("out.md").read_text().splitlines()[2] == r"| \<b\>\|\*x\* | a_b |"
    assert "<td>&lt;b&gt;|*x*</td>" in result._repr_html_()


def test_an_empty_result_is_a_valid_file(family):
    family.load(write("a,b"))
    for name in ("out.json", "out.parquet", "out.csv"):
        family.grandparents().write(name)
    assert json.loads(Path("out.json").read_text()) == []
    assert pq.read_table("out.parquet").to_pydict() == {"grandchild": [], "grandparent": []}
    assert Path("out.csv").read_text() == "grandchild,grandparent\n"


def test_more_rows_than_a_sheet_or_a_table_holds(duck):
    duck.load(write("a,b"))
    with pytest.raises(OutputError, match="1,048,576 rows"):
        duck.sql("FROM range(1048576)").write("out.xlsx")
    with pytest.raises(OutputError, match="100,000 rows"):
        duck.sql("FROM range(100001)").write("out.txt", "table")
    assert sorted(os.listdir()) == ["family.csv", "family.duckdb"]


def test_hadoop_output_replaces_only_hadoop_output(family, sample):
    family.load()
    for name in ("part-r-00000", "part-r-00001", ".part-r-00000.crc", "_SUCCESS"):
        write("old", f"out/{name}")
    family.grandparents().write("out", "hadoop")
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {
        "part-r-00000": TWELVE_PAIRS_TSV,
        "_SUCCESS": "",
    }
    write("mine", "out/part-time-jobs.txt")
    with pytest.raises(OutputError, match="part-time-jobs"):
        family.grandchildren("Ben").write("out", "hadoop")
    assert Path("out/part-r-00000").read_text() == TWELVE_PAIRS_TSV


def test_a_file_takes_the_place_of_parts_and_of_no_other_folder(family, sample):
    family.load()
    for name in ("part-00000.parquet", "part-00001.parquet", "_SUCCESS", "notes.txt"):
        write("old", f"parents.parquet/{name}")
    with pytest.raises(OutputError, match="is a folder"):
        family.grandparents().write("parents.parquet")
    os.remove("parents.parquet/notes.txt")
    with pytest.raises(OutputError, match="is a folder"):
        family.grandparents().write("parents.parquet", "csv")
    os.chmod("parents.parquet", 0o700)
    family.export("parents", output="parents.parquet")
    assert pq.read_table("parents.parquet").num_rows == 14
    assert stat.S_IMODE(os.stat("parents.parquet").st_mode) == 0o600


@pytest.mark.parametrize(
    ("folder", "part", "expected"), [(0o755, 0o600, 0o600), (0o750, 0o644, 0o640), (0o750, 0o640, 0o600)], ids=oct
)
def test_a_file_is_as_private_as_the_parts_that_it_replaces(duck, folder, part, expected):
    duck.load(write("a,b"))
    for name in ("_SUCCESS", "part-00000.parquet", "part-00001.parquet"):
        os.chmod(write("old", f"pairs.parquet/{name}"), part if "1" in name else 0o644)
    os.chmod("pairs.parquet", folder)
    duck.grandparents().write("pairs.parquet")
    assert stat.S_IMODE(os.stat("pairs.parquet").st_mode) == expected


@pytest.mark.parametrize("failing", [1, 2])
def test_parts_are_back_in_place_if_their_replacing_is_interrupted(duck, monkeypatch, failing):
    duck.load(write("a,b"))
    for name in ("part-00000.parquet", "_SUCCESS"):
        write("old", f"out/pairs.parquet/{name}")
    replace, calls = Path.replace, iter(range(1, 9))

    def interrupted(path, target):
        if next(calls) == failing:
            if failing == 1:
                replace(path, target)
            raise KeyboardInterrupt
        replace(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        duck.grandparents().write("out/pairs.parquet")
    assert (os.listdir("out"), Path("out/pairs.parquet/part-00000.parquet").read_text()) == (["pairs.parquet"], "old\n")


def test_the_parts_of_a_job_that_finished_meanwhile_are_replaced_too(duck, monkeypatch):
    duck.load(write("a,b"))
    write("old", "out/part-r-00000")
    write_file = writers.write_file

    def overtaken(*arguments):
        write("another job's", "out/part-r-00001")
        write_file(*arguments)

    monkeypatch.setattr(writers, "write_file", overtaken)
    duck.grandparents().write("out", "hadoop")
    assert sorted(os.listdir("out")) == ["_SUCCESS", "part-r-00000"]


def test_nothing_is_written_inside_a_spark_store(duck):
    duck.load(write("a,b"))
    table = next(Path(unpack_format_1("spark")).glob("data-*/*"))
    for target in ("family.spark/current-000001", "family.spark/new.csv", table / "part-1.parquet"):
        with pytest.raises(OutputError, match="is a store"):
            duck.grandparents().write(target, "csv")
    write("mine", "current-202601")
    duck.grandparents().write("beside.csv")
    assert Path("beside.csv").read_text() == "grandchild,grandparent\n"


def test_output_never_overwrites_a_store_or_a_source(family, engine):
    write("a,b", "in/part-00000")
    famsql.open("other.duckdb").load("in")
    family.load("in")
    os.symlink("in/part-00000", "link.csv")
    for target, format in [
        (f"family.{engine}", "csv"),
        ("other.duckdb", "csv"),
        ("in/../in/part-00000", "csv"),
        ("link.csv", None),
        ("in", "hadoop"),
    ]:
        with pytest.raises(OutputError, match=r"is a (store|source)"):
            family.grandparents().write(target, format)
    assert Path("in/part-00000").read_text() == "a,b\n"


@pytest.mark.parametrize("store_inside", [True, False])
@pytest.mark.parametrize("change", ["moved", "moved and edited", "copied and deleted"])
def test_a_source_is_known_after_it_has_moved(engine, change, store_inside):
    store = f"{{}}/family.{engine}" if store_inside else f"family.{engine}"
    write_gedcom("0 @I1@ INDI / 1 NOTE All my work", "m1/my.ged")
    famsql.open(store.format("m1")).load("m1/my.ged")
    if change == "copied and deleted":
        shutil.copytree("m1", "m2")
        shutil.rmtree("m1")
    else:
        os.rename("m1", "m2")
    if "edited" in change:
        write_gedcom("0 @I1@ INDI / 1 NOTE All my work, and more", "m2/my.ged")
    with famsql.open(store.format("m2")) as family, pytest.raises(OutputError, match="is a source"):
        family.export(output="m2/my.ged")
    assert "All my work" in Path("m2/my.ged").read_text()


def test_an_export_that_equals_its_source_can_be_repeated(duck):
    duck.load(write("A 1 0 0 1 2", "in.fam"))
    for _ in range(2):
        duck.export(output="out.fam")
    assert Path("out.fam").read_text() == Path("in.fam").read_text()


def test_views_whose_names_look_alike_get_a_file_each(family, engine):
    family.load(write("a,b"))
    directly(engine, 'CREATE TABLE "a/b" AS SELECT 1 AS n', "CREATE TABLE a_b AS SELECT 2 AS n")
    family.export("a/b", "a_b", output="dir/", format="csv")
    assert {path.name: path.read_text() for path in Path("dir").iterdir()} == {
        "a%2Fb.csv": "n\n1\n",
        "a_b.csv": "n\n2\n",
    }


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_selfing_outlives_an_export_of_parents(family, ending):
    family.load(write("id,parent 1,parent 2 / k,p,p / j,p,p / x,k,j"))
    family.export("parents", output=f"out.{ending}")
    family.load(f"out.{ending}", replace=True)
    assert dict(family.inbreeding()) == {"p": 0, "k": 0.5, "j": 0.5, "x": 0.5}


def test_a_failed_query_leaves_the_earlier_output(duck):
    duck.load(write("a,b"))
    write("old", "out/x.csv")
    write("mine", "out/tmp_x.csv")
    with pytest.raises(famsql.QueryError):
        duck.sql("SELECT CASE WHEN range = 900000 THEN error('late') END::TEXT FROM range(1000000)").write("out/x.csv")
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {"x.csv": "old\n", "tmp_x.csv": "mine\n"}


def test_nothing_is_more_readable_than_the_umask_or_the_old_file_allows(family, engine, sample):
    def mode(path):
        return stat.S_IMODE(os.stat(path).st_mode)

    umask = os.umask(0o027)
    try:
        family.load()
        os.chmod(write("old", "secret.csv"), 0o600)
        family.grandparents().write("secret.csv")
        family.export(output="folder")
    finally:
        os.umask(umask)
    modes = [mode(path) for path in (f"family.{engine}", "secret.csv", "folder", "folder/people.parquet")]
    assert modes == [0o640, 0o600, 0o750, 0o640]


def test_export_of_views(family, sample):
    family.load()
    family.export(output="bi")
    assert sorted(os.listdir("bi")) == ["grandparents.parquet", "parents.parquet", "people.parquet"]
    assert sorted(tuple(row.values()) for row in pq.read_table("bi/grandparents.parquet").to_pylist()) == TWELVE_PAIRS
    assert "int" in str(pq.read_schema("bi/people.parquet").field("born").type)
    family.export("grandparents", output="pairs.tsv")
    assert Path("pairs.tsv").read_text() == TWELVE_PAIRS_TSV
    with pytest.raises(famsql.QueryError, match="no view 'grandparent'"):
        family.export("grandparent", output="x.csv")


def test_gedcom_export_is_read_by_another_parser_and_by_famsql(family):
    people = write("id,name,sex,born,died / f,José @ Díaz,M,-44,14 / F1,,F,, / a b,Al,,1950,", "people.csv")
    rows = ["a b,f,father,birth", "a b,F1,mother,birth", "a b,s,father,step", "c,f,father,adopted", "c,o,,other"]
    links = write(" / ".join(["child,parent,role,kind", *rows, f"{'é y' * 200},f,father,foster"]), "links.csv")
    family.load(people, links, write("id,parent 1,parent 2 / k,p,p / j,VOID,q", "plants.csv"))
    views = ["(SELECT id, coalesce(name, id), sex, born, died FROM people WHERE id <> 'F1')", "parents"]
    before = [family.sql(f"FROM {view}").rows() for view in views]
    assert "roles of" in family.export(output="out.ged")[0]
    with GedcomReader("out.ged") as reader:
        records = {record.name.format(): record for record in reader.records0("INDI")}
        assert (records["Al"].father.sex, records["Al"].mother.sex) == ("M", "F")
    assert max(map(len, Path("out.ged").read_text(encoding="utf-8").splitlines())) <= 255
    family.load("out.ged", replace=True)
    assert [family.sql(f"FROM {view}").rows() for view in views] == before


def test_plink_export(family):
    text = "A 1 0 0 1 2\nA 2 0 0 2 1\nA 3 1 2 1 -9\nB 1 0 0 0 -9\nB 3 1 1 2 -9\n"
    family.load(write(text.encode(), "in.fam"))
    assert family.export(output="out.fam") == []
    assert Path("out.fam").read_text() == text


@pytest.mark.parametrize(
    ("name", "title", "cells", "read"),
    [
        ("in.csv", "phenotype", "affected,Unaffected,", "2 1 NA"),
        ("in.csv", "affected", "1,0,NA", "2 1 NA"),
        ("in.csv", "aff", "2,1,0", "2 1 NA"),
        ("in.csv", "phenotype", "mild,severe,", "mild severe NONE"),
        ("in.psam", "BMI", "21.5,30,NA", "21.5 30 NA"),
    ],
)
def test_plink2_reads_the_exported_phenotype(duck, name, title, cells, read):
    if not shutil.which("plink2"):
        missing("there is no plink2")
    rows = map(",".join, zip(["a,f,m,1", "f,0,0,1", "m,0,0,2"], cells.split(","), strict=True))
    duck.load(write(" / ".join([f"#IID,PAT,MAT,SEX,{title}", *rows]), name))
    duck.export(output="out.fam")
    run("--fam", "out.fam", "--make-just-psam", "--out", "theirs", command=["plink2"])
    assert [line.split()[-1] for line in Path("theirs.psam").read_text().splitlines()[1:]] == read.split()


def test_blupf90_export_numbers_parents_first(family):
    family.load(write("id,parent 1,parent 2,sex / a,m,z, / m,y,,F / y,,,M"))
    assert "follows from the parent's sex" in family.export(output="ped", format="blupf90")[0]
    key = dict(line.split("\t") for line in Path("ped.key").read_text().splitlines()[1:]) | {"0": None}
    rows = [line.split() for line in Path("ped").read_text().splitlines()]
    assert [int(row[0]) for row in rows] == [1, 2, 3, 4]
    assert all(int(parent) < int(animal) for animal, *parents in rows for parent in parents)
    assert {key[a]: (key[s], key[d]) for a, s, d in rows if s != "0"} == {"a": ("z", "m"), "m": ("y", None)}


@pytest.mark.parametrize(
    ("text", "format", "said"),
    [
        ("id,sire,dam,parent / a,f,m,x", "gedcom", "a third birth parent: a"),
        ("id,sire,dam,parent / a,f,m,x", "blupf90", "a third birth parent: a"),
        ("id,sire / a b,a_b", "plink", "space.*: a b"),
        ("id,sire,phenotype / a,b,1.5 / b,,tall", "plink", "'tall' among numbers: b"),
        ("a,b / a,c", "plink", "roles are unknown: b, c"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_unless_accepted(duck, text, format, said):
    summary = duck.load(write(text))
    with pytest.raises(OutputError, match=f"{said}.*lossy=True"):
        duck.export(output="out", format=format)
    assert not Path("out").exists()
    assert "cannot hold" in duck.export(output="out", format=format, lossy=True)[0]
    if format == "plink":
        os.rename("out", "out.fam")
        assert duck.load("out.fam", replace=True).people == summary.people


def test_links_that_plink_leaves_out_are_counted(duck):
    duck.load(write("child,parent,role,kind / a,f,father,birth / a,s,father,step"))
    assert duck.export(output="out.fam") == ["PLINK holds only birth links: 1 other link left out."]


def test_deep_pedigrees_export(duck):
    duck.load(write_links(chain(3_000)))
    duck.export(output="ped", format="blupf90", lossy=True)
    assert Path("ped").read_text().splitlines()[-1] == "3001 3000 0"


def test_an_export_says_how_to_load_ids_that_look_unknown(family):
    family.load(write("id,sire,dam / a,NA,WILD"), not_missing="NA,WILD")
    (note,) = family.export("parents", output="out.csv")
    ((_, words),) = advice_in(note)
    family.load("out.csv", replace=True, not_missing=words)
    assert links_of(family) == [("a", "NA"), ("a", "WILD")]


@pytest.mark.parametrize(("format", "header"), [("parquet", True), ("xlsx", True), ("json", True), ("csv", False)])
def test_an_export_leaves_no_details_of_an_earlier_one(family, format, header):
    family.load(write("id,sire,kg / a,b,5"))
    family.export(output="bi/", format=format, header=header)
    family.load(write("id,sire / c,d"))
    family.export(output="bi/", format=format, header=header)
    path = f"bi/details.{format}"
    rows = list(openpyxl.load_workbook(path).active.values) if format == "xlsx" else read_back(path, format)
    assert sorted(row[0] for row in rows[header:]) == ["c", "d"] and len(rows[0]) == 5


@pytest.mark.parametrize("format", ["parquet", "xlsx", "csv"])
def test_a_users_own_file_called_details_stays(duck, format):
    duck.load(write("id,sire / a,b"))
    mine = Path(write("id,price / a,3", f"bi/details.{format}"))
    for _ in range(2):
        duck.export(output="bi", format=format)
    assert mine.read_text() == "id,price\na,3\n"


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("failing", ["parents.csv", "details.csv"])
def test_a_failed_export_leaves_all_of_the_old_files(family, monkeypatch, failing, has_links):
    family.load(write("id,sire,kg / a,b,5"))
    old = {"people.csv": "old\n", "parents.csv": "old\n", "details.csv": "old\n"}
    for name in old:
        write("old", f"bi/{name}")
    replace = Path.replace

    def refuse(*arguments, **keywords):
        raise OSError("Input/output error")

    monkeypatch.setattr(
        Path, "replace", lambda path, to: refuse() if path.name == failing == to.name else replace(path, to)
    )
    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(OutputError, match="Input/output"):
        family.export(output="bi", format="csv")
    assert {path.name: path.read_text() for path in Path("bi").iterdir()} == old


def test_an_export_without_the_living_names_the_files_that_it_left(duck):
    duck.load(write("id,sire / a,b"))
    duck.export("events", output="bi/")
    assert "events.parquet" in duck.export(output="bi", hide_living=True)[-1]


def test_an_export_says_if_it_does_not_hold_the_twins(family):
    family.load(write("id,sire,dam,mztwin / K1,f,m,1 / K2,f,m,1"))
    (note,) = family.export("people", "parents", output="out")
    assert "identical twins: K1, K2" in note
    assert family.export(output="all") == []
    assert "identical twins: K1, K2" in family.export(output="hidden", hide_living=True)[-1]


def test_a_branch_has_adopted_foster_and_step_kin(any_engine):
    rows = "son,dad,adopted / kid,son,birth / ward,kid,foster / dad,ward,step / son,first,birth / no,dad,other"

    def branch(**options):
        family.export("people", output="out.csv", **options)
        return [row[0] for row in read_back("out.csv", "csv")[1:]]

    with famsql.open(engine=any_engine) as family:
        family.load(write(f"child,parent,kind / {rows}"))
        assert branch(of="dad", down=True) == ["dad", "kid", "son", "ward"]
        assert branch(of="dad", down=True, generations=2) == ["dad", "kid", "son"]
        assert branch(of="son", up=True, generations=1) == ["dad", "first", "son"]
