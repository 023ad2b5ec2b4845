"""Seeded inputs, made once in the work folder."""

import os
import random
import subprocess
import sys
from pathlib import Path

import duckdb

HERE = Path(__file__).resolve().parent
SAMPLE = HERE.parent / "input"
ROYAL92 = HERE.parent.parent / "shared" / "data" / "gedcom" / "royal92.ged"


def once(name, make):
    if not Path(name).exists():
        make(Path(f"making-{name}"))
        Path(f"making-{name}").rename(name)
    return name


def pedigree(shape, people, *options):
    command = [sys.executable, HERE / "make_pedigree.py", shape, str(people)]
    name = f"{shape}-{people}{''.join(options)}.csv"
    return once(name, lambda path: subprocess.run([*command, path, *options], check=True))


def youngest(shape, people):
    command = [sys.executable, HERE / "make_pedigree.py", shape, str(people), os.devnull, "--youngest"]
    return once(f"{shape}-{people}-youngest.txt", lambda path: subprocess.run([*command, path], check=True))


def shell():
    """The program of the duckdb shell, without the Python script that usually starts it."""
    install = [sys.executable, "-m", "pip", "install", "--quiet", "duckdb-cli==2.*", "--target"]
    return once("shell", lambda path: subprocess.run([*install, path], check=True)) + "/duckdb_cli/duckdb"


def spaced(source):
    return once(f"{source}.txt", lambda path: path.write_bytes(Path(source).read_bytes().replace(b",", b"    ")))


def links(name, pairs):
    return once(
        f"{name}.csv", lambda path: path.write_text("".join(f"p{child},p{parent}\n" for child, parent in pairs))
    )


def chain(size):
    return links(f"chain-{size}", ((number, number + 1) for number in range(size)))


def star(size):
    return links(f"star-{size}", ((number + 1, 0) for number in range(size)))


def tangle(size):
    chance, people = random.Random(1), size // 4
    return links(f"tangle-{size}", ((chance.randrange(people), chance.randrange(people)) for _ in range(size)))


def gedcom(people):
    def make(path):
        rows = duckdb.read_csv(pedigree("population", people, "--wide"), all_varchar=True).fetchall()
        families, chance = {}, random.Random(1)
        for child, *parents in rows:
            if parents != ["0", "0"]:
                families.setdefault(tuple(parents), []).append(child)
        pointers = {}
        for number, (parents, children) in enumerate(families.items()):
            for tag, members in (("FAMS", parents), ("FAMC", children)):
                for person in members:
                    pointers[person] = pointers.get(person, "") + f"1 {tag} @F{number}@\n"
        with path.open("w") as file:
            file.write("0 HEAD\n1 GEDC\n2 VERS 5.5.1\n1 CHAR UTF-8\n")
            for person, *_ in rows:
                year, day = chance.randrange(1500, 1950), chance.randrange(1, 29)
                file.write(
                    f"0 @{person}@ INDI\n1 NAME Given{day} /Surname{chance.randrange(9999)}/\n"
                    f"1 SEX {chance.choice('MF')}\n1 BIRT\n2 DATE {day} JAN {year}\n2 PLAC Somewhere\n"
                    f"1 DEAT\n2 DATE {year + 60}\n{pointers.get(person, '')}"
                )
            for number, (parents, children) in enumerate(families.items()):
                members = [*zip(("HUSB", "WIFE"), parents, strict=True), *(("CHIL", child) for child in children)]
                file.write(f"0 @F{number}@ FAM\n" + "".join(f"1 {tag} @{id}@\n" for tag, id in members if id != "0"))
            file.write("0 TRLR\n")

    return once(f"people-{people}.ged", make)


def cousins(people):
    """The names of two GEDCOM files that overlap, and of the list of the true pairs."""
    files = [f"cousins-{people}-{name}.ged" for name in ("mine", "theirs")]
    command = [sys.executable, HERE / "make_cousins.py", str(people), *files]
    return *files, once(f"cousins-{people}.csv", lambda path: subprocess.run([*command, path], check=True))


def backcross(size):
    return links(f"backcross-{size}", ((number, number - back) for number in range(2, size + 1) for back in (1, 2)))


def closed_herd():
    """150 generations of 20 after the founders, with parents drawn from the last three. Even numbers are male."""
    chance = random.Random(1)
    pairs = (
        (child, 2 * chance.randrange(10 * max(0, child // 20 - 3), 10 * (child // 20)) + sex)
        for child in range(20, 3_020)
        for sex in (0, 1)
    )
    return links("closed-herd", pairs)


def tree(nodes):
    """Twelve levels, each three times as wide as the one above it. Ids and rows are shuffled."""

    def make(path):
        chance = random.Random(1)
        ids = [f"N{number:07}" for number in chance.sample(range(nodes), nodes)]
        ends = [0, *(max(level + 1, nodes // 3 ** (11 - level)) for level in range(12))]
        rows = [f"{id},\n" for id in ids[: ends[1]]]
        for above, start, end in zip(ends, ends[1:], ends[2:], strict=False):
            rows += (f"{id},{ids[chance.randrange(above, start)]}\n" for id in ids[start:end])
        chance.shuffle(rows)
        path.write_text("id,parent\n" + "".join(rows))

    return once(f"tree-{nodes}.csv", make)
