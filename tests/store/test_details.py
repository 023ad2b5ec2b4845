"""The view `details`: one typed column for each attribute."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import directly, unpack_format_1, write

import famsql
from famsql.load.sources import cell_tables


def column(family, cells, separator=";"):
    rows = (f'p{number}{separator}x{separator}"{cell}"' for number, cell in enumerate(cells))
    family.read(write(" / ".join([separator.join(["id", "sire", "it"]), *rows])))
    return [value for (value,) in family.sql("SELECT it FROM details WHERE id <> 'x' ORDER BY id")]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "-20", "0", "NA", "n/a", ""], [1, -20, 0, None, None, None]),
        (["123456789012345678"], [123456789012345678]),
        (["1", "2.50", "-.5", "1e-05", "1.5E3", "0.30000000000000004"], [1.0, 2.5, -0.5, 1e-5, 1500.0, 0.1 + 0.2]),
        (["1,5", "2", "-0,25"], [1.5, 2.0, -0.25]),
        (["1.500", "2.25"], [1.5, 2.25]),
        (["1.500", "950"], ["1.500", "950"]),
        (["alive", "NA"], ["alive", None]),
        (["NA"], [None]),
        *(
            (cells, cells)
            for cells in (
                ["007", "8"],
                ["+5"],
                ["12E3"],
                ["00.5"],
                ["1234567890123456789"],
                ["1234567890123456", "0.5"],
                ["0.1234567890123456789"],
                ["1.500", "2,5"],
                ["1.234,5"],
                ["１２"],
                ["1", "2020-01-01"],
                ["2021-02-29"],
                ["1900-02-29"],
                ["2020-04-31"],
                ["01/02/2020"],
            )
        ),
    ],
)
def test_a_column_has_a_type_only_if_nothing_is_lost(family, cells, expected):
    found = column(family, cells)
    assert (found, list(map(type, found))) == (expected, list(map(type, expected)))


def test_a_comma_is_a_decimal_one_only_beside_semicolons(family):
    assert column(family, ["1,500"], ",") == ["1,500"]
    family.read(write("id;sire;kg / a;x;1,5", "de.csv"), write("id,sire,kg / b,x,2.25", "en.csv"))
    assert family.sql("SELECT sum(kg) FROM details").rows() == [(3.75,)]


def test_awkward_titles_and_types_reach_parquet_on_every_engine(any_engine):
    header = "tag;sire;ID;select;a\"b;`$x'.;Kg;kg;seen"
    write(f"{header} / a;b;007;1;x;y;1,5;2;2000-02-29 / b;;NA;NA;;;;;2020-12-31")
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load("family.csv", columns="id=tag")
        family.export(output="bi")
        assert family.sql('SELECT "a""b", "select" + 1 FROM details WHERE id = \'a\'').rows() == [("x", 2)]
    first = pq.read_table("bi/details.parquet").sort_by("id").to_pylist()[0]
    assert list(first.items())[5:] == [
        *[("ID_2", "007"), ("select", 1), ('a"b', "x"), ("`$x'.", "y")],
        *[("Kg", 1.5), ("kg_2", 2), ("seen", date(2000, 2, 29))],
    ]


def test_the_stock_shell_has_it_and_it_follows_each_change(family, engine):
    family.load(write("id,sire,kg,state / a,x,10,alive"))
    family.load(write("id,State,kg / a,dead,12.5", "news.csv"), update=True)
    assert directly(engine, "SELECT kg, state FROM details WHERE id = 'a'") == [(12.5, "dead")]
    family.load(write("a,b"), replace=True)
    assert directly(engine, "SELECT * FROM details ORDER BY id")[0] == ("a", None, None, None, None)
    family.export(output="bi")
    assert sorted(file.stem for file in Path("bi").iterdir()) == ["grandparents", "parents", "people"]


def test_several_values_empty_one_cell_and_leave_the_column_as_it_was(family):
    family.load(write("id,manager,salary / Ada,,90 / Bob,Ada,50"))
    told = family.load(write("id,manager,salary / Ada,,90 / Bob,Ada,50 / Bob,Ada,tbc / Cy,Ada,7 / Cy,Ada,7.0"))
    assert "several values of salary" in str(told)
    assert family.sql("SELECT id, salary FROM details").rows() == [("Ada", 90), ("Bob", None), ("Cy", 7)]
    assert family.sql("SELECT value FROM attributes WHERE id = 'Bob'").rows() == [("50",), ("tbc",)]
    assert family.check().rows() == [
        ("warning", "several_values", "Bob", "Bob has several values of salary, such as 50 and tbc")
    ]


def test_not_missing_keeps_a_word_in_that_sources_attributes(family):
    family.load(write("id,sire,region / a,x,NA / b,x,none"), not_missing="NA")
    family.load(write("id,sire,region / c,x,NA / d,x,EU", "more.csv"), append=True)
    family.edit("set", "d", "region=NA")
    assert dict(family.sql("SELECT id, region FROM details")) == {"a": "NA", "b": None, "c": None, "d": "NA", "x": None}


def test_a_correction_of_the_one_odd_value_gives_the_column_its_type(family, monkeypatch):
    monkeypatch.setattr(cell_tables, "TYPED_ROWS", 0)
    family.load(write("id,sire,kg / a,x,4O / b,x,5"))
    family.edit("set", "a", "kg=40")
    assert family.sql("SELECT id, kg + 1 FROM details WHERE kg > 5").rows() == [("a", 41)]
    family.edit("undo")
    assert family.sql("SELECT kg FROM details WHERE id < 'x' ORDER BY id").rows() == [("4O",), ("5",)]


def test_a_table_is_stored_once_in_typed_columns_and_gives_its_text_back(family, engine):
    rows = [
        (f"p{n}", str(n - 9), f"{n}.5", f"{n}.50", f"{2000 + n}-02-28", "NA" if n % 2 else "1") for n in range(1000)
    ]
    family.load(write(" / ".join(["id,whole,point,padded,day,some,sire", *(",".join(row) + ",x" for row in rows)])))
    titles = ("whole", "point", "padded", "day", "some")
    cells = sorted((row[0], title, value) for row in rows for title, value in zip(titles, row[1:], strict=True))
    assert family.sql("FROM attributes").rows() == cells
    family.close()
    assert directly(engine, "SELECT c1, c2, c3 FROM famsql_cells_1 WHERE line = 2") == [(-9, 0.5, "0.50")]
    assert directly(engine, "SELECT count(*) FROM famsql_merged_values") == [(0,)]


TYPED = {
    "flag": (pa.bool_(), [True, False]),
    "small": (pa.int16(), [-32768, 1]),
    "large": (pa.int64(), [2**63 - 1, -(2**63)]),
    "ratio": (pa.float64(), [1.0, 2.0]),
    "price": (pa.decimal128(10, 2), [Decimal("12.30"), Decimal("5.00")]),
    "exact": (pa.decimal128(30, 10), [Decimal("12345678901234567890.0000000001"), Decimal("0.0000000001")]),
    "day": (pa.date32(), [date(1, 1, 1), date(2020, 2, 29)]),
    "seen": (pa.timestamp("us"), [datetime(2020, 1, 1), datetime(2020, 1, 1, 10, 0, 0, 500)]),
    "sent": (
        pa.timestamp("us", "Asia/Tokyo"),
        [datetime(2020, 1, 1, tzinfo=UTC), datetime(2019, 12, 31, 15, tzinfo=UTC)],
    ),
    "code": (pa.string(), ["10", "11"]),
    "region": (pa.string(), ["NA", "none"]),
    "empty": (pa.bool_(), [None, None]),
}


def typed_table():
    columns = {title: pa.array(values, type) for title, (type, values) in TYPED.items()}
    return pa.table({"id": ["a", "b"], "sire": [None, "a"], **columns})


def exported_columns(family):
    family.export("details", output="details.parquet")
    table = pq.read_table("details.parquet").sort_by("id")
    return {title: (table[title].type, table[title].to_pylist()) for title in table.column_names[5:]}


def test_parquet_keeps_its_types_and_values_on_every_engine(any_engine):
    pq.write_table(typed_table(), "herd.parquet")
    expected = TYPED | {"sent": (pa.timestamp("us", "UTC"), TYPED["sent"][1])}
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load("herd.parquet")
        assert exported_columns(family) == expected
        family.edit("set", "b", "flag=TRUE", "price=7.5", "code=12", "region=NA")
        changed = {"flag": True, "price": Decimal("7.50"), "code": "12", "region": "NA"}
        expected |= {title: (TYPED[title][0], [TYPED[title][1][0], value]) for title, value in changed.items()}
        assert exported_columns(family) == expected
        assert family.ancestors(where="flag = 'true' AND price < 10 AND code = 12").rows() == [("b", "a", 1)]


@pytest.mark.parametrize("library", ["duckdb file", "pandas", "polars", "arrow"])
def test_frames_and_databases_keep_their_types_too(duck, library):
    table = typed_table()
    with duckdb.connect("own.duckdb") as own:
        own.from_arrow(table).create("animals")
    frames = {"pandas": table.to_pandas, "polars": lambda: pl.from_arrow(table), "arrow": lambda: table}
    duck.load(frames[library]() if library in frames else "own.duckdb")
    found = exported_columns(duck)
    # pandas holds decimals as objects, which have no size, and an empty column as objects of no type.
    sized = TYPED.keys() - {"sent", *(("price", "exact", "empty") if library == "pandas" else ())}
    assert {title: found[title] for title in sized} == {title: TYPED[title] for title in sized}
    assert [found[title][1] for title in ("sent", "price", "exact")] == [
        TYPED[t][1] for t in ("sent", "price", "exact")
    ]


def test_a_value_that_does_not_fit_the_declared_type_is_never_lost(duck):
    duck.load(typed_table())
    duck.edit("set", "b", "small=70000", "price=0.125", "flag=maybe", "seen=2020-02-30 10:00:00")
    assert duck.sql("SELECT small, price, flag, seen FROM details ORDER BY id").rows() == [
        (-32768, Decimal("12.3"), "true", "2020-01-01"),
        (70000, Decimal("0.125"), "maybe", "2020-02-30 10:00:00"),
    ]


def test_typed_columns_compare_by_value_and_take_other_spellings(family):
    pay = pa.array([Decimal("9.25"), Decimal("100.50")], pa.decimal128(18, 3))
    family.load(typed_table().append_column("pay", pay).append_column("gain", pa.array([float("-inf"), 1.5])))
    family.load(write("id,pay,flag / b,100.5,False"), append=True)
    family.edit("set", "a", "sent=2021-01-01 10:00:00+09", "seen=2021-01-01T10:00")
    assert family.sql("SELECT id FROM details WHERE pay > 50 OR gain = 0").rows() == [("b",)]
    found = exported_columns(family)
    assert (found["sent"][1][0], found["seen"][1][0]) == (datetime(2021, 1, 1, 1, tzinfo=UTC), datetime(2021, 1, 1, 10))


def test_sqlites_declared_types_hold_where_its_values_fit(duck):
    with closing(sqlite3.connect("own.sqlite")) as own:
        own.execute("CREATE TABLE t (id, sire, ok BOOLEAN, code TEXT, kg REAL, day DATE, loose INTEGER, free)")
        own.execute("INSERT INTO t VALUES ('a', NULL, 1, '10', 2, '2020-01-31', 'x', 7)")
        own.commit()
    duck.load("own.sqlite")
    (row,) = duck.sql("FROM details")
    assert repr(row[5:]) == repr((True, "10", 2.0, date(2020, 1, 31), "x", 7))


def test_plinks_missing_phenotype_is_null(family):
    family.read(write("F a 0 0 1 -9 / F b 0 0 2 3.5", "herd.fam"))
    assert family.sql("SELECT avg(phenotype) FROM details").rows() == [(3.5,)]


def test_first_and_last_names_make_the_name(family):
    family.read(write("id,First Name,middle,last_name,manager / 1,Ann,,Null, / 2,Bo,J,NA,1 / 3,,,,1"))
    assert family.sql("SELECT name FROM people ORDER BY id").rows() == [("Ann Null",), ("Bo J",), (None,)]


def test_a_name_follows_its_parts_and_outlasts_unknown_cells(family):
    family.load(write("id,first name,last name,name,father / 1,Ann,Lee,,2 / 2,Bo,Lee,Robert,"))
    family.load(write("id,first name,last name,name / 1,,Kim,NA / 2,,,?", "news.csv"), update=True)
    family.edit("set", "1", "first name=Anna")
    assert family.sql("SELECT name FROM people ORDER BY id").rows() == [("Anna Kim",), ("Robert",)]
    with pytest.raises(famsql.InputError, match="two names, Al Lee and Bo Lee"):
        family.read(write("id,first,last,father / 1,Al,Lee,2 / 1,Bo,Lee,2"))


def test_an_edit_holds_when_a_source_spells_the_title_otherwise(family):
    family.load(write("id,sire,herd / j,s,C"))
    family.edit("set", "j", "herd=A")
    family.load(write("id,sire,Herd / j,s,C"))
    assert family.sql("FROM attributes").rows() == [("j", "Herd", "A")]


def test_the_mean_production_of_dorcas_gazelles(any_engine, data):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read(data / "studbooks/dorcas.csv")
        assert family.sql("SELECT avg(prod) FROM details").rows() == [(pytest.approx(2.045752, abs=5e-7),)]


def test_a_users_own_table_keeps_its_name_until_they_drop_it(engine):
    store = unpack_format_1(engine)
    directly(engine, "CREATE TABLE Details AS SELECT 1 AS mine", "CREATE VIEW sources AS SELECT 2 AS mine")
    with famsql.open(store) as family:
        family.edit("set", "A1", "name=Al")
        assert family.sql("SELECT mine FROM details UNION SELECT mine FROM sources").rows() == [(1,), (2,)]
        family.close()
        directly(engine, "DROP TABLE details")
        family.edit("undo")
        assert family.sql("FROM details").count() == family.sql("FROM people").count()
