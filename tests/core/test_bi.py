"""What BI tools and notebooks get: the bridge, the levels, integer ids, and queries with the caller's own inputs."""

import datetime
from collections import Counter
from decimal import Decimal
from pathlib import Path

import numpy as np
import oracle
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import calls_of, chain, in_terminal, run, sibling_ladder, write, write_links
from hypothesis import given
from hypothesis import strategies as st

import famsql
from famsql import InputError, QueryError, limits
from famsql.core.fast import ancestor_walks, restricted_views
from famsql.graph import walks

STAFF = "id,name,manager,root / 1,Ada,,x / 2,Bob,1,y / 3,,1,z / 10,Dee,2,w"
EXPLODED = """
    WITH RECURSIVE needed (part, items) AS (
        SELECT child, PerAssemblyQty FROM link_details WHERE parent = '749'
        UNION ALL
        SELECT child, items * PerAssemblyQty FROM needed JOIN link_details ON parent = part
    )
    SELECT part, sum(items) FROM needed GROUP BY part"""


def in_parquet(name):
    return sorted((tuple(row.values()) for row in pq.read_table(name).to_pylist()), key=repr)


def bridge_of(parents):
    return {(b, a, n) for a, b, n in oracle.nearest(oracle.lineage(parents))} | {(one, one, 0) for one in parents}


def test_adventureworks(any_engine, data):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB", integer_ids=True) as family:
        family.read(data / "tables" / "adventureworks_accounts.csv")
        family.export("levels", "bridge", output="bi")
        levels, bridge = pq.read_table("bi/levels.parquet"), pl.read_parquet("bi/bridge.parquet")
        assert (len(levels), len(set(levels["root"].to_pylist())), sum(levels["is_leaf"].to_pylist())) == (99, 3, 72)
        assert levels.column_names[-1] == "level_6"
        assert levels.schema.types[:6] == [pa.int64(), pa.int64(), pa.int32(), pa.bool_(), pa.string(), pa.string()]
        assert (len(bridge), bridge.dtypes) == (407, [pl.Int64, pl.Int64, pl.Int32])
        assert sorted(bridge.filter(descendant=3).rows()) == family.sql("FROM bridge WHERE descendant = 3").rows()

        with pytest.raises(InputError, match="filter='EndDate IS NULL'"):
            family.read(data / "tables" / "adventureworks_bom.csv")
        family.read(data / "tables" / "adventureworks_bom.csv", filter="EndDate IS NULL")
        counts = [family.sql(f"FROM {view}").count() for view in ("people", "link_details", "grandparents")]
        items = dict(family.sql(EXPLODED))
        assert (counts, len(items), sum(items.values()), items[2], items[491]) == ([325, 2383, 5024], 74, 464, 100, 72)


@given(oracle.pedigrees(), st.booleans())
def test_the_bridge_and_the_levels_equal_their_definitions(family, monkeypatch, parents, is_tree):
    monkeypatch.setattr(walks, "PIECE_ROWS", 4)
    parents = {person: its[:1] if is_tree else its for person, its in parents.items()}
    family.read(write(oracle.as_table(parents)))
    assert family.sql("FROM bridge").rows() == sorted(bridge_of(parents))
    family.export("bridge", "ancestors", "lineage", output="bi")
    for view in ("bridge", "ancestors", "lineage"):
        assert in_parquet(f"bi/{view}.parquet") == sorted(family.sql(f"FROM {view}"), key=repr)
    family.export("bridge", output="bridge.tsv")
    in_order = sorted(bridge_of(parents), key=lambda row: (row[1], row[0]))
    assert Path("bridge.tsv").read_text().splitlines()[1:] == ["\t".join(map(str, row)) for row in in_order]

    paths = [line[::-1] for person in parents for line in oracle.lines_up(parents, person) if not parents[line[-1]]]
    branches, deepest = {parent for its in parents.values() for parent in its}, max(map(len, paths))
    expected = [
        (path[-1], path[0], len(path), path[-1] not in branches, "|".join(path), *path, *[None] * (deepest - len(path)))
        for path in paths
    ]
    assert Counter(family.sql("FROM levels")) == Counter(expected)


def test_a_trees_parquet_needs_no_search(duck, monkeypatch):
    climbs = calls_of(monkeypatch, ancestor_walks, "climb_trees")
    duck.read(write(STAFF))
    duck.export("bridge", output="bridge.parquet")
    assert len(climbs) == 1 and len(in_parquet("bridge.parquet")) == 4 + 4


def test_levels_hold_names_and_a_branch_is_its_own_tree(family):
    family.load(write(STAFF))
    assert family.sql("SELECT path, level_3 FROM levels").rows() == [
        ("Ada", None),
        ("Ada|3", None),
        ("Ada|Bob", None),
        ("Ada|Bob|Dee", "Dee"),
    ]
    family.export("levels", output="bob.parquet", of="Bob", down=True)
    assert [row[:5] for row in in_parquet("bob.parquet")] == [
        ("10", "2", 2, True, "Bob|Dee"),
        ("2", "2", 1, False, "Bob"),
    ]
    family.export("levels", "bridge", output="public", format="csv", hide_living=True)
    assert "Ada" not in Path("public/levels.csv").read_text()


@pytest.mark.parametrize(
    ("links", "said"),
    [
        (sibling_ladder(40), "takes 20,000,000.*`bridge`"),
        ([("a|b", "c")], r"'a\|b' holds a \|"),
        (chain(limits.LEVELS), "takes 64 levels.*`bridge`"),
    ],
)
def test_levels_that_cannot_be_written_leave_the_old_file(family, links, said):
    family.read(write_links(links))
    with pytest.raises(QueryError, match=said):
        family.export("levels", output=write("old", "levels.csv"))
    assert Path("levels.csv").read_text() == "old\n"


@pytest.mark.slow
def test_the_deepest_levels(family):
    family.read(write_links(chain(limits.LEVELS - 1)))
    assert family.sql("SELECT level_64 FROM levels WHERE is_leaf").rows() == [("p0",)]


# Each query, and how many of its views can be walked from a few people. `{}` is a view.
RESTRICTED = {
    "SELECT * FROM {} WHERE descendant = 'p1'": 1,
    "SELECT * FROM {} AS v WHERE 'p2' = v.ancestor AND generation > 1 AND descendant <> 'p0'": 1,
    "SELECT * FROM {} WHERE descendant IN ('p1', 'nobody') OR (ancestor = 'p2' AND generation = 1)": 1,
    "SELECT 'é😀' AS x, * FROM \"{}\" WHERE descendant = $who": 1,
    "SELECT * FROM {} WHERE descendant IN (SELECT min(child) FROM parents)": 1,
    "SELECT * FROM {0} AS a JOIN {0} AS b USING (ancestor) WHERE a.descendant = 'p1' AND b.descendant = 'p2'": 2,
    "SELECT id, generation FROM people LEFT JOIN {} AS v ON v.ancestor = id AND v.descendant = 'p1'": 1,
    "WITH mine AS (SELECT * FROM {0} WHERE ancestor = 'p0') SELECT * FROM mine EXCEPT SELECT * FROM {0}": 1,
    "SELECT id FROM people LEFT JOIN {} AS v ON v.ancestor = id WHERE v.descendant IS NULL": 0,
    "SELECT id FROM people LEFT JOIN {} AS v ON v.ancestor = id WHERE coalesce(v.descendant, 'p1') = 'p1'": 0,
    "SELECT v.*, id FROM {} AS v LEFT JOIN people ON v.descendant = 'p1' AND id = v.ancestor": 0,
    "SELECT * FROM {} WHERE descendant = 'p1' OR generation = 2": 0,
    "SELECT * FROM {} WHERE descendant IN (SELECT child FROM parents WHERE parent = ancestor)": 0,
    "FROM {}, (SELECT 'p1' AS number) AS n WHERE descendant IN (SELECT id FROM people WHERE id = number)": 0,
    "FROM (SELECT 'p1' AS descendant) AS t JOIN {} USING (descendant) WHERE descendant > 'p0'": 0,
    "WITH people AS (SELECT 'p1' AS id) SELECT * FROM {} WHERE descendant NOT IN (SELECT id FROM people)": 0,
    "WITH {0} AS (SELECT 'p1' AS descendant) SELECT * FROM {0} WHERE descendant = 'p1'": 0,
}


@given(oracle.pedigrees(), st.sampled_from(["ancestors", "lineage", "bridge"]))
def test_a_restricted_view_gives_the_rows_of_the_whole_one(family, monkeypatch, parents, view):
    family.read(write(oracle.as_table(parents)))
    for template, walked in RESTRICTED.items():
        with monkeypatch.context() as patch:
            walks = calls_of(patch, restricted_views, "_rows")
            rows = family.sql(template.format(view), parameters={"who": "p2"}).rows()
            assert len(walks) == walked, template
            patch.setattr(restricted_views, "VIEWS", set())
            assert rows == family.sql(template.format(view), parameters={"who": "p2"}).rows(), template


def test_a_condition_that_cannot_see_the_view_does_not_restrict_it(duck):
    duck.read(write("b,a / c,b"))
    joined = "SELECT count(*) FROM ancestors, bridge JOIN people ON descendant = 'c'"
    assert duck.sql(joined).rows() == [(3 * 3 * 3,)]


def test_one_persons_ancestors_need_no_room_for_everyones():
    famsql.open().load(write_links(chain(3_000)))
    with famsql.open(memory_limit="20MB") as family:
        assert family.sql("SELECT max(generation) FROM bridge WHERE descendant = 'p9'").rows() == [(2_991,)]


def test_integer_ids_in_every_result(engine):
    with famsql.open(engine=engine, integer_ids=True) as family:
        family.load(write(STAFF))
        assert family.grandparents().rows() == [(10, 1, "Dee", "Ada")]
        assert family.ancestors("Dee").polars().rows() == [(10, 2, 1, "Dee", "Bob"), (10, 1, 2, "Dee", "Ada")]
        assert family.kinship("1", "2").rows()[0][:2] == (1, 2)
        assert (family.siblings("2").rows()[0][:2], family.find("Bob").rows()[0][0]) == ((2, 3), 2)
        assert [family.founders().rows()[0][0], family.inbreeding("2").rows()[0][0]] == [1, 2]
        assert (
            "Ada" in str(family.tree("Dee"))
            and ("siblings", "sibling (other parent unknown)", "3") in family.show("2").rows()
        )
        assert family.sql("SELECT id AS key, root FROM details WHERE id > 2").rows() == [(3, "z"), (10, "w")]
        assert family.sql("FROM ancestors_of(2)").rows() == [(2, 1, 1)]
        assert family.sql("SELECT ancestor FROM lineage WHERE descendant = 10").rows() == [(1,), (2,)]
        family.export(output="bi")
        assert in_parquet("bi/link_details.parquet")[0] == (10, 2, "w")
        assert in_parquet("bi/parents.parquet")[0][:2] == (10, 2)
    assert in_terminal("grandparents", "--integer-ids").split()[-6:-2] == ["10", "1", "Dee", "Ada"]


@pytest.mark.parametrize("id", ["007", "A1", "1.0", "+1", "-0", "1e3", "1_0", str(2**63)])
def test_an_id_that_would_change_as_an_integer_is_refused(engine, id):
    with famsql.open(engine=engine, integer_ids=True) as family:
        family.load(write_links([(id, 5), (5, 6)]))
        for ask in (family.grandparents, family.ancestors, lambda: family.sql("FROM people")):
            with pytest.raises(QueryError, match="Leave out integer_ids=True"):
                ask()


def test_a_problem_of_someone_who_is_not_in_the_store_has_no_integer(engine):
    with famsql.open(engine=engine, integer_ids=True) as family:
        family.load(write("1,2 / x,2"))
        family.edit("remove", "x")
        assert family.sql("SELECT person FROM edits").rows() == [(None,)]


def test_the_callers_values_and_frames(any_engine):
    day = datetime.date(2026, 5, 1)
    sales = pd.DataFrame({"seller": [10, 10, 3], "amount": [1.5, None, 4.0], "note": [" a ", "", None], "day": day})
    total = """
        SELECT ancestor, sum(amount) FROM bridge JOIN Sales ON seller = descendant
        WHERE ancestor IN (SELECT id FROM people) AND day >= $since AND amount < $most GROUP BY ancestor"""
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB", integer_ids=True) as family:
        family.read(write(STAFF))
        tables = {"sales": sales, "people": pl.DataFrame({"id": [1, 2]})}
        values = {"since": day, "most": Decimal(5), "unused": 1}
        assert family.sql(total, parameters=values, tables=tables).rows() == [(1, 5.5), (2, 1.5)]
        assert family.sql("SELECT note FROM sales WHERE seller = 10", tables=tables).rows() == [("",), (" a ",)]
        named = "SELECT name, '$id' AS kept FROM people WHERE id = $id OR name = $name"
        assert family.sql(named, parameters={"id": np.int64(2), "name": "' OR ''='"}).rows() == [("Bob", "$id")]
        for missing in (float("nan"), pd.NA):
            assert family.sql(named, parameters={"id": 2.0, "name": missing}).rows() == [("Bob", "$id")]
        with pytest.raises(QueryError, match=r"no value for \$id"):
            family.sql(named, parameters={"name": "Ada"})
        with pytest.raises(QueryError, match="cannot name a table"):
            family.sql("SELECT 1", tables={"x; DROP": sales})
        with pytest.raises(InputError, match="not a str"):
            family.sql("SELECT 1", tables={"x": "sales.csv"})


def test_a_pipe_gets_the_bridge_in_order():
    rows = run("export", "bridge", "--from", write("b,a"), "-o", "/dev/stdout").stdout.split()
    assert rows == ["ancestor", "descendant", "generation", *"aa0ab1bb0"]
