"""Frames and lists follow the rules of any table."""

import json
from collections import namedtuple
from datetime import date, datetime
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from helpers import ids_of, links_of, views_of, write

import famsql
from famsql import InputError, StoreError
from famsql.engines import runner

COLUMNS = {
    "id": [1, 2, 3],
    "sire": [None, 1.0, 1.0],
    "dam": [float("nan"), 0.0, 2.0],
    "name": [" Jose\u0301", None, "a name longer than twelve bytes"],
    "born": [date(1990, 1, 2), None, date(2001, 3, 4)],
    "seen": [datetime(2020, 1, 2), None, None],
    "sold": [True, False, None],
    "kg": [Decimal("1.5"), Decimal("2.0"), None],
}
AS_TEXT = (
    "id,sire,dam,name,born,seen,sold,kg / 1,,,José,1990,2020-01-02,true,1.5 / 2,1,0,,,,false,2 / "
    "3,1,2,a name longer than twelve bytes,2001,,,"
)
ROWS = list(zip(*COLUMNS.values(), strict=True))
FRAMES = {
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas, nullable": lambda: pd.DataFrame(COLUMNS).convert_dtypes(),
    "pandas, by index": lambda: pd.DataFrame(COLUMNS).set_index("id"),
    "pandas, categories": lambda: pd.DataFrame(COLUMNS).astype({"sire": "category", "name": "category"})[::-1],
    "pandas, mixed": lambda: pd.DataFrame(COLUMNS | {"sire": [pd.NA, "1", 1.0], "dam": [pd.NaT, 0, np.int64(2)]}),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "polars, categories": lambda: pl.DataFrame(COLUMNS).cast({"name": pl.Categorical}),
    "arrow": lambda: pa.table(COLUMNS),
    "arrow, once only": lambda: pa.table(COLUMNS).to_reader(max_chunksize=2),
    "duckdb": lambda: duckdb.from_arrow(pa.table(COLUMNS)),
    "dicts": lambda: [dict(zip(COLUMNS, row, strict=True)) for row in ROWS],
    "tuples": lambda: [tuple(COLUMNS), *ROWS],
    "named tuples": lambda: list(map(namedtuple("Row", COLUMNS)._make, ROWS)),
}
VIEWS = ("people", "parents", "attributes")


@pytest.mark.parametrize("kind", FRAMES)
def test_a_frame_equals_its_csv(family, kind):
    family.read(write(AS_TEXT))
    expected = views_of(family, VIEWS)
    family.read(FRAMES[kind]())
    assert ids_of(family) == ["1", "2", "3"] and views_of(family, VIEWS) == expected


@pytest.mark.parametrize("make", [list, pd.DataFrame, lambda rows: pl.DataFrame(rows, orient="row")])
def test_two_columns_without_names_are_links(family, make):
    family.read(make([("Tom", "Lucy"), ("Lucy", "Ben")]))
    assert family.grandparents().rows() == [("Tom", "Ben")]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize(("id", "kind"), [(982000123456789012, "float64"), (20210001, "float32")])
def test_a_float_that_has_lost_digits_is_no_id(family, make, id, kind):
    with pytest.raises(InputError, match="has rounded the id"):
        family.read(make({"id": [id, 5], "sire": np.array([np.nan, id], kind)}))
    with pytest.raises(InputError, match="has rounded the id"):
        family.read([{"id": 5, "sire": np.array([id], kind)[0]}])


@pytest.mark.parametrize("make", [pa.table, pl.from_arrow, pa.Table.to_pandas])
@pytest.mark.parametrize("zone", ["Europe/Berlin", "+05:00"])
def test_unusual_types(family, make, zone):
    new_year = pa.array([datetime(2021, 1, 1)]).cast(pa.timestamp("us"))
    columns = {"id": [2], "sire": pa.array([1], "float32"), "dam": [None], "born": pc.assume_timezone(new_year, zone)}
    table = pa.table(columns | {"kg": pa.array([0.1], "float32"), "tags": [[1, 2]], "photo": [b"\xff"]})
    with pytest.raises(InputError, match="columns='ignore=photo'"):
        family.read(make(table))
    family.read(make(table), columns="ignore=photo")
    ((born, kg, tags),) = family.sql("SELECT born, kg, tags FROM details WHERE id = '2'").rows()
    assert (links_of(family), born, kg, json.loads(tags)) == (
        [("2", "1")],
        2021,
        pytest.approx(0.1, rel=2**-24),
        [1, 2],
    )


def test_a_sum_stays_whole(family):
    family.read([{"id": "a", "sire": "b", "n": 2**53 + 1}])
    assert list(family.sql("SELECT sum(n) AS n FROM details").pandas()["n"]) == [2**53 + 1]
    if family.engine == "duckdb":
        assert list(family.sql("SELECT sum(n) * 4096 AS n FROM details").pandas()["n"]) == [2.0**65]


def test_a_frame_is_never_the_same_source(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.load(pl.DataFrame({"child": ["a"], "parent": ["b"]}))
        again = pl.DataFrame({"child": ["b"], "parent": ["c"]})
        with pytest.raises(StoreError, match=r"from Polars frame\. Add append=True"):
            family.load(again)
        family.load([again, write("c,d")], append=True)
        assert links_of(family) == [("a", "b"), ("b", "c"), ("c", "d")]


def test_a_frame_can_be_checked_and_unloaded(duck):
    assert duck.check([("a", "b"), ("b", "a")]).has_errors
    duck.load(write("a,b"), pd.DataFrame({"child": ["b"], "parent": ["c"]}))
    assert duck.unload("pandas frame").lost == (1, 1)


@pytest.mark.parametrize(
    "given",
    [
        *(None, 7, {"child": ["a"]}, {("a", "b")}, iter([("a", "b")]), np.zeros((2, 2)), b"a.csv", [1, 2]),
        *([("a", "b"), "c"], pd.Series(["a"]), pl.Series(["a"]), pl.LazyFrame({"child": ["a"]})),
    ],
    ids=lambda given: type(given).__name__,
)
def test_anything_else_is_refused(duck, given):
    with pytest.raises(InputError, match="cannot read a value of the type"):
        duck.load(given)


def test_an_empty_frame_has_nobody(family):
    with pytest.raises(InputError, match="Found nobody"):
        family.load(pa.table(COLUMNS).slice(0, 0))


def test_pandas_keeps_types(family):
    family.read(write("id,born,sire,kg / 007,1990,x,1.0"))
    frame = family.sql("SELECT id, born, kg FROM details").pandas()
    assert pd.api.types.is_integer_dtype(frame["born"]) and pd.api.types.is_float_dtype(frame["kg"])
    assert (list(frame["id"]), list(frame["born"].isna())) == (["007", "x"], [False, True])


def test_iterating_streams_while_other_questions_are_asked(family, monkeypatch):
    monkeypatch.setattr(runner, "BATCH_ROWS", 2)
    family.read([(f"p{n}", f"p{n + 1}") for n in range(7)])
    people = family.sql("SELECT id FROM people")
    assert [(a, b) for (a,) in people for (b,) in people] == [(f"p{a}", f"p{b}") for a in range(8) for b in range(8)]
    assert [family.ancestors(id).count() for (id,) in people] == list(range(7, -1, -1))
    rows = iter(people)
    assert [next(rows), next(rows)] == [("p0",), ("p1",)]
    family.close()
    with pytest.raises(StoreError, match="closed"):  # so the rest had not been fetched
        next(rows)


BERLIN = pd.DataFrame({"id": ["a"], "sire": ["b"], "born": [pd.Timestamp("2020-01-01", tz="Europe/Berlin")]})


def test_a_pandas_frame_of_arrow_types_keeps_its_time_zone(family):
    family.load(BERLIN.convert_dtypes(dtype_backend="pyarrow"))
    assert family.sql("SELECT born FROM people WHERE id = 'a'").rows() == [(2020,)]


def test_a_categorical_column_keeps_its_time_zone(family):
    family.load(pa.Table.from_pandas(BERLIN.astype({"born": "category"})))
    assert family.sql("SELECT born FROM people WHERE id = 'a'").rows() == [(2020,)]


def test_parquet_keeps_its_time_zone(any_engine):
    BERLIN.to_parquet("pandas.parquet", coerce_timestamps="us")
    late = pl.Series([datetime(1999, 12, 31, 23)]).dt.replace_time_zone("America/Lima")
    pl.DataFrame({"id": ["c"], "sire": ["d"], "born": late}).write_parquet("polars.parquet")
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        family.read("pandas.parquet", "polars.parquet")
        assert family.sql("SELECT id, born FROM people WHERE born > 0").rows() == [("a", 2020), ("c", 1999)]


def test_polars_integers_of_128_bits(family):
    frame = pl.DataFrame(
        {"id": [2**100], "sire": [7], "note": [[1]]}, {"id": pl.UInt128, "sire": pl.Int128, "note": pl.List(pl.UInt128)}
    )
    family.load(frame, columns="ignore=note")
    assert links_of(family) == [(str(2**100), "7")]
