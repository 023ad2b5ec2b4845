"""The pointer files of a Spark store, which need no Spark."""

from pathlib import Path

import pytest

from famsql import StoreError
from famsql.engines.spark import store as pointers
from famsql.engines.spark.store import ParquetStore, StoredTable
from famsql.files.atomic import move_unless_taken


def drafted(content, table="links"):
    store = ParquetStore(Path("store"))
    folder = store.new_folder(table)
    (store.root / folder).mkdir(parents=True)
    (store.root / folder / "part").write_text(content)
    store.tables[table] = StoredTable("", folder)
    return store


def current():
    return {
        name: Path("store", its.folder, "part").read_text() for name, its in ParquetStore(Path("store")).tables.items()
    }


def on_disk():
    return sorted(part.read_text() for part in Path("store").rglob("part"))


def test_a_commit_keeps_the_version_before_and_clears_the_rest():
    drafted("unchanged", "people").commit()
    drafted("first").commit()
    drafted("killed")
    for content in ("second", "third"):
        drafted(content).commit()
    assert (current(), on_disk()) == ({"people": "unchanged", "links": "third"}, ["second", "third", "unchanged"])
    assert sorted(path.name for path in Path("store").glob("current-*")) == ["current-000003", "current-000004"]


@pytest.mark.parametrize("moment", ["before its commit", "after its last look"])
def test_of_two_loads_the_later_is_refused(monkeypatch, moment):
    drafted("old").commit()
    early, late = drafted("early"), drafted("late")

    def overtaken(*arguments):
        monkeypatch.setattr(pointers, "move_unless_taken", move_unless_taken)
        monkeypatch.setattr(early, "_clear", lambda *_: None)  # it has not come to that yet
        early.commit()
        move_unless_taken(*arguments)

    if moment == "before its commit":
        early.commit()
    else:
        monkeypatch.setattr(pointers, "move_unless_taken", overtaken)
    with pytest.raises(StoreError, match="another load"):
        late.commit()
    late.roll_back()
    assert current() == {"links": "early"}
    drafted("next").commit()
    assert on_disk() == ["early", "next"]
