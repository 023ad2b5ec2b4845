"""A user's SQL gives DuckDB's rows on the other engines too, or is refused. DuckDB itself is the oracle."""

from datetime import date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest

import famsql

STAFF = pa.table(
    {
        "id": ["1", "2", "3", "10"],
        "manager": [None, "1", "1", "2"],
        "name": ["Ann Lee", "Émile", "bo", None],
        "hired": [date(2019, 12, 31), date(2020, 1, 31), date(2023, 6, 15), None],
        "pay": [None, 100, 250, 90],
        "hours": [2.5, 3.5, 1.26, -4.5],
        "team": ["x", "x", "y", None],
        "code": ["007", "7", "a", None],
        "agreed": ["true", "false", None, "true"],
        "remote": [True, False, True, None],
    }
)
ANSWERED = [
    "SELECT id, hired + 30, hired - DATE '2020-01-01' FROM details",
    "SELECT id, hired + INTERVAL 1 MONTH, hired - INTERVAL '2 years', date_add(hired, INTERVAL 3 DAY) FROM details",
    "SELECT id FROM details WHERE hired > DATE '2020-01-31' - 2 AND hired < current_date - 1",
    "SELECT max(day) - min(day) FROM (SELECT hired AS day FROM details)",
    "SELECT id, date_diff('year', hired, DATE '2024-01-01'), date_diff('months', hired, DATE '2024-01-01'), "
    "date_diff('day', hired, TIMESTAMP '2024-01-01 01:00:00') FROM details",
    "SELECT id, year(hired), month(hired), day(hired), strftime(hired, '%d %b %Y') FROM details",
    "SELECT id, hired > '2020-1-5', hired >= TIMESTAMP '2019-12-31 00:00:00', remote = 'true' FROM details",
    "SELECT id, hours::INT, cast(hours AS DECIMAL(5, 1)), try_cast(code AS INT), 'true'::BOOLEAN FROM details",
    "SELECT id, -pay // 7, -pay % 7, hours % 2, 2 * 3 || 4, log(pay) FROM details",
    "SELECT id, coalesce(id, '') = 2, code IN ('7', '8'), regexp_matches(name, 'B', 'i') FROM details",
    "SELECT descendant FROM ancestors WHERE generation = '2' OR ancestor = 2",
    "SELECT id FROM details QUALIFY row_number() OVER (PARTITION BY team ORDER BY pay DESC) = 1 ORDER BY pay LIMIT 2",
    "SELECT DISTINCT ON (1) team, id FROM details ORDER BY 1, 2 DESC LIMIT 2",
    "SELECT upper(team) AS big, sum(pay) / (SELECT sum(pay) FROM details) FROM details GROUP BY big",
    "SELECT id, code IS DISTINCT FROM '7', '10' IN (team, id), pay IN ('100', 250) FROM details",
    "SELECT id, if(NOT agreed, 1, 2), agreed = true FROM details WHERE NOT agreed OR (agreed)",
    "SELECT id, round(pay, -2), round(hours, 1), 2.5::INT, '2.5'::INT, try_cast('1e30' AS BIGINT) FROM details",
    "SELECT team, sum(pay) AS pay FROM details GROUP BY team HAVING pay > 95",
    "SELECT team, count(*) FROM details GROUP BY team QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1",
    "SELECT id, pay / 10 AS pay, rank() OVER (ORDER BY hired) AS place FROM details QUALIFY pay > 95 AND place > 1",
    "SELECT one.name, boss.name, one.pay + 1 FROM parents JOIN details one ON one.id = child JOIN details boss "
    "ON boss.id = parent QUALIFY row_number() OVER (PARTITION BY parent ORDER BY one.hired) = 1",
    "SELECT upper(team) AS team, count(*) FROM details GROUP BY 1 HAVING team = 'X'",
    "SELECT * FROM parents GROUP BY child, parent, role, kind",
    "SELECT count(*) FROM ancestors_of((SELECT min(child) FROM parents))",
]
# DuckDB refuses these too, where SQLite alone would answer with any row's value, or take a text for the number 0.
INVALID = [
    "SELECT team, id, count(*) FROM details GROUP BY team",
    "SELECT id, count(*) FROM details",
    "SELECT id FROM details WHERE id = (SELECT parent FROM parents)",
    "SELECT cast(team AS INT) FROM details",
    "SELECT sum(team) FROM details",
    "SELECT '31/12/2020'::DATE",
    "SELECT id FROM details WHERE hired > '12/31/2020'",
    "SELECT id FROM details WHERE hired > 2020-01-01",
]


@pytest.fixture(scope="module", params=["sqlite", pytest.param("spark", marks=pytest.mark.spark)])
def other(request):
    if request.param == "spark":
        request.getfixturevalue("java")
    with famsql.open(":memory:", engine=request.param) as family:
        family.load(STAFF)
        yield family


def comparable(value):
    """Remove the differences of type that docs/engines.md lists."""
    if isinstance(value, date | datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        return value.days
    return round(float(value), 9) if isinstance(value, float | Decimal) else value


def answer(family, sql):
    return [tuple(map(comparable, row)) for row in family.sql(sql).rows()]


def test_a_query_gives_duckdbs_rows(duck, other):
    duck.load(STAFF)
    for sql in ANSWERED:
        assert answer(other, sql) == answer(duck, sql) != [], sql


def test_a_parameter_takes_the_type_of_what_it_is_compared_with(other):
    sql = "SELECT id FROM details WHERE year(hired) = $year AND hired >= $day AND pay / 2 > $pay AND agreed = $no"
    parameters = {"year": "2020", "day": "2020-1-31", "pay": "40", "no": False}
    assert other.sql(sql, parameters=parameters).rows() == [("2",)]


def test_on_sqlite_an_aggregate_may_stand_beside_a_column_of_an_outer_query():
    with famsql.open(engine="sqlite") as family:
        family.load(STAFF)
        sql = "SELECT (SELECT count(*) + one.pay FROM parents) FROM details AS one WHERE id = '2'"
        assert family.sql(sql).rows() == [(3 + 100,)]


def test_a_query_that_duckdb_refuses_is_refused(duck, other):
    duck.load(STAFF)
    for sql in INVALID:
        for family in (duck, other):
            with pytest.raises(famsql.QueryError):
                family.sql(sql).rows()


def test_what_cannot_be_translated_is_refused(other):
    with pytest.raises(famsql.QueryError, match="need a list of columns"):
        other.sql("SELECT * FROM people QUALIFY row_number() OVER (ORDER BY id) = 1")
    with pytest.raises(famsql.QueryError, match="only day, month or year"):
        other.sql("SELECT date_diff('week', hired, current_date) FROM details")


def test_a_rewritten_column_keeps_its_title(other):
    assert other.sql("SELECT id, pay + 1 AS more, CAST(hours AS INT) FROM details").columns[1:] == [
        "more",
        "CAST(hours AS INT)",
    ]


def test_a_group_is_chosen_by_date_arithmetic(other):
    assert other.inbreeding(where="hired + 1 = '2020-01-01'").rows() == [("1", 0.0, "Ann Lee")]
