import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import oracle
import pyarrow.parquet as pq
import pytest
from helpers import (
    AWKWARD_IDS,
    MACROS_ON_COLUMNS,
    TWELVE_PAIRS,
    calls_of,
    chain,
    links_of,
    sibling_ladder,
    write,
    write_links,
)
from hypothesis import given
from hypothesis import strategies as st

import famsql
from famsql import PersonError, QueryError
from famsql.core.fast import grandparent_pairs
from famsql.engines import shortcuts
from famsql.engines.duckdb import shortcuts as duckdb_shortcuts
from famsql.graph import chunks
from famsql.load.sources import short_ids

NAMED = "id,name,born,sire / 1,José Strauß,1900, / 2,Mary Anne Windsor,1930,1 / 3,Tom,1960,2 / 4,Tom,1962,2 / Tom2,1,,"


@contextmanager
def shortcuts_taken():
    """Treats any pedigree as large, and gives a set that afterwards names the quick paths that gave the rows."""
    taken, quick = set(), duckdb_shortcuts.DuckDBShortcuts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcuts, "MANY", 0)
        numbered, distinct = calls_of(patch, quick, "_numbered_in_any_order"), calls_of(patch, quick, "distinct_links")
        reached, pairs = calls_of(patch, quick, "within_reach"), calls_of(patch, grandparent_pairs, "of_everyone")
        hashed = calls_of(patch, short_ids, "number")
        yield taken
    paths = {
        "numbered": numbered or any(result for _, result in hashed),
        "distinct_links": any("GROUP BY" not in query.sql for _, query in distinct),
        "within_reach": any(query is not links for (_, links, *_), query in reached),
        "grandparents": any(query is not None for _, query in pairs),
    }
    taken.update(name for name, was_taken in paths.items() if was_taken)


def test_the_hadoop_exercise(family, sample):
    family.load()
    assert family.grandparents().columns == ["grandchild", "grandparent"]
    assert family.grandparents().rows() == TWELVE_PAIRS
    assert family.grandparents("Mark").rows() == [("Mark", "Alice"), ("Mark", "Jesse")]
    assert family.grandchildren("Ben").rows() == [("Jone", "Ben"), ("Tom", "Ben")]


@pytest.mark.parametrize("many", [0, shortcuts.MANY], ids=["as if large", "small"])
@given(oracle.pedigrees())
def test_relations_equal_the_naive_definitions(family, monkeypatch, many, parents):
    monkeypatch.setattr(shortcuts, "MANY", many)
    family.load(write(oracle.as_table(parents)))
    lineage = oracle.lineage(parents)
    nearest = oracle.nearest(lineage)
    assert family.sql("FROM lineage").rows() == sorted(lineage)
    assert sorted(family.ancestors()) == sorted(nearest)
    assert family.grandparents().rows() == sorted((a, b) for a, b, n in lineage if n == 2)
    assert family.sql("FROM grandparents").rows() == family.grandparents().rows()
    assert family.siblings().rows() == sorted(oracle.siblings(parents))
    assert set(family.ancestors(generation=3)) == {row for row in lineage if row[2] == 3}
    assert set(family.ancestors(max_generation=2)) == {row for row in nearest if row[2] <= 2}
    assert family.sql("FROM generations").rows() == sorted((id, *oracle.generation(parents, id)) for id in parents)
    oldest, *_, youngest = parents
    for side, person, ask in ((0, youngest, family.ancestors), (1, oldest, family.descendants)):
        assert set(ask(person)) == {row for row in nearest if row[side] == person}
        assert set(ask(person, generation=2)) == {row for row in lineage if row[side] == person and row[2] == 2}
        assert set(ask(person, max_generation=1)) == {row for row in lineage if row[side] == person and row[2] == 1}


@given(st.lists(st.tuples(st.integers(1, 7), st.integers(1, 4)), min_size=1, max_size=25))
def test_the_shortcuts_on_a_link_list_with_repeats_and_many_parents(duck, steps):
    links = [(f"p{child}", f"p{child + step}") for child, step in steps]
    with shortcuts_taken() as taken:
        duck.read(write_links(links))
        assert links_of(duck) == sorted(set(links))
        assert duck.grandparents().rows() == sorted({(a, d) for a, b in links for c, d in links if b == c})
    has_three_parents = max(Counter(child for child, _ in set(links)).values()) > 2
    assert taken == {"numbered", "distinct_links", *([] if has_three_parents else ["grandparents"])}


def test_the_shortcuts_with_long_ids_gaps_in_the_numbers_and_a_deep_line(duck):
    ids = [f"{id} of a long line"[: 9 + n] for n, id in enumerate(AWKWARD_IDS)] + [f"p{n}" for n in range(30)]
    ids = [id.strip() for id in ids]
    with shortcuts_taken() as taken:
        duck.load(write("B,D / b,d", "gone.csv"), write_links(pairwise(ids)))
        duck.unload("gone.csv")
        assert duck.grandparents().rows() == sorted(zip(ids, ids[2:], strict=False))
        assert [ancestor for _, ancestor, _ in duck.ancestors(ids[0])] == ids[1:]
        assert [ancestor for _, ancestor, _ in duck.ancestors(ids[-4])] == ids[-3:]
    assert taken == {"numbered", "distinct_links", "grandparents", "within_reach"}


@given(oracle.pedigrees())
def test_links_in_small_chunks_give_the_same_pairs_and_no_cycle(duck, monkeypatch, parents):
    monkeypatch.setattr(chunks, "_CHUNK", 3)
    monkeypatch.setattr(shortcuts, "MANY", -1)
    pairs = calls_of(monkeypatch, grandparent_pairs, "of_everyone")
    duck.read(write(oracle.as_table(parents)))
    assert duck.grandparents().rows() == sorted((a, b) for a, b, n in oracle.lineage(parents) if n == 2)
    assert pairs[-1][1] is not None


def test_the_pairs_where_the_arrays_do_not_fit_in_memory(duck, sample, monkeypatch):
    monkeypatch.setattr(grandparent_pairs, "_BYTES_A_PERSON", 10**15)
    with shortcuts_taken() as taken:
        duck.read("input")
        assert duck.grandparents().rows() == TWELVE_PAIRS
    assert "grandparents" not in taken


@given(oracle.pedigrees(most=17), st.permutations(AWKWARD_IDS), st.booleans())
def test_the_streamed_pairs_are_the_views_in_every_format(monkeypatch, parents, ids, has_names):
    monkeypatch.setattr(grandparent_pairs, "_BATCH_PEOPLE", 2)
    id_of = dict(
        zip(parents, (f"{id} of a long line"[: len(id) + 3 * n].strip() for n, id in enumerate(ids)), strict=False)
    )
    rows = [
        {"id": id_of[one], "name": id_of[one] if has_names and n % 2 else None, "parent": id_of.get(parent)}
        for n, (one, its) in enumerate(parents.items())
        for parent in its or [None]
    ]

    def written(pairs):
        pairs.stream(piped := io.BytesIO())
        pairs.write("pairs.csv")
        pairs.write("pairs.parquet")
        unordered = sorted(pq.read_table("pairs.parquet").to_pylist(), key=repr)
        return piped.getvalue(), Path("pairs.csv").read_bytes(), unordered, pairs.arrow().to_pylist(), pairs.preview(3)

    with famsql.open(":memory:") as family:
        family.load(rows, columns="id=id")
        plain = written(family.grandparents())
        with shortcuts_taken() as taken:
            assert written(family.grandparents()) == plain
    assert "grandparents" in taken or not any(parents.values())


def test_no_query_walks_every_path(family):
    family.load(write_links(sibling_ladder(30)))
    assert family.ancestors("x").count() == 60
    assert family.descendants("a30").count() == 59
    assert family.sql("FROM lineage WHERE descendant = 'x'").count() == 60


def test_there_is_no_cap_on_generations(family):
    family.load(write_links(chain(5_000)))
    assert family.ancestors("p0").rows()[-1] == ("p0", "p5000", 5_000)


def test_any_text_is_an_id(family):
    family.load(write_links((child, "p") for child in AWKWARD_IDS))
    for person in AWKWARD_IDS:
        assert family.ancestors(person).rows() == [(person, "p", 1)]
        assert person in [row[0] for row in family.find(person)]


def test_names_stand_after_the_other_columns(family):
    family.load(write(NAMED))
    result = family.ancestors("mary anne windsor")
    assert result.columns == ["descendant", "ancestor", "generation", "descendant_name", "ancestor_name"]
    assert result.rows() == [("2", "1", 1, "Mary Anne Windsor", "José Strauß")]
    assert family.descendants("1").count() == 3  # an id wins over a name


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Tom", r"(?s)fits 2 people.*Tom \(3, b. 1960\).*Tom \(4, b. 1962\)"),
        ("Winds", "Did you mean Mary Anne Windsor"),
        ("Jsoe", "Did you mean José"),
        ("Zebedee", "famsql find"),
    ],
)
def test_an_unclear_person_is_never_guessed(family, typed, said):
    family.load(write(NAMED))
    with pytest.raises(PersonError, match=said):
        family.ancestors(typed)


@pytest.mark.parametrize(
    ("text", "ids"),
    [("JOSE", ["1"]), ("strauss", ["1"]), ("märy windsor", ["2"]), ("tom", ["3", "4", "Tom2"]), ("%", []), (".", [])],
)
def test_find_ignores_case_and_accents(family, text, ids):
    family.load(write(NAMED))
    assert [row[0] for row in family.find(text)] == ids


def test_sql_in_duckdbs_dialect(family, sample):
    family.load()
    assert family.sql("SELECT count(*)::TEXT FROM ancestors_of('Tom'); -- six").rows() == [("6",)]
    assert family.sql("SELECT id FROM people WHERE id ILIKE 'ma%' ORDER BY id DESC").rows() == [("Mary",), ("Mark",)]
    assert family.sql("SELECT id FROM people WHERE id LIKE 'ma%'").rows() == []
    assert family.sql("SELECT ';{}$x' AS text, 7 / 2 AS half").rows() == [(";{}$x", 3.5)]


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM famsql_links",
        "CREATE TEMP TABLE t AS SELECT 1",
        "COPY people TO 'leak.csv'",
        "WITH x AS (COPY people TO 'leak.csv') SELECT 1",
        "EXPLAIN ANALYZE COPY people TO 'leak.csv'",
        "SELECT 1; COPY people TO 'leak.csv'",
        "SELECT 1) AS a; COPY people TO 'leak.csv'; SELECT * FROM (SELECT 1",
        "ATTACH 'leak.csv' AS other",
        "VACUUM INTO 'leak.csv'",
        "SELEC 1",
        'SELECT "nope" FROM people',
        "",
    ],
)
def test_sql_that_writes_or_is_wrong_is_refused(family, tmp_path, sql):
    family.load(write("a,b"))
    with pytest.raises(QueryError) as refusal:
        family.sql(sql).rows()
    assert "\n" not in str(refusal.value) and "\x1b" not in str(refusal.value)
    assert not (tmp_path / "leak.csv").exists()


def test_data_frames(family, sample):
    family.load()
    result = family.ancestors("Lucy")
    expected = {"descendant": ["Lucy", "Lucy"], "ancestor": ["Ben", "Mary"], "generation": [1, 1]}
    assert result.arrow().to_pydict() == expected
    assert result.polars().to_dict(as_series=False) == expected
    assert result.pandas().to_dict("list") == expected


def test_two_families_read_one_store_at_once(engine, sample):
    famsql.open(engine=engine).load()
    with famsql.open() as one, famsql.open() as other:
        assert one.grandparents().rows() == other.grandparents().rows() == TWELVE_PAIRS


@pytest.mark.parametrize(("source", "rows"), MACROS_ON_COLUMNS.items())
def test_a_macro_takes_its_person_from_a_column(family, sample, source, rows):
    family.load()
    assert family.sql(f"SELECT count(*) FROM {source}").rows() == [(rows,)]


def test_a_macro_takes_a_number_for_that_id_alone(family):
    family.load(write("7,a / 007,b"))
    assert family.sql("FROM ancestors_of(7)").rows() == [("7", "a", 1)]


@pytest.mark.parametrize(
    ("sql", "ids"),
    [
        ("SELECT id, rank() OVER (ORDER BY born) AS r FROM people", "abcd"),
        ("SELECT id FROM people -- order by born", "abcd"),
        ("SELECT id, 'union all' AS said FROM people", "abcd"),
        ("SELECT id FROM (SELECT id FROM people ORDER BY born, id LIMIT 2) AS eldest", "bd"),
        ("SELECT id FROM people ORDER BY born", "dbca"),
        ("(SELECT id FROM people ORDER /* really */ BY (born) DESC LIMIT 2); -- ties go by id", "ab"),
        ("SELECT 'z' AS id UNION ALL SELECT 'y'", "zy"),
    ],
)
def test_sql_keeps_only_an_order_of_its_own(family, sql, ids):
    family.load(write("id,born,sire / d,1900, / c,1950,d / b,1950,d / a,1990,b"))
    assert "".join(row[0] for row in family.sql(sql)) == ids


@pytest.mark.parametrize(
    ("links", "kind"),
    [
        ("a,Mum,birth / a,Dad1,birth / b,Mum,birth / b,Dad2,birth / a,Dad2,adopted", "half"),
        ("a,Mum,birth / b,Mum,birth / b,Dad,birth / a,Dad,adopted", "unknown"),
        ("a,Mum,birth / a,Dad,birth / b,Mum,birth / b,Dad,birth / a,x,step / b,x,step", "full"),
        ("a,Mum,adopted / a,Dad,adopted / b,Mum,birth / b,Dad,birth", "adoptive"),
        ("a,Mum,foster / b,Mum,foster", "foster"),
        ("a,Mum,birth / b,Mum,step", "step"),
        ("a,Mum,other / b,Mum,birth", "non-birth"),
    ],
)
def test_only_birth_parents_make_full_or_half_siblings(family, links, kind):
    family.load(write(f"child,parent,kind / {links}"), follow="adopted,foster,step,other")
    assert family.siblings().rows() == [("a", "b", kind), ("b", "a", kind)]
    name = {"full": "sibling", "unknown": "sibling (other parent unknown)"}.get(kind, f"{kind} sibling")
    assert family.relate("a", "b").rows()[0][0] == name


def test_threads_that_share_a_family_get_their_own_rows(family):
    family.load(write_links(chain(40)))

    def ask(number):
        person, elder = f"p{number}", f"p{number + 2}"
        return family.grandparents(person).rows() + family.kinship(person, elder).rows()

    numbers = list(range(38)) * 2
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(ask, numbers))
    assert found == [[(f"p{n}", f"p{n + 2}"), (f"p{n}", f"p{n + 2}", 0.125)] for n in numbers]
