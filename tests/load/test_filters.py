"""--filter, and the tables of past and present links that need it."""

import datetime

import pandas as pd
import pytest
from helpers import ids_of, links_of, refusal, refused, run, write, write_gedcom

import famsql
from famsql import InputError

HISTORY = "id,manager,valid_to / A,, / Z,, / B,A,2021-12-31 / B,Z, / C,B,"
CURRENT = [("B", "Z"), ("C", "B")]
TODAY = datetime.date.today()
NEXT_YEAR = TODAY.year + 1
TYPED = """id,parent,qty,price,Unit Name,ok,flag,day,us,stamp,none
1,0,9,1.5,kg,true,Y,2020-01-31,1/31/2020,2020-01-31T00:00:00,
2,1,10,NA,m,FALSE,N,2021-06-01,6/1/2021,2021-06-01 00:00:00.000,
3,1,NULL,10.25,-,,Y,,12/31/9999,2021-06-01 14:00:00,"""
CONDITIONS = {
    "qty > 9": "2",
    "price < 2 OR qty IS NULL": "13",
    "parent IS NULL": "1",
    "\"unit name\" IS NOT NULL AND id <> '1'": "2",
    "ok": "1",
    "NOT flag": "2",
    "flag = true": "13",
    "qty LIKE '1%'": "2",
    "day < current_date AND (none IS NULL OR none > current_date)": "12",
    "us > DATE '2021-01-01'": "23",
    "coalesce(us, '2000-01-01') <= '2021-06-01'": "12",
    "\"Unit Name\" IN ('-', 'm') AND qty IS NULL": "3",
    "us = min(us) OVER () OR row_number() OVER (ORDER BY us DESC) = 1": "13",
    "stamp <= '2021-06-01'": "12",
    "row_number() OVER (PARTITION BY parent ORDER BY id DESC) = 1 -- the last": "13",
}


def with_rows(family):
    return "".join(id for (id,) in family.sql("SELECT DISTINCT id FROM attributes"))


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_sees_types_and_nulls(family, condition):
    family.read(write(TYPED), filter=condition)
    assert with_rows(family) == CONDITIONS[condition]


@pytest.mark.spark
def test_conditions_on_spark(java):
    with famsql.open(engine="spark", threads=2, memory_limit="3GB") as family:
        family.read(write(TYPED), filter=" AND ".join(f"({it})" for it, ids in CONDITIONS.items() if "2" in ids))
        assert with_rows(family) == "2"


def test_a_filter_may_name_columns_that_are_not_loaded(family):
    family.read(write("child,parent,old / a,b,1 / a,c,0"), columns="ignore=old", filter="old = 0")
    assert (links_of(family), family.sql("FROM attributes").rows()) == ([("a", "c")], [])
    family.read(write("a,b,1 / a,c,0"), columns="child=1,parent=2", filter='"3" = 1')
    assert links_of(family) == [("a", "b")]
    for year in (2020, 2021):
        write(f"id,parent / a,p{year}", f"chart/year={year}/part.csv")
    family.read("chart", filter="year = 2021")
    assert links_of(family) == [("a", "p2021")]


def test_a_typed_source_keeps_its_types_and_its_words(family):
    frame = pd.DataFrame({"id": ["a", "b"], "parent": "p", "region": ["NA", None], "code": ["10", "9"]})
    family.read(frame, filter="region = 'NA' AND code < '9'")
    assert links_of(family) == [("a", "p")]


def test_a_filter_is_remembered_and_judged_anew(family):
    write(HISTORY, "staff/1.csv")
    write("id,manager,valid_to / D,C,", "staff/2.csv")
    assert "The filter kept 5 of 6 rows." in str(family.load("staff", filter="valid_to IS NULL"))
    write("id,manager,valid_to / D,C,2026-01-01", "staff/2.csv")
    assert family.load("staff").lost == (1, 1) and links_of(family) == CURRENT
    family.load("staff", filter="true")
    assert len(links_of(family)) == 4


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("valid_to IS NULL; DROP TABLE famsql_person_ids", "syntax error"),
        ("validto IS NULL", "no single column 'validto'. The columns are id, manager, valid_to"),
        ("true); DELETE FROM famsql_person_ids; SELECT (true", "not one condition"),
        ("EXISTS (WITH x AS (COPY (SELECT 1) TO 'out.csv') SELECT 1)", "cannot be used"),
        ("id IN (SELECT id FROM people)", "only the columns of the row"),
        ("id = 'nobody'", "keeps no row of family.csv"),
        ("id > 5", "id is text"),
        ("valid_to > 'soon'", "valid_to is a date"),
        ("manager", "neither true nor false"),
        ("id > current_date", "'A' is not surely one day"),
        ("count(*) > 1 AND nonsense(id)", "cannot be used"),
    ],
)
def test_a_bad_filter_changes_nothing(family, condition, said):
    family.load(write(HISTORY), filter="valid_to IS NULL")
    with pytest.raises(InputError, match=said):
        family.load("family.csv", filter=condition)
    assert links_of(family) == CURRENT
    assert family.sql("SELECT options FROM sources").rows() == [("--filter 'valid_to IS NULL'",)]


def test_dates_that_read_two_ways_and_gedcom_are_refused(duck):
    with pytest.raises(InputError, match="'01/02/2020' is not surely one day"):
        duck.load(write("id,parent,since / a,b,01/02/2020"), filter="since < '2020-01-15'")
    with pytest.raises(InputError, match="GEDCOM, which has no columns"):
        duck.load(write_gedcom("0 @I1@ INDI"), filter="true")


@pytest.mark.parametrize(
    ("title", "ended", "current"),
    [
        ("valid_to", "2021-12-31", ""),
        ("is_current", "false", "TRUE"),
        ("EndDate", "2021-12-31 00:00:00.000", "NULL"),
        ("End Date", "31/12/2021", "31/12/9999"),
        ("end", "20211231", "99991231"),
        ("dbt_valid_to", "2021-12-31 08:00:00+00", ""),
        ("effective_to", "2021", "present"),
        ("valid_to", "2021-12-31", "0000-00-00"),
        ("valid_to", "01/02/2021", "01/01/9999"),
        ("valid_until", "2021-12-31", f"{NEXT_YEAR}-12-31"),
        ("valid_to", "01/02/2021", "01/01/2099"),
        ("valid_to", "2021-12-31", "1900-01-01"),
        ("valid_to", "44561", "2958465"),
        ("to", "2021-12-31", "infinity"),
        ("is_deleted", "true", "false"),
        ("status", "Inactive", "Active"),
        ("is_current", "0.0", "1.0"),
        ("active", "0", "1"),
        ("Active", "No", "on leave"),
        ("CurrentFlag", "", "X"),
    ],
)
def test_a_history_is_refused_with_the_filter_for_today(engine, title, ended, current):
    rows = [f"{link},{ended if link == 'B,A' else current}" for link in ("A,", "Z,", "B,A", "B,Z", "C,B")]
    said, advised = refusal(engine, write(" / ".join([f"id,manager,{title}", *rows])))
    assert "is a history" in said
    assert list(advised.values()) == [CURRENT, [("B", "A"), *CURRENT]]


@pytest.mark.parametrize(
    ("begun", "ends", "begins", "never"),
    [
        ("2020-01-01", f"{NEXT_YEAR}-06-01", f"{NEXT_YEAR}-06-01", ""),
        ("1/1/2020", f"6/1/{NEXT_YEAR}", f"6/1/{NEXT_YEAR}", "12/31/9999"),
        ("2020-01-01", f"{NEXT_YEAR}-06-01", f"{NEXT_YEAR}-06-01", "infinity"),
        ("2020-01-01", TODAY, TODAY + datetime.timedelta(1), "9999-12-31"),
    ],
)
def test_a_move_that_has_not_begun_is_not_current(engine, begun, ends, begins, never):
    moves = f"B,Z,{begun},{ends} / B,A,{begins},{never} / C,B,{begun},{never}"
    _, advised = refusal(engine, write(f"id,manager,valid_from,valid_to / {moves}"))
    assert next(iter(advised.values())) == CURRENT


def test_an_ended_line_of_a_bill_of_materials_is_history(engine):
    _, advised = refusal(engine, write("parent,child,qty,valid_to / bike,old,4,2022-01-01 / bike,new,4,"))
    assert next(iter(advised.values())) == [("new", "bike")]


def test_a_filter_may_drop_every_managers_own_row(family):
    family.read(write("id,manager,region / 1,,EU / 2,1,NA / 3,1,EU"), filter="id = 3")
    assert links_of(family) == [("3", "1")]


def test_a_window_sees_one_named_source(family):
    files = write("id,parent,v / a,p,1", "x.csv"), write("id,parent,v / b,p,2", "y.csv")
    family.read(*files, filter="v = max(v) OVER ()")
    assert links_of(family) == [("a", "p"), ("b", "p")]


def test_a_filter_may_add_days_to_a_date(family):
    family.read(write("id,parent,until / a,p,2020-01-31 / b,p,2020-02-01"), filter="until + 30 > DATE '2020-03-01'")
    assert links_of(family) == [("b", "p")]


LATEST = "{0} IS NOT DISTINCT FROM max(CASE WHEN {0} < current_date + 1 THEN {0} END) OVER (PARTITION BY id)"


@pytest.mark.parametrize(
    ("title", "old", "new", "future"),
    [
        ("effective_date", "2019-01-01", "2022-03-01", "2099-01-01"),
        ("start_date", "31/01/2019", "01/03/2022", "01/01/2099"),
        ("valid_from", "", "2022-03-01", "2099-01-01"),
    ],
)
def test_a_history_that_has_only_start_dates_is_refused(family, title, old, new, future):
    rows = f"1,,{old},on / 2,,{old},on / 1.10,1,{old},on / 1.10,2,{new},on / 1.10,1,{future},on / 1.1,1,{old},on"
    file = write(f"id,manager,{title},status / {rows}")
    with pytest.raises(InputError, match=r"may be a history: '1\.10' has rows") as refusal:
        family.load(file)
    assert f"--filter '{LATEST.format(title)}'" in refusal.value.message
    family.load(file, filter=LATEST.format(title))
    assert links_of(family) == [("1.1", "1"), ("1.10", "2")]


def test_an_appended_row_with_a_later_start_needs_update(family):
    family.load(write("id,manager,effective_date / A,, / Z,, / B,A,2019-01-01"))
    moved = write("id,manager,effective_date / B,Z,2022-01-01", "moved.csv")
    with pytest.raises(InputError, match="Add update=True"):
        family.load(moved, append=True)
    family.load(moved, update=True)
    assert links_of(family) == [("B", "Z")]


@pytest.mark.parametrize(
    "text",
    [
        "child,parent,role,valid_from / c,a,father,2015-01-01 / c,b,mother,2020-01-01",
        "child,parent,kind,valid_from / c,a,birth,2015-01-01 / c,b,adopted,2020-01-01",
        "assembly,component,valid_from / a,c,2015-01-01 / b,c,2020-01-01 / top,a,2015-01-01",
    ],
)
def test_start_dates_make_no_history_where_several_parents_are_usual(family, text):
    family.load(write(text))
    assert {("c", "a"), ("c", "b")} <= set(links_of(family))


def test_two_managers_since_one_day_are_no_history(family):
    family.load(write("id,manager,valid_from / A,, / Z,, / B,A,2019-01-01 / B,Z,2019-01-01"))
    assert links_of(family) == [("B", "A"), ("B", "Z")]


def test_the_command_lines_advice_can_be_pasted():
    said = refused("load", write(HISTORY))
    assert "--filter 'valid_to IS NULL OR valid_to > current_date'" in said
    assert run("grandparents", "--from", "family.csv", "--filter", "valid_to IS NULL").stdout.split()[2:] == ["C", "Z"]


@pytest.mark.parametrize(
    "rows",
    ["A,, / B,A,2021-12-31 / C,A,", "A,, / B,A,2021-12-31 / B,A,", "A,, / Z,, / B,A,9999-12-31 / B,Z,9999-12-31"],
)
def test_leavers_returns_and_two_current_managers_are_no_history(family, rows):
    family.load(write(f"id,manager,valid_to / {rows}"))
    assert "B" in ids_of(family)


def test_a_history_may_lie_in_two_files_but_an_update_is_none(family):
    family.load(write("id,manager,valid_to / A,, / Z,, / B,A,2021-12-31"))
    with pytest.raises(InputError, match=r"family\.csv is a history.*Load that file again first"):
        family.load(write("id,manager,valid_to / B,Z, / C,B,", "new.csv"), append=True)
    family.load("new.csv", update=True)
    assert links_of(family) == CURRENT
