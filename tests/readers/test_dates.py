"""Dates, and the checks that rest on them. Other calendars' days are from published conversions."""

import datetime
from pathlib import Path

import pytest
from helpers import write, write_gedcom
from hypothesis import given
from hypothesis import strategies as st

from famsql import days
from famsql.gedcom.write import values
from famsql.readers import dates

YEAR = 1950, "1950-01-01", "1950-12-31"
DAY = 1950, "1950-01-31", "1950-01-31"
ABOUT = 1950, "1940-01-01", "1960-12-31"
RANGE = None, "1925-01-01", "1935-12-31"
EVERYWHERE = {
    **dict.fromkeys(["1950", "1950.0", "1950-00-00", "Spring 1950", "(1950)", "INT 1950 (aged 3)", "AD 1950"], YEAR),
    **dict.fromkeys(["31 JAN 1950", "31/01/1950", "1/31/1950", "1950-01-31 10:00", "19500131", "31011950"], DAY),
    **dict.fromkeys(["Jan 31, 1950", "31-Jan-1950", "31st January 1950", "31.1.1950", "１９５０年1月31日"], DAY),
    **dict.fromkeys(["1950-01-31T10:00:00+0100", "31. Januar 1950", "Tuesday, January 31, 1950 1:00 PM"], DAY),
    **dict.fromkeys(
        ["ABT 1950", "c.1950", "about 1950", "EST 1950", "CAL 3 MAY 1950", "1950?", "~1950", "<1950>"], ABOUT
    ),
    **dict.fromkeys(["BEF 1900", "bef. 1900", "before 1900", "<1900", "TO 1899"], (None, None, "1899-12-31")),
    **dict.fromkeys(["AFT 1920", "after 1920", ">1920", "FROM 1921"], (None, "1921-01-01", None)),
    **dict.fromkeys(["BET 1925 AND 1935", "FROM 1925 TO 1935", "1925-1935", "1925–35", "Bet. 1925 - 1935"], RANGE),
    "BET JAN 1925 AND 3 MAR 1925": (1925, "1925-01-01", "1925-03-03"),
    "BET 3 AND 5 MAR 1900": (1900, "1900-03-03", "1900-03-05"),
    "BET MAR AND MAY 1900": (1900, "1900-03-01", "1900-05-31"),
    **dict.fromkeys(["180?", "180_"], (None, "1800-01-01", "1809-12-31")),
    "ABT 999?": (999, "0979-01-01", "1019-12-31"),
    "@#DJULIAN@ 29 FEB 1700": (1700, "1700-03-11", "1700-03-11"),
    **dict.fromkeys(["@#DJULIAN@ FEB 1700", "JULIAN 30 FEB 1700"], (1700, "1700-02-11", "1700-03-11")),
    "@#DJULIAN@ 28 FEB 1700": (1700, "1700-03-10", "1700-03-10"),
    "@#DJULIAN@ 29 FEB 1701": (1701, "1701-02-12", "1701-03-11"),
    **dict.fromkeys(["efter 1800", "po 1800", "1800 (after)"], (None, "1801-01-01", None)),
    **dict.fromkeys(["przed 1800", "före 1800", "1800 (before)"], (None, None, "1799-12-31")),
    **dict.fromkeys(["185-", "185*"], (None, "1850-01-01", "1859-12-31")),
    "18--": (None, "1800-01-01", "1899-12-31"),
    "3 maj 1850": (1850, "1850-05-03", "1850-05-03"),
    **dict.fromkeys(["1950 (aged 3)", "Q1 1950", "late 1950", f"INT 1950 ({'long ' * 60})"], YEAR),
    **dict.fromkeys(["после 1800", "1800 után", "1800年以后", "1800 or later", "1800 (or later)", "alive in 2020"]),
    **dict.fromkeys(["1800+", "1800-", "..1800", "1800 ->", "ABT ennen 1800", "1 JAN 1800 10:00 or so", "1800s-ish"]),
    "FROM 1950 TO 85": (None, "1950-01-01", "1985-12-31"),
    "1950 - 01 - 31": DAY,
    **dict.fromkeys(["??/??/1950", "__ ___ 1950"], YEAR),
    **dict.fromkeys(["31 I 1950", "31.I.1950"], DAY),
    "5 III 1850": (1850, "1850-03-05", "1850-03-05"),
    **dict.fromkeys(["[1950]", "1950 abt", "probably 1950"], ABOUT),
    "1950s": (None, "1950-01-01", "1959-12-31"),
    "1950/51": (1950, "1950-01-01", "1951-12-31"),
    "1056/1060": (None, "1056-01-01", "1060-12-31"),
    "11 FEB 1731/32": (1732, "1732-02-11", "1732-02-11"),
    "11 FEB 1699/00": (1700, "1700-02-11", "1700-02-11"),
    "FEB 1900": (1900, "1900-02-01", "1900-02-28"),
    "31 FEB 1904": (1904, "1904-02-01", "1904-02-29"),
    "01/02/2020": (2020, "2020-01-02", "2020-02-01"),
    "2 APR 742": (742, "0742-04-02", "0742-04-02"),
    "23 AD": (23, "0023-01-01", "0023-12-31"),
    "@#DJULIAN@ 85": (85, "0084-12-30", "0085-12-29"),
    "@#DJULIAN@ 4 OCT 1582": (1582, "1582-10-14", "1582-10-14"),
    "JULIAN 25 OCT 1917": (1917, "1917-11-07", "1917-11-07"),
    "@#DHEBREW@ 5 IYR 5708": (1948, "1948-05-14", "1948-05-14"),
    "HEBREW 5708": (None, "1947-09-15", "1948-10-03"),
    "@#DFRENCH R@ 18 BRUM 8": (1799, "1799-11-09", "1799-11-09"),
    **dict.fromkeys(["44 B.C.", "-44", "15 MAR 44 BCE", "0044-03-15 (BC)"], (-44, None, None)),
    **dict.fromkeys(["(see page 1234)", "see page 1234", "(aged 100 years)", "@#DHIJRI@ 1 MUHAR 1350"]),
    **dict.fromkeys(["10 JAN", "31/01/50", "0", "0000-00-00", "18294", "9999", "BEF", "BET", "not 1900"]),
}


@pytest.mark.parametrize("style", [dates.Style(), dates.Style(whole_years=True)])
def test_spellings(style):
    read = {text: dates.read(text, style) for text in EVERYWHERE}
    assert {text: date and (date.year, *map(days.iso, date[1:])) for text, date in read.items()} == EVERYWHERE


@given(st.dates(), st.integers(0, 4000), st.sampled_from([5, 7]), st.sampled_from(["", "first", "last"]))
def test_a_date_is_written_as_gedcom_reads_it(date, length, version, is_open):
    first = date.toordinal() % 1_000_000 - 30_000
    assert first < 1 or days.parts(first) == datetime.date.fromordinal(first).timetuple()[:3]
    span = dates.Date(None, None if is_open == "first" else first, None if is_open == "last" else first + length)
    style = dates.Style(whole_years=True, bounds_are_included=version == 7)
    assert dates.read(values.date("", span, version == 7), style)[1:] == span[1:]


def events(family):
    return [tuple(cell and str(cell) for cell in row) for row in family.sql("FROM events")]


def test_a_tables_other_dates_show_which_number_is_the_day(family):
    family.load(write("id,sire,dob,dod / a,,01/02/2020,13/02/2020 / b,a,BEF 2019,"))
    assert events(family) == [
        ("a", "birth", "01/02/2020", "2020-02-01", "2020-02-01", None),
        ("a", "death", "13/02/2020", "2020-02-13", "2020-02-13", None),
        ("b", "birth", "BEF 2019", None, "2018-12-31", None),
    ]
    assert family.sql("SELECT born FROM people").rows() == [(2020,), (None,)]


@pytest.mark.parametrize("short", ["12 MAR 85", "85", "ABT 85", "BEF MAR 85", "BET 85 AND 90", "@#DJULIAN@ 85"])
def test_a_gedcom_year_without_a_century_is_unknown_and_is_exported_as_it_was(family, short):
    family.load(write_gedcom(f"0 @I1@ INDI / 1 BIRT / 2 DATE {short} / 1 DEAT / 2 DATE 2020"))
    assert events(family)[0] == ("I1", "birth", short, None, None, None)
    assert [row[1] for row in family.check(ignore="no_links")] == ["unreadable_value"]
    family.export(output="out.ged")
    assert f"1 BIRT\n2 DATE {short}\n" in Path("out.ged").read_text()


def test_a_short_year_stands_beside_other_years_of_antiquity(family):
    roman = "0 @I1@ INDI / 1 BIRT / 2 DATE 12 MAR 85 / 1 DEAT / 2 DATE 138"
    family.load(write_gedcom(f"{roman} / 0 @I2@ INDI / 1 BIRT / 2 DATE 1950"))
    assert family.sql("SELECT born FROM people").rows() == [(85,), (1950,)]


def test_a_word_that_is_not_known_leaves_no_year(family):
    family.load(write("id,sire,born / a,,ennen 1800 / b,a,1830"))
    assert family.sql("SELECT id, born FROM people").rows() == [("a", None), ("b", 1830)]
    assert [row[1] for row in family.check()] == ["unreadable_value"]


def test_updates_and_edits_change_the_date_and_keep_the_place(family):
    family.load(write_gedcom("0 @I1@ INDI / 1 BIRT / 2 DATE 1900 / 2 PLAC York / 1 DEAT / 2 DATE (see page 1234)"))
    unread = ("I1", "death", "(see page 1234)", None, None, None)
    assert "unreadable_value" in [row[1] for row in family.check()]
    family.load(write("id,born / I1,AFT 1901"), update=True)
    assert events(family) == [("I1", "birth", "AFT 1901", "1902-01-01", None, "York"), unread]
    assert family.sql("SELECT born, died FROM people").rows() == [(None, None)]
    family.edit("set", "I1", "born=1903-04-05")
    assert events(family) == [("I1", "birth", "1903-04-05", "1903-04-05", "1903-04-05", "York"), unread]
    family.edit("set", "I1", "born=")
    assert events(family) == [("I1", "birth", None, None, None, "York"), unread]
    family.unload("tree.ged")
    assert events(family) == []


def test_a_duplicates_birth_keeps_its_own_date_and_place(family):
    births = ["2 DATE 1850 / 2 PLAC York", "2 PLAC Yorkshire", "2 DATE MAR 1850 / 2 PLAC Leeds"]
    family.load(write_gedcom(" / ".join(f"0 @I{n}@ INDI / 1 BIRT / {lines}" for n, lines in enumerate(births))))
    for duplicate in ("I1", "I2"):
        family.edit("merge", "I0", duplicate)
    assert {(row[2], row[5]) for row in events(family)} == {
        ("1850", "York"),
        (None, "Yorkshire"),
        ("MAR 1850", "Leeds"),
    }


def test_disputed_years_leave_no_event(family):
    family.load(write("id,sire,born / a,f,1990 / a,f,1991 / b,f,1990 / b,f,1990"), skip_errors=True)
    assert [row[:3] for row in events(family)] == [("b", "birth", "1990")]


@pytest.mark.parametrize(
    ("mother_born", "mother_died", "child_born", "rules"),
    [
        ("1900", "1980", "1925", []),
        ("BEF 1930", "AFT 1900", "1925", []),
        ("ABT 1920", "ABT 1920", "ABT 1918", []),
        ("BET 1890 AND 1930", "", "1925", []),
        ("1 JAN 1900", "", "1 JAN 1912", []),
        ("1900", "", "1956", []),
        ("1 JAN 1900", "", "1 DEC 1911", ["parent_too_young"]),
        ("AFT 1920", "", "1925", ["parent_too_young"]),
        ("BEF 1860", "", "1925", ["parent_too_old"]),
        ("AFT 1930", "", "1925", ["born_before_parent"]),
        ("1900", "BEF 1923", "1925", ["born_after_parent_died"]),
        ("1900", "AFT 2024", "1925", ["impossible_lifespan"]),
        ("21 FEB 1875", "4 AUG 1997", "1898", []),
        ("BET JUL 1900 AND JUN 1901", "1800", "", ["died_before_birth"]),
        ("2 MAY 1900", "1 MAY 1900", "", ["died_before_birth"]),
    ],
)
def test_the_bounds_decide(duck, mother_born, mother_died, child_born, rules):
    mother = f"0 @M@ INDI / 1 BIRT / 2 DATE {mother_born} / 1 DEAT / 2 DATE {mother_died}"
    tree = write_gedcom(f"{mother} / 0 @C@ INDI / 1 BIRT / 2 DATE {child_born} / 0 @F1@ FAM / 1 WIFE @M@ / 1 CHIL @C@")
    assert [row[1] for row in duck.check(tree) if row[3]] == rules


def test_human_limits_leave_mice_alone_unless_asked(family):
    family.load(write("id,dam,born / m,,2020-11-01 / calf,m,2020-02-01 / pup,m,2021-01-01 / late,m,2099"))
    assert [row[1:3] for row in family.check()] == [("born_before_parent", "calf")]
    assert family.check(min_parent_age=0.15, ignore="born_before_parent").rows() == []
    assert [row[2] for row in family.check(min_parent_age=0.2)] == ["calf", "pup"]
