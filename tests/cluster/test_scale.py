"""Large results, the driver's limits, and processes that die. Lowered limits make small pedigrees count as large."""

import io
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pyarrow.parquet as pq
import pytest
from helpers import FAMSQL, TWELVE_PAIRS, wait_for, write

import famsql
from famsql import InputError, OutputError, QueryError, limits
from famsql.engines import shortcuts
from famsql.engines.spark import output_files

pytestmark = pytest.mark.cluster

PEOPLE = 12_000  # too many for Spark to hold in a plan, so the executors hold them
# A binary tree: the parents of n are 2n and 2n + 1.
LINKS = sorted((f"p{parent // 2}", f"p{parent}") for parent in range(2, PEOPLE))
PAIRS = sorted((f"p{elder // 4}", f"p{elder}") for elder in range(4, PEOPLE))


def as_text(rows):
    return "".join(f"{one}\t{other}\n" for one, other in rows)


@pytest.fixture
def in_parts(session):
    """Spark would join partitions as small as these."""
    session.conf.set("spark.sql.adaptive.coalescePartitions.enabled", "false")
    yield
    session.conf.unset("spark.sql.adaptive.coalescePartitions.enabled")


@pytest.fixture(scope="module")
def large(cluster, session, home):
    """A store that was loaded while executors died, at moments when they held the load's rows."""
    saved, kills = output_files.save_parts, []

    def dying(frame, folder, format):
        if folder.name.startswith(("famsql_person_ids", "famsql_merged_links")):
            kills.append(cluster.kill_executors())
        return saved(frame, folder, format)

    with pytest.MonkeyPatch.context() as patch, famsql.open(home / "large", spark=session) as family:
        patch.setattr(output_files, "save_parts", dying)
        patch.setattr(shortcuts, "MANY", 1)
        family.load(home.write("tree.tsv", as_text(LINKS)))
    assert len(kills) >= 2 and all(kills)
    return home / "large"


def test_an_executor_killed_during_a_load_or_a_write_costs_only_time(cluster, large, hdfs, opened):
    def kill_once_they_write():
        wait_for(lambda: list(hdfs.files.globStatus(hdfs.path(".famsql-*/*/_temporary"))), "the write", every=0.005)
        return cluster.kill_executors()

    with opened(large) as family:
        assert family.sql("SELECT child, parent FROM parents").rows() == LINKS
        everyone = family.inbreeding(where="id <> 'p1'")  # the executors now hold the group
        with ThreadPoolExecutor(1) as pool:
            killed = pool.submit(kill_once_they_write)
            everyone.write(hdfs / "inbreeding.parquet")
        assert killed.result()
    written = pq.read_table(io.BytesIO(hdfs.read("inbreeding.parquet")))
    assert sorted(written["person"].to_pylist()) == sorted(f"p{number}" for number in range(2, PEOPLE))


def test_a_large_result_is_in_parts_and_a_small_one_is_not(large, hdfs, opened, in_parts, monkeypatch):
    def parts(folder):
        return [hdfs.read(f"{folder}/{name}") for name in hdfs.names(folder) if name != "_SUCCESS"]

    def pairs(*files):
        return sorted(tuple(row.values()) for file in files for row in pq.read_table(io.BytesIO(file)).to_pylist())

    text = as_text([("grandchild", "grandparent"), *PAIRS]).encode()
    with opened(large) as family:
        result = family.grandparents()
        hdfs.write("pairs.parquet", "old")
        hdfs.chmod("pairs.parquet", 0o600)
        monkeypatch.setattr(limits, "SPARK_ONE_FILE_ROWS", len(PAIRS) - 1)
        result.write(hdfs / "job", "hadoop")
        result.write(hdfs / "pairs.parquet")
        assert hdfs.names("job") == ["_SUCCESS", *(f"part-r-0000{number}" for number in range(4))]
        assert b"".join(parts("job")) == text
        assert len(parts("pairs.parquet")) > 1 and pairs(*parts("pairs.parquet")) == PAIRS
        assert hdfs.mode("pairs.parquet/part-00001.parquet") == 0o600

        monkeypatch.setattr(limits, "SPARK_ONE_FILE_ROWS", len(PAIRS))
        result.write(hdfs / "job", "hadoop")
        result.write(hdfs / "pairs.parquet")
        assert parts("job") == [text] and pairs(hdfs.read("pairs.parquet")) == PAIRS
        assert (hdfs.names(), hdfs.mode("pairs.parquet")) == (["job", "pairs.parquet"], 0o600)


def test_parts_load_back_whole(large, hdfs, opened, in_parts, monkeypatch):
    monkeypatch.setattr(limits, "SPARK_ONE_FILE_ROWS", 100)
    with opened(large) as family:
        halves = "SELECT parent, child FROM parents WHERE parent {} 'p5'"  # in the order that needs a header
        family.sql(halves.format("<")).write(hdfs / "back", "hadoop")
        family.sql(halves.format(">=") + " ORDER BY parent").write(hdfs / "back/rest.parquet")
    assert len(hdfs.names("back")) > 3 and len(hdfs.names("back/rest.parquet")) > 2
    with opened() as family:
        family.read(hdfs / "back")
        assert family.sql("SELECT child, parent FROM parents").rows() == LINKS
        with pytest.raises(OutputError, match="is a source"):
            family.grandparents().write(hdfs / "back/rest.parquet")


def test_the_driver_takes_only_so_much(large, opened, monkeypatch):
    monkeypatch.setattr(limits, "SPARK_DRIVER_LINKS", 5_000)
    with opened(large) as family:
        for question in (
            family.stats,
            family.inbreeding,
            family.diversity,
            lambda: family.sql("FROM generations"),
            lambda: family.export(output="all.ged"),
            lambda: family.export(output="all", hide_living=True),
        ):
            with pytest.raises(QueryError, match=r"11,999 people.*at most 5,000.*engine='duckdb'"):
                question()
        assert family.inbreeding("p3000").rows() == [("p3000", 0)]
        monkeypatch.setattr(limits, "SPARK_DRIVER_LINKS", 5)
        with pytest.raises(QueryError, match=r"bring 6 people or links.*smaller group"):
            family.inbreeding("p2000")
    monkeypatch.setattr(limits, "SPARK_DRIVER_SOURCE_ROWS", 2)
    with pytest.raises(InputError, match="More than 2 rows"):
        opened().read(write("a,b / b,c / c,d"))


def test_a_killed_driver_leaves_the_old_store_and_the_next_load_clears_up(cluster, home, hdfs, opened):
    hdfs.hadoop.FileUtil.copy(
        hdfs.files, home.path("store"), hdfs.files, hdfs.path("store"), False, hdfs.files.getConf()
    )
    before = hdfs.names("store")
    load = ["load", hdfs.write("new.csv", "a,b\nb,c\n"), "--replace", "--db", hdfs / "store", *cluster.options]
    with subprocess.Popen([*FAMSQL, *load]) as driver:
        (left,) = wait_for(lambda: set(hdfs.names("store")) - set(before), "the load to write")
        wait_for(lambda: len(hdfs.names(f"store/{left}")) > 1, "a whole table")
        driver.kill()
    with opened(hdfs / "store") as family:
        assert family.grandparents().rows() == TWELVE_PAIRS and left in hdfs.names("store")
        family.load(hdfs / "new.csv", replace=True)
        assert family.grandparents().rows() == [("a", "c")] and left not in hdfs.names("store")
