"""Random sequences of loads, updates, edits and unloads, against a naive model and against reading everything again."""

import os
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest
from helpers import messy_file, views_of, write

import famsql
from famsql import FamsqlError
from famsql.load import scope
from famsql.load.infer import interpretation, statements
from famsql.load.sources import cell_tables

ROUNDS = int(os.environ.get("HISTORY_ROUNDS", "12"))
VIEWS = ("people", "parents", "attributes", "details", "link_details", "problems", "sources", "events")
CALVES = ("k1", "k2", "k3")
VALUES = {"sire": ("s1", "s2", "s3"), "sex": ("M", "F"), "state": ("alive", "dead", "sold"), "kg": ("1", "2", "3")}


@dataclass
class Correction:
    time: int
    value: str
    replaced: set = field(default_factory=set)
    ended_by: set = field(default_factory=set)


class Model:
    """One main file, its updates and the edits, as docs/updating.md describes them. An empty text is no value."""

    def __init__(self):
        self.time, self.main, self.updates, self.edits = 0, {}, {}, []
        self.last_seen, self.changed, self.left = {}, {}, {}

    def _updates_of(self, calf, column):
        cells = ((time, rows.get(calf, {}).get(column), erases) for time, (rows, erases) in self.updates.items())
        return [(time, value) for time, value, erases in cells if value or (value == "" and erases)]

    def has(self, calf):
        times = [time for time, (rows, _) in self.updates.items() if calf in rows]
        return calf in self.main or any(time > self.left.get(calf, 0) for time in times)

    def in_sources(self, calf, column):
        """The value, and the time of its update or 0. None if no source says anything."""
        since = max(self.changed.get((calf, column), 0), self.left.get(calf, 0))
        later = [update for update in self._updates_of(calf, column) if update[0] >= since]
        listed = self.main.get(calf, {}).get(column)
        return max(later)[::-1] if later else (listed, 0) if listed else None

    def value(self, calf, column):
        edits = [edit for *fact, edit in self.edits if fact == [calf, column] and not edit.ended_by]
        return (edits[-1].value if edits else (self.in_sources(calf, column) or [""])[0]) or None

    def reload(self, rows):
        self.time += 1
        for calf in CALVES:
            if calf in rows:
                self.left.pop(calf, None)
            elif calf in self.main:
                self.left[calf] = self.time
        self.main = rows
        for calf, row in rows.items():
            for column, value in row.items():
                if value and self.last_seen.get((calf, column), value) != value:
                    # A value that an update gave since the file's last change is only as new as that update.
                    last = self.changed.get((calf, column), 0)
                    given = [time for time, its in self._updates_of(calf, column) if its == value and time > last]
                    self.changed[calf, column] = min(given, default=self.time)
                if value and (calf, column) in self.last_seen:
                    self.last_seen[calf, column] = value
        self._settle(arrived=0)

    def update(self, rows, erases):
        self.time += 1
        self.updates[self.time] = rows, erases
        self._settle(arrived=self.time)

    def unload(self, time):
        del self.updates[time]
        self._settle(arrived=None)

    def edit(self, calf, column, value):
        self.edits.append((calf, column, Correction(self.time, value, {(self.in_sources(calf, column) or [""])[0]})))

    def _settle(self, arrived):
        for fact in ((calf, column) for calf in CALVES for column in VALUES):
            if updates := self._updates_of(*fact):
                listed = self.main.get(fact[0], {}).get(fact[1], "")
                if fact not in self.last_seen or not (listed or max(updates)[1]):
                    self.last_seen[fact] = listed
            else:
                self.last_seen.pop(fact, None), self.changed.pop(fact, None)
        for calf in CALVES:
            if not any(calf in rows for rows, _ in self.updates.values()):
                self.left.pop(calf, None)
        for calf, column, edit in self.edits:
            edit.ended_by &= {0, *self.updates}
            if self.has(calf) and (found := self.in_sources(calf, column)):
                value, time = found
                is_news = value not in edit.replaced and time == arrived
                if is_news and value != edit.value:
                    edit.ended_by.add(time)
                elif not edit.ended_by:
                    edit.replaced = {value} if is_news else edit.replaced | {value}


def random_rows(chance, calves, columns):
    return {
        calf: {column: chance.choice(["", *VALUES[column], *VALUES[column]]) for column in columns} for calf in calves
    }


def as_file(rows, name, *more):
    header = ",".join(["id", *next(iter(rows.values()))])
    return write(" / ".join([header, *(",".join([calf, *row.values()]) for calf, row in rows.items()), *more]), name)


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.slow
def test_any_history_equals_the_model(seed, monkeypatch):
    chance, model, names = random.Random(seed), Model(), {}
    monkeypatch.setattr(cell_tables, "TYPED_ROWS", seed % 2 * 1000)
    whole = random_rows(chance, CALVES, VALUES)
    with famsql.open(engine="duckdb" if seed % 4 == 0 else "sqlite") as family:
        for step in ["reload", *chance.choices(["reload", "update", "edit", "unload", "undo"], [4, 4, 3, 1, 1], k=14)]:
            calf, column = chance.choice(CALVES), chance.choice(list(VALUES))
            if step == "reload":
                for _ in range(2):
                    whole[chance.choice(CALVES)] |= random_rows(chance, [calf], chance.sample(list(VALUES), 2))[calf]
                rows = {one: dict(whole[one]) for one in CALVES if one != calf or chance.random() < 0.7}
                family.load(as_file(rows, "herd.csv", "s1,,,,", "s2,,,,", "s3,,,,", "z,s1,,alive,1"))
                model.reload(rows)
            elif step == "update":
                rows = random_rows(chance, chance.sample(CALVES, 2), chance.sample(list(VALUES), 2))
                erases, before = chance.random() < 0.3, set(family.sql("SELECT source FROM sources"))
                family.load(as_file(rows, "news.csv"), update=True, erase=erases)
                ((name,),) = set(family.sql("SELECT source FROM sources")) - before
                model.update(rows, erases)
                names[model.time] = name if "#" in name else f"{name}#1"
            elif step == "unload" and model.updates:
                family.unload(names[time := chance.choice(sorted(model.updates))])
                model.unload(time)
            elif step == "edit" and model.has(calf) and not any(fact == [calf, column] for *fact, _ in model.edits):
                value = chance.choice(VALUES[column])
                arguments = ("link", calf, value) if column == "sire" else ("set", calf, f"{column}={value}")
                family.edit(*arguments, role="father" if column == "sire" else None)
                model.edit(calf, column, value)
            elif step == "undo" and model.edits:
                family.edit("undo")
                model.edits.pop()
            found = "SELECT id, parent, sex, state, cast(kg AS TEXT) FROM details LEFT JOIN parents ON id = child"
            expected = [(one, *(model.value(one, column) for column in VALUES)) for one in CALVES if model.has(one)]
            assert family.sql(f"{found} WHERE id LIKE 'k%'").rows() == expected, step


def tidy_file(chance):
    """Ordinary ids, so that the file can be interpreted alone, under headers that overlap."""
    cells = {
        "sire": ["", "0", "1", "2", "3", "9"],
        "dam": ["", "4", "5"],
        "manager": ["", "1", "2", "3"],
        "name": ["", "Al", "Bo"],
        "first name": ["Al", "Bo"],
        "last name": ["Lee", "NA"],
        "born": ["", "1990", "1990-02-03"],
        "kg": ["", "NA", "10", "2.5", "x"],
        "Kg": ["7"],
        "tag": ["1", "6", "9"],
        "mztwin": ["", "A"],
    }
    header = chance.choice([["sire", "dam", "kg"], ["sire", "dam", "kg"], chance.sample(sorted(cells), 2)])
    rows = ([id, *(chance.choice(cells[title]) for title in header)] for id in chance.choices("12345678", k=3))
    return " / ".join(map(",".join, [["id", *header], *rows]))


def random_change(chance):
    name, (one, other) = f"{chance.randint(1, 4)}.csv", chance.sample("1234567", 2)
    text = messy_file(chance) if chance.random() < 0.15 else tidy_file(chance)
    edit = chance.choice(
        [("link", one, other), ("unlink", one, other), ("merge", one, other), ("remove", one), ("set", one, "kg=3")]
    )
    erase = chance.random() < 0.3
    changes = [
        lambda family: family.load(write(text, name), append=True, skip_errors=True),
        lambda family: family.load(write(text, name), update=True, erase=erase, skip_errors=True),
        lambda family: family.edit(*edit),
        lambda family: family.edit("undo", skip_errors=True),
        lambda family: family.unload(name),
    ]
    return chance.choices(changes, [6, 4, 4, 1, 2])[0]


def outcome(family, change):
    try:
        told = change(family)
    except FamsqlError as refusal:
        return str(refusal)
    return told.gained, told.lost, told.set_aside, views_of(family, VIEWS), family.sql("FROM details").columns


@pytest.mark.parametrize(("engine", "rounds"), [("duckdb", ROUNDS // 6), ("sqlite", ROUNDS // 2)])
@pytest.mark.slow
def test_reading_only_what_changed_equals_reading_everything_again(engine, rounds, monkeypatch):
    read, ways = statements.read, Counter()

    def counted(*arguments, alone, **options):
        reading = read(*arguments, alone=alone, **options)
        ways[alone, reading is not None] += 1
        return reading

    monkeypatch.setattr(statements, "read", counted)
    for seed in range(rounds):
        chance = random.Random(f"{engine} {seed}")
        with famsql.open(":memory:", engine=engine) as quick, famsql.open(":memory:", engine=engine) as thorough:
            for change in (random_change(chance) for _ in range(14)):
                with monkeypatch.context() as patch:
                    patch.setattr(cell_tables, "TYPED_ROWS", 0)
                    found = outcome(quick, change)
                with monkeypatch.context() as patch:
                    patch.setattr(interpretation, "_mean_the_same", lambda *_: False)
                    patch.setattr(scope, "touched", lambda *_: None)
                    patch.setattr(interpretation, "_proven_meanings", lambda *_: {})
                    assert found == outcome(thorough, change), seed
    assert ways[True, True] > rounds
