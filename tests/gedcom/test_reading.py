"""GEDCOM's links, facts and text."""

import zipfile

import pytest
from helpers import ids_of, links_of, refusal, write, write_gedcom

from famsql import InputError

COUPLE = "0 @F@ INDI / 0 @M@ INDI / 0 @F1@ FAM / 1 HUSB @F@ / 1 WIFE @M@"
GENOPRO = "0 PEDIGREELINK / 1 PEDIGREELINK {} / 1 FAMILY @F1@ / 1 INDIVIDUAL @{}@"


@pytest.mark.parametrize(
    ("child", "membership", "kinds"),
    [
        ("", " / 1 CHIL @C@", ("birth", "birth")),
        (" / 1 FAMC @F1@", "", ("birth", "birth")),
        (" / 1 FAMC @F1@ / 2 PEDI foster", " / 1 CHIL @C@", ("foster", "foster")),
        (" / 1 FAMC @F1@ / 2 PEDI ADOPTED", "", ("adopted", "adopted")),
        (" / 1 FAMC @F1@ / 2 PEDI sealing", "", ("other", "other")),
        (" / 1 FAMC @F1@ / 2 STAT disproven", "", ("other", "other")),
        (" / 1 ADOP / 2 FAMC @F1@ / 3 ADOP HUSB / 1 FAMC @F1@ / 2 PEDI adopted", "", ("adopted", "birth")),
        (" / 1 ADOP / 2 FAMC @F1@ / 3 ADOP BOTH", " / 1 CHIL @C@", ("adopted", "adopted")),
        ("", " / 1 CHIL @C@ / 2 _FREL Step / 2 _MREL Natural", ("step", "birth")),
        (" / 1 FAMC @F1@ / 2 _FREL Unknown / 2 _MREL Guardian", "", ("birth", "other")),
        (" / 1 FAMC @F1@ / 2 _PEDI Step (father)", "", ("step", "birth")),
        (" / 1 FAMC @F1@ / 2 _PEDI Step", "", ("step", "step")),
        (" / 1 FAMC @F1@ / 2 PEDI Adopted (father)", "", ("adopted", "birth")),
        (" / 1 FAMC @F1@ / 2 PEDI Foster (mother) / 2 _PEDI Step (father)", "", ("step", "foster")),
        (" / 1 FAMC @F1@ / 2 PEDI birth / 2 _PEDI Step", "", ("step", "step")),
        ("", " / 1 CHIL @C@ / 2 ADOP", ("adopted", "adopted")),
        ("", " / 1 CHIL @C@ / 2 ADOP WIFE", ("birth", "adopted")),
        (" / 1 ADOP / 2 FAMC @F1@", "", ("adopted", "adopted")),
        (" / 1 BIRT / 2 FAMC @F1@", "", ("birth", "birth")),
        ("", f" / 1 CHIL @C@ / {GENOPRO.format('Adopted', 'C')} / {GENOPRO.format('Parent', 'F')}", ("adopted",) * 2),
        (" / 1 NOTE He had / 0 children, they say / and so on / \t1  FAMC  @F1@", "", ("birth", "birth")),
    ],
)
def test_gedcom_kinds(family, child, membership, kinds):
    family.load(write_gedcom(f"0 @C@ INDI{child} / {COUPLE}{membership}"))
    assert family.sql("FROM parents").rows() == [("C", "F", "father", kinds[0]), ("C", "M", "mother", kinds[1])]
    assert family.sql("SELECT DISTINCT sex FROM people").rows() == [(None,)]


def test_a_foster_link_is_followed_on_request_but_gives_no_kinship(family):
    tree = write_gedcom(f"0 @C@ INDI / 1 FAMC @F1@ / 2 PEDI foster / {COUPLE}")
    family.load(tree)
    assert family.ancestors("C").rows() == []
    family.load(tree, follow="foster")
    assert family.ancestors("C").rows() == [("C", "F", 1), ("C", "M", 1)]
    assert family.kinship("C", "F").rows() == [("C", "F", 0.0)]


def test_an_adoption_by_one_spouse_takes_no_birth_parents_place(family):
    adoption = "1 ADOP / 2 FAMC @F2@ / 3 ADOP HUSB"
    adopters = "0 @A@ INDI / 0 @W@ INDI / 0 @F2@ FAM / 1 HUSB @A@ / 1 WIFE @W@"
    children = f"0 @C@ INDI / {adoption} / 1 FAMC @F2@ / 2 PEDI adopted / 1 FAMC @F1@ / 0 @UNLINKED@ INDI / {adoption}"
    family.load(write_gedcom(f"{children} / {COUPLE} / {adopters}"))
    kinds = family.sql("SELECT parent, kind FROM parents WHERE child = 'C'").rows()
    assert kinds == [("A", "adopted"), ("F", "birth"), ("M", "birth"), ("W", "other")]
    assert family.sql("SELECT parent, kind FROM parents WHERE child = 'UNLINKED'").rows() == [("A", "adopted")]


@pytest.mark.parametrize("stated", ["1 FAMC @F1@ / 2 PEDI birth", "1 FAMC @F1@ / 1 BIRT / 2 FAMC @F1@"])
@pytest.mark.parametrize("couple", [COUPLE, "0 @M@ INDI / 0 @F1@ FAM / 1 WIFE @M@"])
def test_a_stated_birth_family_beats_an_assumed_one(family, stated, couple):
    others = "0 @A@ INDI / 0 @W@ INDI / 0 @F2@ FAM / 1 HUSB @A@ / 1 WIFE @W@"
    family.load(write_gedcom(f"0 @C@ INDI / 1 FAMC @F2@ / {stated} / {others} / {couple}"))
    kinds = dict(family.sql("SELECT parent, kind FROM parents"))
    assert kinds == {"A": "other", "W": "other", "M": "birth"} | ({"F": "birth"} if couple == COUPLE else {})


def test_gedcom_7(family):
    records = "0 INDI / 1 NAME a@@b / 1 FAMC @F1@ / 0 INDI / 1 NAME @@c / 0 @INDI1@ INDI / 0 @F1@ FAM / 1 WIFE @INDI1@"
    with zipfile.ZipFile("tree.gdz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("photo.jpg", "")
        archive.write(write(f"0 HEAD / 1 GEDC / 2 VERS 7.0 / {records} / 0 TRLR", "tree.ged"), "gedcom.ged")
    for name in ("tree.ged", "tree.gdz"):
        family.read(name)
        assert family.sql("SELECT id, name FROM people").rows() == [("INDI1", None), ("INDI2", "a@@b"), ("INDI3", "@c")]
        assert links_of(family) == [("INDI2", "INDI1")]


def test_gedcom_facts(family):
    family.load(
        write_gedcom(
            "0 @I1@ INDI / 1 NAME Mary/Windsor/ / 1 NAME May / 1 SEX F / 1 BIRT / 2 DATE 10 JAN"
            " / 1 DEAT / 2 DATE ABT 1953"
            " / 0 @NA@ INDI / 1 NAME // / 1 SEX U / 1 BIRT / 2 DATE 23 SEP 63 B.C. / 1 DEAT / 2 DATE 19 AUG 14"
        )
    )
    assert family.sql("FROM people").rows() == [("I1", "Mary Windsor", "F", None, 1953), ("NA", None, None, -63, 14)]


@pytest.mark.parametrize(
    ("charset", "name"),
    [("ANSEL", b"Jos\xe2e"), ("ANSI", b"Jos\xe9"), ("IBMPC", b"Jos\x82"), ("UTF-8", "José".encode())],
)
def test_gedcom_character_sets(duck, charset, name):
    duck.load(write(b"0 HEAD\r\n1 CHAR %s\r\n0 @I1@ INDI\r\n1 NAME %s\r\n0 TRLR" % (charset.encode(), name), "tree"))
    assert duck.sql("SELECT name FROM people").rows() == [("José",)]


@pytest.mark.parametrize(
    ("charset", "name", "options"),
    [
        (b"UTF-8", b"S\xc3\r\n2 CONC \xb8ren", {}),
        (b"ANSI", "Søren".encode(), {"encoding": "utf-8"}),
        (b"ANSI", b"S\xf8\r\n2 CONC ren", {}),
    ],
)
def test_gedcom_characters_come_out_whole(family, charset, name, options):
    text = b"0 HEAD\r\n1 CHAR %s\r\n0 @I1@ INDI\r\n1 NAME %s\r\n0 TRLR" % (charset, name)
    family.load(write(text, "tree.ged"), **options)
    assert family.sql("SELECT name FROM people").rows() == [("Søren",)]


def test_gedcom_warnings(family):
    second = "0 @F2@ FAM / 1 HUSB @LOST@ / 1 WIFE @M@ / 1 CHIL @C@ / 1 CHIL @VOID@"
    family.load(write_gedcom(f"0 @C@ INDI / 1 FAMC @F1@ / 1 FAMC @F9@ / {COUPLE} / {second}"))
    assert family.sql("SELECT parent, kind FROM parents").rows() == [("F", "birth"), ("LOST", "other"), ("M", "birth")]
    assert [row[1:3] for row in family.check()] == [
        ("missing_record", "C"),
        ("missing_record", "LOST"),
        ("several_birth_families", "C"),
    ]


def test_two_gedcom_files_never_fuse_strangers(family):
    a, b = (write_gedcom(f"0 @I1@ INDI / 1 NAME {name}", f"{name}.ged") for name in "ab")
    said, advised = refusal(family.engine, a, b)
    assert "b.ged uses the id 'I1', and so does a.ged" in said and "--prefix {file}:" in advised
    family.load(a)
    with pytest.raises(InputError, match="so does the store"):
        family.load(b, append=True)
    family.load(b, append=True, prefix="b:")
    assert ids_of(family) == ["I1", "b:I1"]
    family.load(a, b, prefix="{file}-")
    assert ids_of(family) == ["a-I1", "b-I1"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0 HEAD / 0 @I1@ INDI / 1 NAME Ha", "cut short"),
        ("0 HEAD / 0 @I1@ INDI / 0 TRLR / 0 HEAD / 0 @I1@ INDI / 0 TRLR", "several GEDCOM files"),
        ("0 HEAD / 0 @I1@ INDI / 0 @I1@ INDI / 0 TRLR", "there twice"),
        ("0 HEAD / 1 CHAR KLINGON / 0 TRLR", "--encoding"),
        ("0 HEAD / 0 @I1@ INDI / 0 INDI / 1 NAME X / 0 TRLR", "no @id@"),
        ("a,b", "not GEDCOM"),
    ],
)
def test_bad_gedcom(text, said):
    assert said in refusal("duckdb", write(text, "tree.ged"))[0]


def test_a_link_typed_without_its_level_is_read(family):
    family.load(write_gedcom("0 @A@ INDI / 0 @B@ INDI / 0 @F@ FAM / 1 HUSB @A@ / CHIL @B@"))
    assert links_of(family) == [("B", "A")]
