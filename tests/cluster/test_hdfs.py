"""The main job, and outputs that must do no harm, on HDFS."""

import zlib
from pathlib import Path

import pytest
from helpers import TWELVE_PAIRS, TWELVE_PAIRS_TSV, links_of, run_apart, unpack_format_1, views_in_format_1, views_of

from famsql import InputError, OutputError

pytestmark = pytest.mark.cluster


def test_the_main_job(cluster, home, hdfs):
    hdfs.write("output/part-r-00007", "old")
    output = ["-o", hdfs / "output", "--format", "hadoop"]
    habits = ["spark.hadoop.mapreduce.output.fileoutputformat.compress=true", "spark.sql.files.maxRecordsPerFile=2"]
    done = run_apart(
        "grandparents", *cluster.options, *(f"--conf={habit}" for habit in habits), "--from", home / "input", *output
    )
    assert (done.stdout, done.stderr) == ("", "")
    assert (hdfs.names(), hdfs.names("output")) == (["output"], ["_SUCCESS", "part-r-00000"])
    assert hdfs.read("output/part-r-00000").decode() == TWELVE_PAIRS_TSV


def test_a_store_of_format_1_is_migrated_added_to_and_edited(hdfs, opened):
    expected = views_in_format_1()
    with opened(hdfs.put(Path(unpack_format_1("spark")))) as family:
        assert views_of(family, expected) == expected
        part = hdfs.write("job/part-r-00000.deflate", zlib.compress("N1\tA5\nJose\u0301\tN1\n".encode()))
        assert family.load(hdfs / "job", append=True).gained == (2, 2)
        assert family.edit("link", "N1", "A7").gained == (0, 1)
        assert [link for link in links_of(family) if "N1" in link] == [("José", "N1"), ("N1", "A5"), ("N1", "A7")]
        assert family.unload(part.replace("127.0.0.1", "localhost")).lost == (2, 3)  # the edit lapses with N1
    assert [name for name in hdfs.names("family.spark") if "current" in name] == ["current-000004", "current-000005"]


def other_names(uri):
    path = uri.split("/", 3)[3]
    return [uri, uri.replace("127.0.0.1", "localhost"), f"hdfs:///{path}", f"hdfs:/{path}", f"viewfs://farm/all/{path}"]


def test_a_source_is_not_overwritten_under_any_name(home, stored):
    (name,) = home.names("input")
    before = home.read(f"input/{name}")

    def refused_everywhere(name):
        for uri in other_names(home / name):
            with pytest.raises(OutputError, match="is a source"):
                stored.grandparents().write(uri, "csv")
        assert home.read(name) == before

    refused_everywhere(f"input/{name}")
    home.files.rename(home.path(f"input/{name}"), home.path("moved.txt"))
    home.write(f"input/{name}", before)
    refused_everywhere("moved.txt")
    refused_everywhere(f"input/{name}")  # which is another file now
    stored.grandparents().write(home.write(f"elsewhere/{name}", before), "tsv")
    assert home.read(f"elsewhere/{name}").decode() == TWELVE_PAIRS_TSV


def test_nothing_is_written_inside_a_store(home, hdfs, stored):
    hdfs.put(Path(unpack_format_1("spark")), "other")
    hdfs.put(Path(unpack_format_1("duckdb")))
    data = home.names("store")[-1]
    table = f"store/{data}/{home.names(f'store/{data}')[0]}"
    inside = [home / "store/current-000001", home / f"{table}/x.csv", hdfs / "other/x.csv", hdfs / "family.duckdb"]
    for uri in (name for one in inside for name in other_names(one)):
        with pytest.raises(OutputError, match="is a store"):
            stored.grandparents().write(uri, "csv")
    with pytest.raises(OutputError, match="is a store"):
        stored.export(output=hdfs / "other/bi")
    assert stored.grandparents().rows() == TWELVE_PAIRS


@pytest.mark.parametrize(("name", "format"), [("a.csv", None), ("a.json", None), ("a/part-r-00000", "hadoop")])
def test_a_replaced_file_keeps_its_permissions(hdfs, stored, name, format):
    hdfs.write(name, "old")
    hdfs.chmod(name, 0o600)
    hdfs.files.setOwner(hdfs.path(name), None, "keepers")
    stored.sql("SELECT 'new' AS age").write(hdfs / name.partition("/")[0], format)
    assert b"new" in hdfs.read(name)
    assert (hdfs.mode(name), hdfs.files.getFileStatus(hdfs.path(name)).getGroup()) == (0o600, "keepers")


@pytest.mark.parametrize("files", [[""], ["/part-00000.parquet", "/_SUCCESS"]], ids=["a file", "parts"])
def test_what_is_replaced_passes_on_its_access_list(hdfs, stored, files):
    for file in files:
        hdfs.write(f"a.parquet{file}", "old")
    path, listed = hdfs.path("a.parquet"), "user::rw-,user:vet:r--,group::---,other::---"
    listed += ",default:user:vet:r--" * (len(files) > 1)
    hdfs.files.setAcl(path, hdfs.hadoop.permission.AclEntry.parseAclSpec(listed, True))
    stored.sql("SELECT 1 AS one").write(hdfs / "a.parquet")
    assert [entry.toString() for entry in hdfs.files.getAclStatus(path).getEntries()] == ["user:vet:r--", "group::---"]
    assert hdfs.mode("a.parquet") == 0o640


def test_a_part_that_is_cut_short_is_named(hdfs, opened):
    whole = zlib.compress("".join(f"c{number},p{number}\n" for number in range(50_000)).encode())
    with pytest.raises(InputError, match=r"cannot read hdfs://.*/job/part-r-00000\.deflate"):
        opened().read(hdfs.write("job/part-r-00000.deflate", whole[:-100]))
