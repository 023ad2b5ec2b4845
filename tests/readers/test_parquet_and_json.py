"""Tables whose cells have types."""

import datetime
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import links_of, refusal, write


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
