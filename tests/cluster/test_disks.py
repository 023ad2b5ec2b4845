"""Files on the driver's disk, which the worker may not see."""

import datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import TWELVE_PAIRS, TWELVE_PAIRS_TSV, links_of, unpack_format_1, write

from famsql import OutputError, StoreError, limits
from famsql.engines.spark.files import ClusterFiles

pytestmark = pytest.mark.cluster


def test_a_source_is_read_by_whoever_sees_it(private, opened, monkeypatch):
    write("a,b", private / "unseen.csv")
    write("b,c", private / "stale.csv")  # the worker has another file of this name
    pq.write_table(pa.table({"child": ["c"], "parent": ["d"]}), private / "unseen.parquet")
    shared = Path(write(" / ".join(["d,e"] * 1000), "shared é #1.csv")).absolute()
    monkeypatch.setattr(limits, "SPARK_DRIVER_FILE_SIZE", 2000)  # so that only the executors can read the last
    with opened() as family:
        family.read(f"file://{private}/*.*", f"file://{shared}")
        assert links_of(family) == [("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")]


def test_an_output_that_the_worker_cannot_see_goes_through_the_driver(private, stored):
    (folder := private / "out").mkdir()
    for name, format in [("pairs.tsv", None), ("pairs.parquet", None), ("job", "hadoop")]:
        stored.grandparents().write(f"file://{folder}/{name}", format)
    assert (folder / "pairs.tsv").read_text() == (folder / "job/part-r-00000").read_text() == TWELVE_PAIRS_TSV
    assert sorted(tuple(row.values()) for row in pq.read_table(folder / "pairs.parquet").to_pylist()) == TWELVE_PAIRS


def test_a_store_that_the_worker_cannot_see_is_refused(private, home, opened, monkeypatch):
    monkeypatch.chdir(private)
    old = unpack_format_1("spark")
    for attempt in (
        lambda: opened(f"file://{private}/new").load(home / "input"),
        lambda: opened(f"file://{private}/{old}").grandparents(),
        lambda: opened(old).grandparents(),
    ):
        with pytest.raises(StoreError, match="executors cannot see"):
            attempt()
    assert not Path("new").exists() and len(list(Path(old).iterdir())) == 2


@pytest.mark.parametrize("name", ["pairs.parquet", "pairs.csv"])
def test_rows_that_land_on_another_disk_are_refused(private, stored, monkeypatch, name):
    """As when the executor that was asked shares the driver's disk, and the one that writes does not."""
    monkeypatch.setattr(ClusterFiles, "executors_write_in", lambda *_: True)
    with pytest.raises(OutputError, match="not on a disk that all executors share"):
        stored.grandparents().write(f"file://{private}/{name}")
    assert not (private / name).exists()


@pytest.mark.parametrize("place", ["{}", "file://{}"], ids=["through the driver", "by the executors"])
def test_local_parquet_has_the_querys_types(stored, tmp_path, place):
    values = "true AS a, date '2020-01-02' AS b, 1.5 AS c, 7 AS d, [1, 2] AS e, {'x y': 'z'} AS f, 0.5::DOUBLE AS g"
    stored.sql(f"SELECT {values}").write(place.format(tmp_path / "typed.parquet"))
    table = pq.read_table("typed.parquet")
    (row,) = table.to_pylist()
    assert list(row.values()) == [True, datetime.date(2020, 1, 2), Decimal("1.5"), 7, [1, 2], {"x y": "z"}, 0.5]
    assert table.schema.types[:4] == [pa.bool_(), pa.date32(), pa.decimal128(2, 1), pa.int32()]
