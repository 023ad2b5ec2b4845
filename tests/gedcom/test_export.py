"""An export loses nothing, shows edits, and can be a branch. ged4py is the second parser."""

import io
import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from ged4py import GedcomReader
from helpers import directly, ids_of, unpack_format_1, views_of, write, write_gedcom

from famsql import FamsqlError, OutputError, QueryError

REAL = ["555sample_utf16le", "TGC55C", "habsburg", "maximal70", "royal92", "voidptr"]
REAL += [f"{program}-2025-export" for program in ("ancestry", "gramps", "myheritage")]


def records(path):
    """Each as nested tuples of pointer, tag and value, with folded lines joined."""
    content = Path(path).read_bytes()
    is_utf_16 = content.startswith(b"\xff\xfe")  # which ged4py cannot read
    if is_utf_16:
        content = content.decode("utf-16").replace("CHAR UNICODE", "CHAR UTF-8").encode()

    def tree(record):
        return record.xref_id, record.tag, str(record.value or ""), tuple(map(tree, record.sub_records))

    with GedcomReader(io.BytesIO(content), encoding=None if b"1 CHAR" in content else "utf-8") as reader:
        return list(map(tree, reader.records0()))


def exported(family, **options):
    family.export(output="out.ged", **options)
    return Path("out.ged").read_text(encoding="utf-8-sig").replace("\n", " / ")


def dangling(text):
    return set(re.findall(r"(?<!/ 0) (@\w+@)", text)) - set(re.findall(r"0 (@\w+@)", text)) - {"@VOID@"}


@pytest.mark.parametrize("name", REAL)
def test_real_files_come_back_whole(family, data, name):
    source = data / "gedcom" / f"{name}.ged"
    family.load(source)
    assert family.export(output="out.ged") == []
    (old_header, *old), (header, *new) = records(source), records("out.ged")
    assert new == old
    assert {line for line in old_header[3] if line[1] != "CHAR"} <= set(header[3])
    for person in ids_of(family)[:4]:
        assert not dangling(exported(family, of=person, up=True, down=True, hide_living=person.endswith("1")))


def test_a_line_of_any_tag_is_no_stray(duck):
    duck.load(write_gedcom("0 @I1@ INDI / 1 NAME Eve / 1 NO DEAT / 1 Birt / 1 NOTE x / 1 NO MARR"))
    assert "1 NAME Eve / 1 NO DEAT / 1 Birt / 1 NOTE x / 1 NO MARR" in exported(duck)


def test_odd_lines_are_kept(duck):
    note = "1 NOTE He had  / 0 children, they say / and so on / 1 NOTE a\tb  / 2 CONC c"
    duck.load(write_gedcom(f"0 @I 1@ INDI / {note} / 1 FAMC @F9@ / 0 _PLAC A / 0 _PLAC B / 0 @F1@ FAM / 1 WIFE @LOST@"))
    text = exported(duck)
    assert "1 NOTE He had  / 2 CONT 0 children, they say / 2 CONT and so on / 1 NOTE a\tb  / 2 CONC c" in text
    assert text.endswith("1 FAMC @F9@ / 0 _PLAC A / 0 _PLAC B / 0 @F1@ FAM / 1 WIFE @LOST@ / 0 TRLR / ")


TREE = (
    "0 @I1@ INDI / 1 NAME Al /Smith/ / 2 GIVN Al / 2 SURN Smith / 2 SOUR @S1@ / 1 SEX M / 1 TITL Earl / 2 DATE 1920"
    " / 1 BIRT / 2 DATE 1900 / 2 PLAC York / 1 FAMS @F1@ / 1 FAMS @F3@"
    " / 0 @I2@ INDI / 1 NAME Bea /Jones/ / 1 SEX F / 1 FAMS @F1@ / 1 NOTE @N1@"
    " / 0 @I3@ INDI / 1 NAME Cy /Smith/ / 1 FAMC @F1@ / 2 NOTE eldest / 1 FAMS @F2@ / 1 ASSO @I1@ / 2 RELA heir"
    " / 0 @I4@ INDI / 1 NAME Di /Brown/ / 1 FAMS @F2@ / 1 OBJE @O1@ / 0 @I5@ INDI / 1 FAMC @F2@ / 1 FAMC @F3@"
    " / 0 @I6@ INDI / 1 FAMS @F3@ / 1 DEAT / 2 DATE 1950 / 0 @I7@ INDI / 1 ADOP / 2 FAMC @F1@ / 3 ADOP HUSB"
    " / 0 @F1@ FAM / 1 HUSB @I1@ / 1 WIFE @I2@ / 1 CHIL @I3@ / 1 MARR / 2 DATE 1925"
    " / 0 @F2@ FAM / 1 HUSB @I3@ / 1 WIFE @I4@ / 1 CHIL @I5@ / 0 @F3@ FAM / 1 HUSB @I1@ / 1 WIFE @I6@"
    " / 0 @S1@ SOUR / 1 REPO @R1@ / 0 @R1@ REPO / 0 @N1@ NOTE Hers / 0 @O1@ OBJE / 1 FILE di.jpg"
)


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (["set", "I1", "name=Al Smyth"], "1 NAME Al /Smyth/ / 2 GIVN Al / 2 SOUR @S1@ / 1 SEX"),
        (["set", "I1", "born=1901-02-03"], "1 BIRT / 2 DATE 3 FEB 1901 / 2 PLAC York"),
        (["set", "I1", "born="], "1 BIRT / 2 PLAC York"),
        (["set", "I1", "title=Duke"], "1 TITL Duke / 2 DATE 1920"),
        (["set", "I1", "mail=@I2@\n0 TRLR"], "1 FACT @@I2@@ / 2 CONT 0 TRLR / 2 TYPE mail"),
        (["set", "I2", "died=before 1990"], "1 NOTE @N1@ / 1 DEAT / 2 DATE BEF 1990"),
        (["merge", "I2", "I4"], "1 NOTE @N1@ / 1 NAME Di /Brown/ / 1 FAMS @F2@ / 1 OBJE @O1@"),
        (["remove", "I2"], "0 @F1@ FAM / 1 HUSB @I1@ / 1 CHIL @I3@ / 1 MARR"),
        (["unlink", "I3", "I1"], "0 @F4@ FAM / 1 WIFE @I2@ / 1 CHIL @I3@"),
        (["unlink", "I3", "I2"], "1 FAMC @F4@ / 2 NOTE eldest"),
        (["set", "I4", "name=Di Ann van Dijk"], "1 NAME Di Ann /van Dijk/"),
    ],
)
def test_an_edit_shows_and_keeps_the_rest(duck, edit, lines):
    duck.load(write_gedcom(TREE))
    duck.edit(*edit)
    text = exported(duck)
    assert lines in text and "2 DATE 1925" in text and not dangling(text)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDIT_ROUNDS", "6"))))
@pytest.mark.slow
def test_after_any_edits_the_export_loads_as_the_store(duck, seed):
    chance = random.Random(seed)
    tree = write(f"0 HEAD / 1 GEDC / 2 VERS {chance.choice(['5.5.1', '7.0'])} / {TREE} / 0 TRLR", "tree.ged")
    duck.load(tree, write("id,sire,dam,born,kg / n-1,I1,I4,2001-02-03,5"))
    for _ in range(6):
        one, other = chance.sample(ids_of(duck), 2)
        field = chance.choice(
            ["name=A B", "name=", "sex=F", "sex=", "born=c. 1902", "born=", "died=", "title=", "kg=7"]
        )
        action, *arguments = chance.choice(
            [("link", one, other)] * 5
            + [("unlink", *chance.choice(duck.sql("SELECT child, parent FROM parents").rows() or [(one, other)]))] * 2
            + [("set", one, field), ("set", "I1", field), ("merge", one, other), ("remove", one)]
        )
        link = {
            "role": chance.choice(["father", "mother", "both"]),
            "kind": chance.choice(["birth", "adopted", "step"]),
        }
        with suppress(FamsqlError):
            duck.edit(action, *arguments, **link if action == "link" else {})
    before = views_of(duck, ["people", "parents", "attributes", "couples WHERE kind = 'married'"])
    assert not dangling(exported(duck))
    duck.read("out.ged")
    assert views_of(duck, before) == before


@pytest.mark.parametrize(
    ("options", "pointers"),
    [
        ({"of": "I3", "down": True}, "I3 I4 I5 F2 O1"),
        ({"of": "I3", "up": True}, "I1 I2 I3 F1 S1 R1 N1"),
        ({"of": "I5", "generations": 1}, "I3 I4 I5 F2 O1"),
        ({"of": "I2", "down": True, "generations": 1}, "I1 I2 I3 I4 F1 F2 S1 R1 N1 O1"),
        ({"where": "died < 2000", "down": True}, "I1 I6 F3 S1 R1"),
        ({"among": ["I2", "I4"]}, "I2 I4 N1 O1"),
    ],
)
def test_a_branch_has_just_what_its_people_need(family, options, pointers):
    family.load(write_gedcom(TREE))
    text = exported(family, **options)
    assert re.findall(r"0 @(\w+)@", text) == pointers.split() and not dangling(text)
    family.export("people", "parents", output="branch", **options)
    family.read("branch")
    assert ids_of(family) == re.findall(r"I\d", pointers)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"where": "bron > 1"}, "columns id, name, sex, born, died, title"),
        ({"where": "number > 1"}, "columns id"),
        ({"where": "born > 2000"}, "Nobody fits"),
        ({"where": "1); DELETE FROM famsql_settings; --"}, "read|syntax"),
        ({"where": "TRUE", "of": "I1"}, "Give one"),
        ({"down": True}, "start from a group"),
    ],
)
def test_bad_groups(family, options, said):
    family.load(write_gedcom(TREE))
    with pytest.raises(QueryError, match=said):
        family.export(output="out.ged", **options)
    assert not Path("out.ged").exists()


def test_files_that_share_pointers_stay_apart(family):
    family.load(write_gedcom(TREE, "a.ged"), write_gedcom(TREE, "b.ged"), prefix="{file}:")
    before = views_of(family, ["people", "parents", "couples", "events"])
    text = exported(family)
    assert text.count("NOTE Hers") == 2 and not dangling(text)
    family.read("out.ged")
    assert views_of(family, before) == before


def test_other_versions_need_lossy(duck):
    seven = write("0 HEAD / 1 GEDC / 2 VERS 7.0 / 0 @P1@ INDI / 0 TRLR", "seven.ged")
    duck.load(write_gedcom("0 @I1@ INDI / 1 NOTE a / 2 CONC b"), seven)
    with pytest.raises(OutputError, match=r"7\.0, unlike tree\.ged \(5\.5\.1\).*lossy=True"):
        exported(duck)
    assert "2 VERS 7.0 / 0 @I1@ INDI / 1 NOTE ab / 0 @P1@" in exported(duck, lossy=True)


def test_someone_from_a_table_whose_id_is_a_name_has_a_name(family):
    family.load(write("Name,Father / Peter Smith,Tom Smith / Ann/Nan Smith,K12"))
    names = re.findall(r"1 NAME (.*?) /", exported(family))
    assert sorted(names) == ["Ann Nan Smith", "Peter Smith", "Tom Smith", "Unknown"]  # the last is the submitter
    family.read("out.ged")
    assert ids_of(family) == ["Ann/Nan Smith", "K12", "Peter Smith", "Tom Smith"]


@pytest.mark.parametrize(
    "text", ["A T G C " * 80 + "A", "@" * 300, "a" + " " * 400 + "b", "é ü " * 99 + "x", "x@ " * 99]
)
def test_a_long_text_comes_back_the_same(family, text):
    text = text.strip()
    note = text.replace("@", "@@")
    tree = write_gedcom(f"0 @I1@ INDI / 1 NOTE {note} / 1 NOTE a / 2 CONT {note} / 0 @N1@ NOTE {note}")
    family.load(tree, write(f"id,sire,genes / K1,K2,{text}"))
    family.export(output="out.ged")
    written = Path("out.ged").read_text(encoding="utf-8")
    assert max(map(len, written.splitlines())) < 255
    assert Path(tree).read_text(encoding="utf-8").removesuffix("0 TRLR\n") in re.sub(r"\n\d CONC ", "", written)
    family.read("out.ged")
    assert family.sql("SELECT value FROM attributes").rows() == [(text,)]


@pytest.mark.parametrize(
    ("version", "date", "lines"),
    [
        ("7.0", "31 FEB 1900", "2 DATE FEB 1900 / 3 PHRASE 31 FEB 1900"),
        ("7.0", "abt 31 Apr 1900", "2 DATE ABT 1900 / 3 PHRASE abt 31 Apr 1900"),
        ("7.0", "00 JAN 1900", "2 DATE JAN 1900 / 3 PHRASE 00 JAN 1900"),
        ("7.0", "29 FEB 1904", "2 DATE 29 FEB 1904 / 1 FAMC"),
        ("5.5.1", "29 FEB 1900", "2 DATE INT FEB 1900 (29 FEB 1900)"),
        ("5.5.1", "1900 Jun 3", "2 DATE INT 1900 (1900 Jun 3)"),
        ("5.5.1", "Mon 5 Mar 1923", "2 DATE INT 1923 (Mon 5 Mar 1923)"),
        ("5.5.1", "the 3rd of March 1950", "2 DATE INT 1950 (the 3rd of March 1950)"),
        ("7.0", "5 Mar 1950 (Easter)", "2 DATE 1950 / 3 PHRASE 5 Mar 1950 (Easter)"),
        ("7.0", "Mar Q 1925", "2 DATE 1925 / 3 PHRASE Mar Q 1925"),
        ("7.0", "5 III 1930", "2 DATE 5 MAR 1930"),
    ],
)
def test_a_date_that_is_read_in_part_becomes_a_phrase(family, version, date, lines):
    tree = write(f"0 HEAD / 1 GEDC / 2 VERS {version} / 0 @I1@ INDI / 0 TRLR", "tree.ged")
    family.load(tree, write(f"id,sire,born / K1,I1,{date}"))
    assert lines in exported(family)


def test_what_was_set_aside_stays_in_the_file(duck):
    cycle = "0 @A@ INDI / 0 @B@ INDI / 0 @F1@ FAM / 1 HUSB @A@ / 1 CHIL @B@ / 0 @F2@ FAM / 1 HUSB @B@ / 1 CHIL @A@"
    duck.load(write_gedcom(cycle), skip_errors=True)
    assert cycle in exported(duck)


def test_a_store_of_format_1_never_had_the_rest(family, engine):
    unpack_format_1(engine)
    with pytest.raises(OutputError, match=r"famsql 0\.1 kept only.*lossy=True"):
        exported(family)
    family.close()
    unpack_format_1(engine)
    directly(engine, """UPDATE famsql_settings SET value = '["/herd.csv"]' WHERE name = 'files'""")
    assert "0 TRLR" in exported(family, of="A4", up=True)


def test_a_name_of_only_slashes_is_exported_as_no_name(duck):
    duck.load(write("id,name,father\na,//,b\nb,Bo,\n"))
    duck.export(output="out.ged", lossy=True)
    assert re.findall(r"INDI\n1 NAME (.*)", Path("out.ged").read_text()) == ["Bo"]
