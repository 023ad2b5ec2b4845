"""The view `details`: one typed column for each attribute."""

from datetime import date
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from helpers import directly, unpack_format_1, write

import famsql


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


def test_repeated_records_stay_in_attributes(family):
    assert "several values of kg" in str(family.load(write("id,sire,kg,herd / a,x,10,H / a,x,12,H / a,x,NA,NA")))
    assert family.sql("FROM details").columns[5:] == ["herd"]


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
    family.load(write("id,sire / j,s"))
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
