"""Any bytes give a result or a refusal. docs/contributing.md says how to run it for longer."""

import gzip
import io
import os
import random
import re
import zipfile
from contextlib import suppress

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import write

import famsql

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
SEED = os.environ.get("FUZZ_SEED", "1")
PIECES = [
    *(bytes([byte]) for byte in b'\0\n\r\t ,;|"#@{}[]0\\\xff\xe2'),
    b"\xef\xbb\xbf",
    b"\\ud800",
    b"1e999",
    b"0 HEAD\n",
]
TABLE = [["id", "sire", "dam", "sex", "born"], ["a", "f", "m", "M", "1950"], ["b", "a", "0", "2", "1 Jan 1980"]]


def parquet():
    pq.write_table(
        pa.Table.from_pylist([dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]), file := io.BytesIO()
    )
    return file.getvalue()


def workbook():
    book = openpyxl.Workbook()
    for row in TABLE:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAMPLES = {
    "links.txt": b"# parent child\nLucy  Tom\nMary  Lucy\n",
    "table.csv": b'Title\nid,name,sire,dam,sex,born\na,"Al, jr",f,m,M,1950\nb,Bo,a,0,2,1 Jan 1980\n',
    "table.csv.gz": gzip.compress(b"a,b\nb,c\n", mtime=0),
    "plink.fam": b"A 3 1 2 1 0\nB 3 1 2 1 0\n",
    "plink.ped": b"A 3 1 2 1 0 A C\nA 4 1 2 2 0 A A\n",
    "rows.jsonl": b'{"child": "a", "parent": 1.0}\n{"child": 1, "parent": "\\u00e9", "x": [1]}\n',
    "tree.ged": b"0 HEAD\n1 CHAR ANSEL\n0 @I1@ INDI\n1 NAME A /B/\n1 BIRT\n2 DATE 1 JAN 1900\n"
    b"1 FAMC @F1@\n2 PEDI birth\n1 REFN x\n2 TYPE famsql id\n"
    b"0 @F1@ FAM\n1 HUSB @I2@\n1 WIFE @I2@\n1 CHIL @I1@\n0 TRLR\n",
    "table.parquet": parquet(),
    "book.xlsx": workbook(),
}


def mutated(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        start, other = (chance.randrange(len(content) + 1) for _ in range(2))
        replacements = [b"", chance.choice(PIECES), chance.randbytes(1), content[other : other + 12]]
        content[start : start + chance.choice([0, 1, 1, 8])] = chance.choice(replacements)
    return bytes(content)


def with_mutated_sheet(content, chance):
    """A zip's checksums would stop nearly every change before the reader saw it."""
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name)
            if "sheet1" in name:  # most changes to the markup only make it malformed, so half go to a cell's text
                start, end = chance.choice([(0, len(part)), chance.choice([*re.finditer(rb"<t>(.*?)<", part)]).span(1)])
                part = part[:start] + mutated(part[start:end], chance) + part[end:]
            new.writestr(name, part)
    return file.getvalue()


def with_mutated_text(content, chance):
    """So would gzip's."""
    return gzip.compress(mutated(gzip.decompress(content), chance), mtime=0)


def with_overwritten_byte(content, chance):
    """A change of length would spoil all the offsets in a Parquet file."""
    position = chance.randrange(len(content))
    return content[:position] + chance.randbytes(1) + content[position + 1 :]


MUTATORS = {"xlsx": with_mutated_sheet, "gz": with_mutated_text, "parquet": with_overwritten_byte}


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_mutated_files(name):
    chance = random.Random(f"{SEED}{name}")
    famsql.open().read(write(SAMPLES[name], name))
    loaded = 0
    for round in range(ROUNDS):
        mutate = MUTATORS.get(name.rpartition(".")[2], mutated) if round % 3 else mutated
        content = mutate(SAMPLES[name], chance)
        print(content)
        with famsql.open(engine=chance.choice(["duckdb", "sqlite"])) as family, suppress(famsql.InputError):
            family.read(write(content, name), skip_errors=True)
            assert family.sql("FROM people WHERE id IS NULL OR id = ''").rows() == []
            assert family.sql("FROM ancestors WHERE descendant = ancestor").rows() == []
            loaded += 1
    assert loaded >= ROUNDS // 10, "too few of the changed files loaded to test the assertions above"
