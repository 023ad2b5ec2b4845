"""What an earlier job left: parts in Hadoop's codecs, and parts that share one header."""

import bz2
import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import links_of, write

import famsql
from famsql import InputError
from famsql.files import parts

LINKS = sorted((f"c{number}", f"p{number * number}") for number in range(3_000))
TEXT = "".join(f"{child}\t{parent}\n" for child, parent in LINKS).encode()


def framed(codec):
    """As Hadoop's BlockCompressorStream frames it: here two blocks, of which the first has two pieces."""

    def block(*pieces):
        packed = [pa.compress(piece, codec, asbytes=True) for piece in pieces]
        return sum(map(len, pieces)).to_bytes(4) + b"".join(len(one).to_bytes(4) + one for one in packed)

    return block(TEXT[:1001], TEXT[1001:20_000]) + block(TEXT[20_000:])


COMPRESSED = {
    "deflate": zlib.compress(TEXT[:1001]) + zlib.compress(TEXT[1001:]),
    "bz2": bz2.compress(TEXT[:1001]) + bz2.compress(TEXT[1001:]),
    "snappy": framed("snappy"),
    "lz4": framed("lz4_raw"),
}


@pytest.mark.parametrize("codec", COMPRESSED)
def test_a_part_in_one_of_hadoops_codecs(family, codec):
    write(COMPRESSED[codec], f"job/part-r-00001.{codec}")
    write({"deflate": zlib.compress(b""), "bz2": bz2.compress(b"")}.get(codec, bytes(4)), f"job/part-r-00000.{codec}")
    family.load("job")
    assert links_of(family) == LINKS


@pytest.mark.parametrize("codec", COMPRESSED)
def test_a_part_that_is_cut_short_is_refused(duck, codec):
    with pytest.raises(InputError, match="cut short"):
        duck.load(write(COMPRESSED[codec][:-50], f"part-r-00000.{codec}"), skip_errors=True)


def test_a_damaged_second_stream_is_not_the_end_of_the_file(any_engine):
    damaged = bz2.compress(TEXT * 20) + bytes(512) + bz2.compress(TEXT)[512:]
    with (
        famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family,
        pytest.raises(InputError, match="damaged"),
    ):
        family.read(write(damaged, "part-00000.bz2"))


def test_text_that_starts_like_a_zlib_stream_is_text(duck):
    duck.load(write("x^2,b"))
    assert links_of(duck) == [("x^2", "b")]


@pytest.mark.parametrize("sources", [["job"], ["job/part-*"], ["job/part-r-00002", "job/part-r-00001", "job"]])
def test_later_parts_take_the_first_ones_header(family, sources):
    write("parent\tchild\trole / b\ta\tfather", "job/part-r-00000")
    write("c, d, e\tb\tfather / c, d, e\tk\tfather", "job/part-r-00001")
    write("f\ta\t", "job/part-r-00002")
    write("child,parent / g,a", "job/part-r-00003")
    write("parent\tchild\trole / h\tg\t", "job/part-r-00004")
    write("i,j", "job/part-r-00005")
    write("id\tname\tsex / a\tAnn\tF", "job/part-r-00006")
    family.load(*sources)
    expected = [("a", "b"), ("a", "f"), ("b", "c, d, e"), ("g", "a"), ("g", "h"), ("i", "j"), ("k", "c, d, e")]
    assert links_of(family) == expected


def test_a_part_that_is_narrower_than_the_header_is_not_read_backwards(duck):
    write("parent,child,kind / b,a,birth", "job/part-r-00000")
    write("c,b", "job/part-r-00001")
    with pytest.raises(InputError, match="2 cells where 3 belong"):
        duck.load("job")


def test_the_header_is_in_the_first_part_that_is_not_empty(duck):
    for number, text in enumerate([b"", "parent,child / b,a", "c,b"]):
        write(text, f"job/part-0000{number}-ab12-c000.csv")
    duck.load("job")
    assert links_of(duck) == [("a", "b"), ("b", "c")]


def test_no_row_of_famsqls_own_parts_is_taken_for_a_header(duck):
    write("child\tparent / Al\tTom", "job/part-r-00000")
    write("Kid\tPat / Liz\tTom", "job/part-r-00001")
    parts.mark_finished(Path("job"))
    duck.load("job")
    assert links_of(duck) == [("Al", "Tom"), ("Kid", "Pat"), ("Liz", "Tom")]


def test_columns_by_name_reach_every_part(duck):
    write("old\tyoung / b\ta", "job/part-r-00000")
    write("c\tb", "job/part-r-00001")
    duck.load("job", columns="child=young,parent=old")
    assert links_of(duck) == [("a", "b"), ("b", "c")]


def test_an_exports_parquet_in_parts_is_read_with_its_folder(family):
    write(b"", "bi/parents.parquet/_SUCCESS")
    pq.write_table(pa.table({"id": ["z"], "name": ["Zed"]}), "bi/people.parquet")
    for number, (child, parent) in enumerate(["ab", "bc"]):
        pq.write_table(
            pa.table({"child": [child], "parent": [parent]}), f"bi/parents.parquet/part-0000{number}.parquet"
        )
    summary = family.load("bi")
    assert (summary.people, summary.notes(), links_of(family)) == (4, [], [("a", "b"), ("b", "c")])
