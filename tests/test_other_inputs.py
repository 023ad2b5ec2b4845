"""PLINK, GEDCOM, Parquet, JSON and workbooks."""

import datetime
import json
import zipfile
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import ids_of, links_of, refusal, write, write_gedcom

from famsql import InputError, PersonError, limits

COUPLE = "0 @F@ INDI / 0 @M@ INDI / 0 @F1@ FAM / 1 HUSB @F@ / 1 WIFE @M@"
GENOPRO = "0 PEDIGREELINK / 1 PEDIGREELINK {} / 1 FAMILY @F1@ / 1 INDIVIDUAL @{}@"


def test_plink_ids_that_repeat_between_families_are_scoped(family):
    family.load(write("A 3 1 2 1 0 / B 3 1 2 1 0 / B 4 1 2 2 0", "x.fam"))
    assert ids_of(family) == ["A/1", "A/2", "A/3", "B/1", "B/2", "B/3", "B/4"]
    assert family.ancestors("4").rows() == [("B/4", "B/1", 1), ("B/4", "B/2", 1)]
    with pytest.raises(PersonError, match=r"(?s)A/3.*B/3"):
        family.ancestors("3")


def test_plink_parents_without_rows_are_scoped_too(family):
    family.load(write("A a 1 0 1 / B b 1 0 2", "x.fam"))
    assert links_of(family) == [("A/a", "A/1"), ("B/b", "B/1")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.fam", "A kid dad 0 1 -9 / B dad 0 0 0 -9"),
        ("x.ped", "A\tkid\tdad\t0\t1\t2\tA C\tG G / B dad 0 0 0 1 A A 0 0"),
        ("x.ped", "A kid dad 0 1 2" + " A C" * 1_000_000 + " / B dad 0 0 0 1"),
        ("x.psam", "##source=x / #FID\tIID\tPAT\tMAT\tSEX / A\tkid\tdad\t0\t1 / B\tdad\t0\t0\tNA"),
        ("x.psam", "#IID\tPAT\tMAT\tSEX / kid\tdad\t0\t1 / dad\t0\t0\tNA"),
        ("x.ped", "A\tkid\tdad\t\t1\t2\tA\tC / B\tdad\t\t\t0\t1\tA\tA"),
        ("x.ped", "A\t\tkid\tdad\t0\t1\t2 / Bee\tdad\t0\t\t0\t0\t1"),
        ("x.fam", "A kid dad 0 1 -9 1.5 / B dad 0 0 0 -9 2.5"),
        ("x.fam", "B dad 0 0 5 -9 / A kid dad 0 1 -9"),
        ("x.txt", "FID IID PAT MAT SEX / A kid dad 0 1 / B dad 0 0 0"),
    ],
    ids=lambda value: value[:20],
)
def test_plink_ids_stay_as_written(family, name, text):
    family.load(write(text, name))
    assert family.sql("FROM parents").rows() == [("kid", "dad", "father", "birth")]
    assert family.sql("SELECT id, sex FROM people").rows() == [("dad", None), ("kid", "M")]


@pytest.mark.parametrize("text", ["1 0 0 / 2 1 0", "1 0 0 M 1990 5 / 2 1 0 F 1995 6"])
def test_a_breeders_ped_is_not_taken_for_plink(engine, text):
    assert refusal(engine, write(text, "herd.ped"))[1] == {"--columns id=1,parent=2": [("2", "1")]}


def test_appending_plink_never_fuses_or_renames(family):
    family.load(write("A 3 1 2 1 0", "a.fam"))
    with pytest.raises(InputError, match="never renamed"):
        family.load(write("B 3 1 2 1 0", "b.fam"), append=True)
    assert family.load("a.fam", "b.fam", replace=True).people == 6
    assert family.load(write("C 3 1 2 1 0", "c.fam"), append=True).people == 9


@pytest.mark.parametrize(
    ("child", "membership", "kinds"),
    [
        ("", " / 1 CHIL @C@", ("birth", "birth")),
        (" / 1 FAMC @F1@", "", ("birth", "birth")),
        (" / 1 FAMC @F1@ / 2 PEDI foster", " / 1 CHIL @C@", ("foster", "foster")),
        (" / 1 FAMC @F1@ / 2 PEDI ADOPTED", "", ("adopted", "adopted")),
        (" / 1 FAMC @F1@ / 2 PEDI sealing", "", ("other", "other")),
        (" / 1 FAMC @F1@ / 2 STAT disproven", "", ("other", "other")),
        (" / 1 ADOP / 2 FAMC @F1@ / 3 ADOP HUSB / 1 FAMC @F1@ / 2 PEDI adopted", "", ("adopted", "birth")),
        (" / 1 ADOP / 2 FAMC @F1@ / 3 ADOP BOTH", " / 1 CHIL @C@", ("adopted", "adopted")),
        ("", " / 1 CHIL @C@ / 2 _FREL Step / 2 _MREL Natural", ("step", "birth")),
        (" / 1 FAMC @F1@ / 2 _FREL Unknown / 2 _MREL Guardian", "", ("birth", "other")),
        (" / 1 FAMC @F1@ / 2 _PEDI Step (father)", "", ("step", "birth")),
        (" / 1 FAMC @F1@ / 2 _PEDI Step", "", ("step", "step")),
        (" / 1 FAMC @F1@ / 2 PEDI Adopted (father)", "", ("adopted", "birth")),
        (" / 1 FAMC @F1@ / 2 PEDI Foster (mother) / 2 _PEDI Step (father)", "", ("step", "foster")),
        (" / 1 FAMC @F1@ / 2 PEDI birth / 2 _PEDI Step", "", ("step", "step")),
        ("", " / 1 CHIL @C@ / 2 ADOP", ("adopted", "adopted")),
        ("", " / 1 CHIL @C@ / 2 ADOP WIFE", ("birth", "adopted")),
        (" / 1 ADOP / 2 FAMC @F1@", "", ("adopted", "adopted")),
        (" / 1 BIRT / 2 FAMC @F1@", "", ("birth", "birth")),
        ("", f" / 1 CHIL @C@ / {GENOPRO.format('Adopted', 'C')} / {GENOPRO.format('Parent', 'F')}", ("adopted",) * 2),
        (" / 1 NOTE He had / 0 children, they say / and so on / \t1  FAMC  @F1@", "", ("birth", "birth")),
    ],
)
def test_gedcom_kinds(family, child, membership, kinds):
    family.load(write_gedcom(f"0 @C@ INDI{child} / {COUPLE}{membership}"))
    assert family.sql("FROM parents").rows() == [("C", "F", "father", kinds[0]), ("C", "M", "mother", kinds[1])]
    assert family.sql("SELECT DISTINCT sex FROM people").rows() == [(None,)]


def test_a_foster_link_is_followed_on_request_but_gives_no_kinship(family):
    tree = write_gedcom(f"0 @C@ INDI / 1 FAMC @F1@ / 2 PEDI foster / {COUPLE}")
    family.load(tree)
    assert family.ancestors("C").rows() == []
    family.load(tree, follow="foster")
    assert family.ancestors("C").rows() == [("C", "F", 1), ("C", "M", 1)]
    assert family.kinship("C", "F").rows() == [("C", "F", 0.0)]


def test_an_adoption_by_one_spouse_takes_no_birth_parents_place(family):
    adoption = "1 ADOP / 2 FAMC @F2@ / 3 ADOP HUSB"
    adopters = "0 @A@ INDI / 0 @W@ INDI / 0 @F2@ FAM / 1 HUSB @A@ / 1 WIFE @W@"
    children = f"0 @C@ INDI / {adoption} / 1 FAMC @F2@ / 2 PEDI adopted / 1 FAMC @F1@ / 0 @UNLINKED@ INDI / {adoption}"
    family.load(write_gedcom(f"{children} / {COUPLE} / {adopters}"))
    kinds = family.sql("SELECT parent, kind FROM parents WHERE child = 'C'").rows()
    assert kinds == [("A", "adopted"), ("F", "birth"), ("M", "birth"), ("W", "other")]
    assert family.sql("SELECT parent, kind FROM parents WHERE child = 'UNLINKED'").rows() == [("A", "adopted")]


@pytest.mark.parametrize("stated", ["1 FAMC @F1@ / 2 PEDI birth", "1 FAMC @F1@ / 1 BIRT / 2 FAMC @F1@"])
@pytest.mark.parametrize("couple", [COUPLE, "0 @M@ INDI / 0 @F1@ FAM / 1 WIFE @M@"])
def test_a_stated_birth_family_beats_an_assumed_one(family, stated, couple):
    others = "0 @A@ INDI / 0 @W@ INDI / 0 @F2@ FAM / 1 HUSB @A@ / 1 WIFE @W@"
    family.load(write_gedcom(f"0 @C@ INDI / 1 FAMC @F2@ / {stated} / {others} / {couple}"))
    kinds = dict(family.sql("SELECT parent, kind FROM parents"))
    assert kinds == {"A": "other", "W": "other", "M": "birth"} | ({"F": "birth"} if couple == COUPLE else {})


def test_gedcom_7(family):
    records = "0 INDI / 1 NAME a@@b / 1 FAMC @F1@ / 0 INDI / 1 NAME @@c / 0 @INDI1@ INDI / 0 @F1@ FAM / 1 WIFE @INDI1@"
    with zipfile.ZipFile("tree.gdz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("photo.jpg", "")
        archive.write(write(f"0 HEAD / 1 GEDC / 2 VERS 7.0 / {records} / 0 TRLR", "tree.ged"), "gedcom.ged")
    for name in ("tree.ged", "tree.gdz"):
        family.read(name)
        assert family.sql("SELECT id, name FROM people").rows() == [("INDI1", None), ("INDI2", "a@@b"), ("INDI3", "@c")]
        assert links_of(family) == [("INDI2", "INDI1")]


def test_gedcom_facts(family):
    family.load(
        write_gedcom(
            "0 @I1@ INDI / 1 NAME Mary/Windsor/ / 1 NAME May / 1 SEX F / 1 BIRT / 2 DATE 10 JAN"
            " / 1 DEAT / 2 DATE ABT 1953"
            " / 0 @NA@ INDI / 1 NAME // / 1 SEX U / 1 BIRT / 2 DATE 23 SEP 63 B.C. / 1 DEAT / 2 DATE 19 AUG 14"
        )
    )
    assert family.sql("FROM people").rows() == [("I1", "Mary Windsor", "F", None, 1953), ("NA", None, None, -63, 14)]


@pytest.mark.parametrize(
    ("charset", "name"),
    [("ANSEL", b"Jos\xe2e"), ("ANSI", b"Jos\xe9"), ("IBMPC", b"Jos\x82"), ("UTF-8", "José".encode())],
)
def test_gedcom_character_sets(duck, charset, name):
    duck.load(write(b"0 HEAD\r\n1 CHAR %s\r\n0 @I1@ INDI\r\n1 NAME %s\r\n0 TRLR" % (charset.encode(), name), "tree"))
    assert duck.sql("SELECT name FROM people").rows() == [("José",)]


@pytest.mark.parametrize(
    ("charset", "name", "options"),
    [
        (b"UTF-8", b"S\xc3\r\n2 CONC \xb8ren", {}),
        (b"ANSI", "Søren".encode(), {"encoding": "utf-8"}),
        (b"ANSI", b"S\xf8\r\n2 CONC ren", {}),
    ],
)
def test_gedcom_characters_come_out_whole(family, charset, name, options):
    text = b"0 HEAD\r\n1 CHAR %s\r\n0 @I1@ INDI\r\n1 NAME %s\r\n0 TRLR" % (charset, name)
    family.load(write(text, "tree.ged"), **options)
    assert family.sql("SELECT name FROM people").rows() == [("Søren",)]


def test_gedcom_warnings(family):
    second = "0 @F2@ FAM / 1 HUSB @LOST@ / 1 WIFE @M@ / 1 CHIL @C@ / 1 CHIL @VOID@"
    family.load(write_gedcom(f"0 @C@ INDI / 1 FAMC @F1@ / 1 FAMC @F9@ / {COUPLE} / {second}"))
    assert family.sql("SELECT parent, kind FROM parents").rows() == [("F", "birth"), ("LOST", "other"), ("M", "birth")]
    assert [row[1:3] for row in family.check()] == [
        ("missing_record", "C"),
        ("missing_record", "LOST"),
        ("several_birth_families", "C"),
    ]


def test_two_gedcom_files_never_fuse_strangers(family):
    a, b = (write_gedcom(f"0 @I1@ INDI / 1 NAME {name}", f"{name}.ged") for name in "ab")
    said, advised = refusal(family.engine, a, b)
    assert "b.ged uses the id 'I1', and so does a.ged" in said and "--prefix {file}:" in advised
    family.load(a)
    with pytest.raises(InputError, match="so does the store"):
        family.load(b, append=True)
    family.load(b, append=True, prefix="b:")
    assert ids_of(family) == ["I1", "b:I1"]
    family.load(a, b, prefix="{file}-")
    assert ids_of(family) == ["a-I1", "b-I1"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0 HEAD / 0 @I1@ INDI / 1 NAME Ha", "cut short"),
        ("0 HEAD / 0 @I1@ INDI / 0 TRLR / 0 HEAD / 0 @I1@ INDI / 0 TRLR", "several GEDCOM files"),
        ("0 HEAD / 0 @I1@ INDI / 0 @I1@ INDI / 0 TRLR", "there twice"),
        ("0 HEAD / 1 CHAR KLINGON / 0 TRLR", "--encoding"),
        ("0 HEAD / 0 @I1@ INDI / 0 INDI / 1 NAME X / 0 TRLR", "no @id@"),
        ("a,b", "not GEDCOM"),
    ],
)
def test_bad_gedcom(text, said):
    assert said in refusal("duckdb", write(text, "tree.ged"))[0]


def test_parquet_cells_become_the_text_that_a_csv_would_hold(family):
    table = {
        "id": [1, 2, 982000123456789],
        "sire": [float("nan"), 1.0, 2.0],
        "dam": [" Jose\u0301 ", "NA", None],
        "born": [datetime.datetime(1950, 1, 2), None, None],
        "weight": [Decimal("5.00"), Decimal("5.25"), None],
        "sold": [True, None, None],
    }
    pq.write_table(pa.table(table), "herd")
    family.load("herd")
    assert links_of(family) == [("1", "José"), ("2", "1"), ("982000123456789", "2")]
    assert family.sql("SELECT id, born FROM people WHERE born > 0").rows() == [("1", 1950)]
    assert family.sql("FROM attributes").rows() == [
        ("1", "sold", "true"),
        ("1", "weight", "5"),
        ("2", "weight", "5.25"),
    ]


def test_partitions_are_columns(family):
    table = pa.table({"id": ["a", "b", "c"], "sire": ["f/1", "f/1", None], "herd": ["H1", "H2", "H2"]})
    pq.write_to_dataset(table, "parent=x/herd", partition_cols=["sire", "herd"])
    family.load("parent=x/herd")
    assert links_of(family) == [("a", "f/1"), ("b", "f/1")]
    assert family.sql("SELECT id, value FROM attributes").rows() == [("a", "H1"), ("b", "H2"), ("c", "H2")]


ROWS = [{"id": 1}, {"id": 2, "sire": 1.0, "dam": None, "tags": ["x"]}, {"id": 12345678901234567890, "dam": "007"}]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, ROWS)),
        ",\n# note\n".join(map(json.dumps, ROWS)),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
    ],
)
def test_json(family, text):
    family.load(write(text, "rows"))
    assert links_of(family) == [("12345678901234567890", "007"), ("2", "1")]


@pytest.mark.parametrize(
    ("text", "parents"),
    [
        ('{"people": [ / {"id": "k", /  "father": "p"} / ]}', [("p", "father")]),
        ('{"version": 2, "people": [{"id": "k", "father": "p"}]}', [("p", "father")]),
        ('{ / "id": "k", / "father": "p" / }', [("p", "father")]),
        ('{"id": "k", "father": "p", "events": [{"id": 1}]}', [("p", "father")]),
        ('[{"id": "k", "parents": ["p", "m"]}]', [("m", None), ("p", None)]),
        ('{"id": "p", "parents": []} / {"id": "k", "parents": ["p", "q", "r"]}', [(id, None) for id in "pqr"]),
        ('[{"id": "k", "parentIds": ["p", "p"]}]', [("p", None)] * 2),
        ('[{"id": "k", "links": {"father": "p"}}]', [("p", "father")]),
        ('[{"id": "p", "mother": null}, {"id": "k", "mother": {"id": "p", "name": "Pat"}}]', [("p", "mother")]),
    ],
)
def test_json_as_programs_nest_it(family, text, parents):
    family.load(write(text, "tree.json"))
    assert family.sql("SELECT child, parent, role FROM parents").rows() == [("k", *link) for link in parents]


def test_json_with_several_arrays_needs_a_choice(engine):
    write('{"places": [{"town": "x"}], "people": [{"id": "k", "father": "p"}]}', "tree.json")
    assert refusal(engine, "tree.json")[1] == {"--sheet people": [("k", "p")]}


def test_a_list_in_a_parquet_cell_is_no_id(engine):
    pq.write_table(pa.table({"id": ["k"], "parent": [["p", "m"]]}), "rows.parquet")
    assert "an id is the list" in refusal(engine, "rows.parquet")[0]


@pytest.mark.parametrize("line", ['{"child": "c", "par', '["c", "d"]', '{"child": "c", "parent": ["d", "e"]}'])
def test_a_bad_json_line_is_named(line):
    said, advised = refusal("duckdb", write('{"child": "a", "parent": "b"} / ' + line, "rows.jsonl"))
    assert "line 2" in said and advised == {"--skip-errors": [("a", "b")]}


def test_columns_can_name_a_list_of_parents(family):
    family.load(write('{"id": "k", "eltern": ["p", "m"]}', "rows.jsonl"), columns="parent=eltern")
    assert links_of(family) == [("k", "m"), ("k", "p")]


def workbook(*merged, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save("book.xlsx")
    return "book.xlsx"


def test_a_workbook_as_people_lay_it_out(family):
    rows = [["Herd book"], [], [None, "ID", "Sire", "Dam", "Born"], [None, 123, "007", 0, datetime.date(2020, 5, 1)]]
    family.load(workbook("C4:C5", Notes=[["Read me"]], Herd=[*rows, [None, 124.0, None, 123, None, None, "check"]]))
    assert links_of(family) == [("123", "007"), ("124", "007"), ("124", "123")]
    assert family.sql("SELECT id, born FROM people WHERE born > 0").rows() == [("123", 2020)]


def test_sheets_are_chosen_and_never_guessed(duck):
    book = workbook(A=[["child", "parent"], ["a", "b"]], B=[["child", "parent"], ["c", "d"]])
    with pytest.raises(InputError, match="--sheet one of A, B"):
        duck.load(book)
    assert refusal("duckdb", book)[1] == {"--sheet A": [("a", "b")]}
    duck.load(book, sheet="b")
    assert links_of(duck) == [("c", "d")]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (datetime.date(2024, 3, 1), "line 2.*turned an id into the date"),
        ("=A2", "never calculated"),
        ("#REF!", "#REF!"),
    ],
)
def test_cells_that_a_spreadsheet_has_spoilt(duck, cell, said):
    with pytest.raises(InputError, match=said):
        duck.load(workbook(A=[["child", "parent"], ["a", cell]]))


def test_limits_on_workbooks(duck, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save("far.xlsx")
    with pytest.raises(InputError, match="spans over"):
        duck.load("far.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_SIZE", 1000)
    with pytest.raises(InputError, match="expands past"):
        duck.load("far.xlsx")


def test_a_zip_archive_is_told_from_a_workbook(duck):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.csv", "a,b")
    with pytest.raises(InputError, match="Unzip it"):
        duck.load("a.zip")


def test_truncated_binary_files(family):
    pq.write_table(pa.table({"child": ["a"], "parent": ["b"]}), "links.parquet")
    for name in ("links.parquet", workbook(A=[["a", "b"]])):
        write(Path(name).read_bytes()[:-30], name)
        with pytest.raises(InputError, match=f"{name} is cut short"):
            family.load(name, skip_errors=True)
