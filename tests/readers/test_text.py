"""Delimited text as people save and type it. ` / ` separates lines."""

import bz2
import gzip
import os
import re
import sys
from pathlib import Path

import pytest
from helpers import ids_of, links_of, refusal, write
from hypothesis import example, given, settings
from hypothesis import strategies as st

import famsql
from famsql import InputError, limits
from famsql.readers.text import delimited

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TOM = [("Lucy", "Mary"), ("Tom", "Lucy")]


@pytest.mark.parametrize(
    "text",
    [
        "Tom,Lucy / Lucy,Mary",
        "parent;child / Lucy;Tom / Mary;Lucy",
        "Tom, Lucy / Lucy,Mary",
        "parent_name,child_name / Lucy,Tom / Mary,Lucy",
        "child    parent /   Tom  Lucy / Lucy \t Mary  ",
        "Tom\xa0Lucy / Lucy\u3000Mary",
        "Tom Lucy\t / Lucy Mary\t",
        "Tom,\tLucy / Lucy,\tMary",
        "\ufeffChild ID\tParent.ID\r\nTom\tLucy\rLucy\tMary",
        "# parent child / Lucy Tom / Mary Lucy",
        "# parent child / Lucy,Tom / Mary,Lucy",
        "#parent,child / Lucy,Tom / Mary,Lucy",
        "# each line has a child and a parent / # / Tom Lucy / Lucy Mary",
        "Our family, 2024 /  / child,parent / Tom,Lucy / , /    / Lucy,Mary / ,",
        "Child parent list / child parent / Tom Lucy / Lucy Mary",
        "Exported:,today / By:,me / Farm:,Hill / Notes / More notes / child,parent / Tom,Lucy / Lucy,Mary",
        "sep=; / Tom;Lucy / Lucy;Mary",
        "```csv / child,parent / Tom,Lucy / Lucy,Mary / ```",
        "| child | parent | / |---|---| / | Tom | Lucy | / | Lucy | Mary |",
        '"child","parent" / "Tom",  "Lucy"  / "Lucy" ,\t"Mary"',
        '"child" "parent" / "1" "Tom" "Lucy" / "2" "Lucy" "Mary"',
        ",child,parent / 0,Tom,Lucy / 1,Lucy,Mary",
        "id,child,parent / 1,Tom,Lucy / 2,Lucy,Mary",
        "child,parent, / Tom,Lucy, / Lucy,Mary,",
        ",Tom,Lucy, / ,Lucy,Mary,",
        "child,parent / Tom,Lucy / \ufeffchild,parent / Lucy,Mary",
        "child,parent / Tom,Lucy / child,parent / Lucy,Mary",
        "孩子,父母 / Tom,Lucy / Lucy,Mary",
        "name,father,mother / Tom,,Lucy / Lucy,unknown,Mary",
        "Animal ID;Sire No.;Dam's ID / Tom;NA;Lucy / Lucy;-9;Mary",
        "id,name,mother id,mother name / Tom,T,Lucy,L / Lucy,L,Mary,M",
        'child,parent,note / Tom,Lucy,"two\nlines" / Lucy,Mary,',
    ],
)
def test_spellings_of_one_family(family, text):
    family.load(write(text))
    assert links_of(family) == TOM
    assert family.grandparents().rows()[0][:2] == ("Tom", "Mary")


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ('child,parent / # a note, with "commas / #12,Lot #5 / Lot #5,x', [("#12", "Lot #5"), ("Lot #5", "x")]),
        ("id,sire,dam / a,0,m / b,0,n", [("a", "m"), ("b", "n")]),
        ("id,sire,dam / 007,7,0", [("007", "7")]),
        ("id,sire,dam / 1,, / 2,1.0, / 3,2.0,", [("2", "1"), ("3", "2")]),
        ("id,sire,dam / 1,0.0,NA / 20,1.0,NA / 3,20.0,NA", [("20", "1"), ("3", "20")]),
        ("id,sire,dam / 1.0,0.0,0.0 / 2.0,1.0,0.0", [("2.0", "1.0")]),
        ("child,parent / v1.1,v1.0 / v2.1,v2.0", [("v1.1", "v1.0"), ("v2.1", "v2.0")]),
        ("id,sire,dam / a,f,m / a,f,m", [("a", "f"), ("a", "m")]),
        ("id,sire,dam / a,f, / a,,m", [("a", "f"), ("a", "m")]),
        ("child1,parent1 / parent1,x", [("child1", "parent1"), ("parent1", "x")]),
        ("Rothschild,Pat / Na,Nan", [("Na", "Nan"), ("Rothschild", "Pat")]),
        ("1,0 / 2,1", [("1", "0"), ("2", "1")]),
        ("1e3,T / true,1000", [("1e3", "T"), ("true", "1000")]),
        ("Jose\u0301,Ana / Luz,José", [("José", "Ana"), ("Luz", "José")]),
        ('child,parent / "Smith; Tom",  "b, jr"', [("Smith; Tom", "b, jr")]),
        ('Tom "T" Lee\tAnn Lee / Ann Lee\t5\'9"', [("Ann Lee", "5'9\""), ('Tom "T" Lee', "Ann Lee")]),
        ("id,parent / a,b / a,c / a,d", [("a", "b"), ("a", "c"), ("a", "d")]),
        ("id,sire,dam / k,p,p", [("k", "p"), ("k", "p")]),
        ("id,parent 1,parent 2 / k,p,p / k,p,p", [("k", "p"), ("k", "p")]),
        ("id,parent 1,parent 2 / k,p, / k,,p", [("k", "p")]),
    ],
)
def test_ids_and_links(family, text, links):
    family.load(write(text))
    assert links_of(family) == links
    assert ids_of(family) == sorted({person for link in links for person in link})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("child,parent / a,b / c,d / e,f,g", "line 4: 3 cells where 2 belong"),
        ("child,parent / a,b / c", "line 3: 1 cell where 2 belong"),
        ("a b / c d / e f g", "line 3"),
        ("a b / c d / e, f", "line 3.*one separator"),
        ('child,parent / a,b / "c,d / e,f', "line 3: an open quote"),
        ('child,parent / a,b / "c,d / e",f', "line 3.*line break"),
        ('child,parent / "a\nb",c', "line 2.*line break"),
        ('id,name,sire / a,"Al,f / b,Bo",g', "line 2.*stray quote"),
        ('child,parent,note / a,b,"two\nlines" / c,d,e,f', "line 4"),
        ("child,parent / ,b", "line 2: the row has no id"),
        ("child,parent / a,b / ?,b", "line 3.*--missing"),
        (f"child,parent / a,{'x' * 1001}", "line 2.*longer than 1000"),
        ("id,sire,dam / 9.82E+14,a,b", "line 2.*rounded"),
        ("id,sire,dam,kg / a,b,c,5 / Total,,,5", "line 3.*total"),
        ("child,parent,kind / a,b,godparent", 'line 2: the kind "godparent"'),
        ("child,parent,relationship / a,b,spouse", 'line 2: the role "spouse"'),
        ("id,sire,dam / a,f,m / a,g,m", "a has two fathers, f and g"),
        ("id,sex,sire / a,M,f / a,F,f", "a has two sexes"),
        ("a,b / b,c / c,a / d,a", "a -> b -> c -> a"),
        ("a,a / b,c", "a is their own parent"),
        ("grandchild,grandparent / a,b", "--columns"),
        ("source,target / a,b", "--columns"),
        ("foo,bar / 1,2 / 3,4 / 5,6", "--columns"),
        ("a,f,m / b,f,m", "--columns"),
        ("id,animal,sire / 1,a,b", "several columns for id"),
        ("id,vader_x,moeder_x / a,b,c", "no column for a parent"),
        ("id,sire,dam / 0,0,0 / 1,0,0", "--missing"),
        ("a,b / child,parent / b,c", "rows above it look like data"),
        ("kid,dad / dad,grandpa", "also people below it.*--header"),
        ("child,parent / a,b / parent,child / c,b", "second header"),
        ("id,sire / a,#REF!", "line 2.*spreadsheet error"),
        ("parent,child / a,b / Total,1", "line 3.*total"),
        ("dad,son / a,b", "looks like a header"),
        ("id,sire,Dam registration / a,f,m", "may or may not be the mother"),
        ("Tom / Lucy", "only one column"),
        ("child,parent", "nobody"),
        (b"", "nobody"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8 text"),
        (b"a,b\n\0\0\0\n", "not text"),
        ("José,Ana".encode("cp1252"), "--encoding"),
        ("a,b\n".encode("utf-16"), "--encoding"),
    ],
)
def test_refusals_name_the_cause_and_leave_no_store(engine, text, said):
    assert re.search(said, refusal(engine, write(text))[0])
    assert os.listdir() == ["family.csv"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Tom,0,Lucy / Lucy,0,Mary", {"columns": "id=1,father=2,mother=3"}),
        ("Strain,P,Q / Tom,Lucy, / Lucy,,Mary", {"columns": "id=Strain,parent=2,parent=3"}),
        ("grandchild,grandparent / Lucy,Tom / Mary,Lucy", {"columns": "child=2,parent=1"}),
        ("x,y / Tom,Lucy / Lucy,Mary", {"header": True}),
        ("Tom:Lucy / Lucy:Mary", {"delimiter": ":"}),
        ("Tom\t\tLucy / Lucy\tMary", {"delimiter": "space"}),
        ("Tom,Lucy\nLucy,Mary".encode("utf-16"), {"encoding": "utf-16"}),
        ("id,sire,dam / Tom,nil,Lucy / Lucy,,Mary", {"missing": "nil"}),
    ],
)
def test_options_settle_a_reading(family, text, options):
    family.load(write(text), **options)
    assert links_of(family) == TOM


def test_header_no_keeps_the_first_row(family):
    assert "no header" in str(family.load(write("child,parent / a,b"), header="no"))
    assert links_of(family) == [("a", "b"), ("child", "parent")]


def test_facts_roles_kinds_and_attributes(family):
    people = write("ID,Name,Gender,DOB,Died,Herd,Family / a,Ann,female,3 Mar 1950,2001-02-03,H1,F7 / z,,1,,,,", "p.csv")
    links = write(
        "child,parent,role,link type / a,f,,step / a,f,father,Biological / a,x,mother,adopted / b,NA,,", "l.csv"
    )
    summary = family.load(people, links)
    assert family.sql("FROM parents").rows() == [("a", "f", "father", "birth"), ("a", "x", "mother", "adopted")]
    assert family.sql("FROM people").rows() == [
        ("a", "Ann", "F", 1950, 2001),
        *[(id, None, None, None, None) for id in "bfx"],
        ("z", None, "M", None, None),
    ]
    assert family.sql("FROM attributes").rows() == [("a", "Family", "F7"), ("a", "Herd", "H1")]
    assert (summary.people, summary.links_by_kind) == (5, {"birth": 1, "adopted": 1})


@pytest.mark.parametrize(("cells", "said"), [("0, / b,a,1,", "only 0 and 1"), ("W,44197 / b,a,,", "no year shows")])
def test_unclear_facts_are_left_unknown_with_a_warning(family, cells, said):
    assert said in str(family.load(write(f"id,sire,sex,born / a,,{cells}")))
    assert family.sql("SELECT DISTINCT sex, born FROM people").rows() == [(None, None)]


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        ("98 99 01", [None, None, None]),
        ("98 99 1", [None, None, None]),
        ("1998 99 5", [1998, None, None]),
        ("-44 14 101", [-44, 14, 101]),
    ],
)
def test_a_year_without_its_century_is_left_unknown(family, cells, years):
    summary = family.load(write("id,sire,yob / a,,{} / b,a,{} / c,b,{}".format(*cells.split())))
    assert [born for _, born in family.sql("SELECT id, born FROM people")] == years
    assert ("four digits" in str(summary)) == (None in years)


def test_a_folder_is_read_as_hadoop_reads_it(family):
    write("child parent / a b", "in/part-00000")
    write(gzip.compress(b"b,c\n"), "in/part-00001.gz")
    write(bz2.compress(b"parent;child\nd;c\n"), "in/two.csv.bz2")
    write(zstd.compress(b"d\te\n"), "in/three.zst")
    write(b"", "in/part-00002")
    for unread in ("_SUCCESS", ".hidden", "result/part-r-00000", "_temporary/0/part-r-00000"):
        write("not,read", f"in/{unread}")
    write("e,f", "in/dt=1/part-r-00000")
    os.mkdir("in/empty")
    assert family.load("in").notes() == ["Warning: the subfolder in/result was not read."]
    assert links_of(family) == [("a", "b"), ("b", "c"), ("c", "d"), ("d", "e"), ("e", "f")]


def test_the_partitions_of_text_are_columns(family):
    write("child,parent / a,b", "in/kind=adopted/year=1/part-0.csv")
    write("a,c", "in/kind=birth/year=1/part-0.csv")
    family.load("in")
    assert family.sql("SELECT parent, kind FROM parents").rows() == [("b", "adopted"), ("c", "birth")]
    assert family.sql("FROM attributes").rows() == [("a", "year", "1")]


def test_names_are_taken_literally_before_they_are_taken_as_globs(family):
    write("a,b", "parent=x/a[1].csv")
    write("c,d", "parent=x/a1.csv")
    family.load("parent=x/a[1].csv")
    assert links_of(family) == [("a", "b")]
    family.load("parent=x/*.csv", replace=True)
    assert links_of(family) == [("a", "b"), ("c", "d")]


def test_loading_the_current_folder_passes_over_the_store(family):
    write("a,b")
    family.load(".")
    assert family.load(".").links == 1


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, zstd.compress])
def test_a_truncated_archive_is_refused_even_when_skipping_errors(family, compress):
    whole = compress("".join(f"c{n},p{n * n}\n" for n in range(50_000)).encode())
    with pytest.raises(InputError, match="cut short"):
        family.load(write(whole[:-2000], "cut.gz"), skip_errors=True)


def test_limits_on_lines_and_archives(duck, monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 1000)
    monkeypatch.setattr(limits, "EXPANDED_SIZE", 1_000_000)
    with pytest.raises(InputError, match="line 2 is longer"):
        duck.load(write("a,b / " + "c," * 1000))
    with pytest.raises(InputError, match="expands to over 200 times"):
        duck.load(write(gzip.compress(b"a,b\n" * 1_000_000)))


@pytest.mark.parametrize("row", ["c{0},p{0}\n", "c {0}\tp é{0}\r\n", "c{0}    p{0}\n"])
def test_python_does_not_split_the_rows_of_a_plain_file(duck, monkeypatch, row):
    lines_split = []
    split = delimited.split
    monkeypatch.setattr(
        delimited, "split", lambda lines, *rest: split((lines_split.append(1) or x for x in lines), *rest)
    )
    assert duck.load(write("".join(map(row.format, range(20_000))).encode())).links == 20_000
    assert 0 < len(lines_split) < 5_000


def test_an_error_far_into_a_plain_file_has_its_line(family):
    rows = "child,parent\n" + "".join(f"c{n},p{n}\n" for n in range(150_000))
    with pytest.raises(InputError, match="line 150002: the row has no id"):
        family.load(write(f"{rows},p\n".encode()))


PLAIN_CELLS = ["a", "b", "c", "d", "007", "é", "Lot #5", "x y", "NA", "\\", "'"]
ODD_CELLS = [
    "",
    " a",
    "b ",
    "# c",
    "#",
    '"d"',
    '"',
    "e\u0301",
    "\xa0a",
    "child",
    "parent",
    "\ufeffa",
    "---",
    "\x1a",
    "\x7f",
]


@st.composite
def nearly_plain_files(draw):
    separator = draw(st.sampled_from([",", "\t", ";", " ", "   "]))
    end = draw(st.sampled_from(["\n", "\r\n"]))
    cells = st.sampled_from(PLAIN_CELLS)
    rows = [[draw(cells), draw(cells)] for _ in range(draw(st.integers(1, 4)))]
    if draw(st.booleans()):
        draw(st.sampled_from(rows))[draw(st.integers(0, 1))] = draw(st.sampled_from([*ODD_CELLS, "a\rb", "a\n", "a,b"]))
    header = [["child", "parent"]] * draw(st.booleans())
    text = end.join(separator.join(row) for row in header + rows)
    return draw(st.sampled_from(["", "\ufeff", "# note\n"])) + text + draw(st.sampled_from(["", end, end * 2]))


@settings(max_examples=2 * settings.default.max_examples)
@example("child,parent\nchild,parent\na,b\n")
@example("a b\n\nc d\n? e\n")
@example("a b\n  \nc d\n? e\n")
@example("a,b\r\nc\r,d\n")
@given(nearly_plain_files())
def test_an_engines_own_scan_equals_the_python_reader(engine, text):
    def outcome(**options):
        with famsql.open(engine=engine) as family:
            try:
                family.read("file.txt", skip_errors=True, **options)
            except InputError as refusal:
                return str(refusal)
            return links_of(family), ids_of(family), family.check().rows()

    # Text in another encoding is never scanned, so the copy in UTF-16 takes the Python reader.
    Path("file.txt").write_bytes(text.encode())
    scanned = outcome()
    Path("file.txt").write_bytes(text.removeprefix("\ufeff").encode("utf-16"))
    assert scanned == outcome(encoding="utf-16")


def test_a_title_with_a_line_break(family):
    family.read(write('id,sire,"Weight / (kg)" / 2,1,4'))
    assert family.sql("FROM attributes").rows() == [("2", "Weight\n(kg)", "4")]
