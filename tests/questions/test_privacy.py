"""What is hidden is not in the file at all."""

import datetime
import re
from pathlib import Path

import pytest
from helpers import ids_of, in_terminal, links_of, run, write, write_gedcom

from famsql import QueryError
from famsql.sql import catalog, dialects
from famsql.store import narrowing

NOW = datetime.date.today().year
SECRETS = (
    "zelda",
    "quill",
    "1984",
    "secretville",
    "2009",
    "chapel",
    "photo",
    "diary",
    "plumber",
    "submitter",
    "maiden",
)
TREE = (
    "1 SUBM @U1@ / 0 @U1@ SUBM / 1 NAME Sam Submitter"
    " / 0 @I1@ INDI / 1 NAME Old /Gray/ / 1 BIRT / 2 DATE 1950 / 1 DEAT Y / 1 NOTE Kept bees / 1 NOTE Father of Zel"
    " / 2 CONC da / 1 NOTE @N1@ / 1 SOUR @S1@ / 1 OCCU Clerk to Zelda / 1 ASSO @ZELDA@ / 2 RELA heir / 2 NOTE a diary"
    " / 0 @ZELDA@ INDI / 1 NAME Zelda /Quill/ / 1 SEX F / 1 RESN locked / 1 BIRT / 2 DATE 1984 / 2 PLAC Secretville"
    " / 1 DEAT / 1 OCCU Plumber / 1 NOTE @N1@ / 1 OBJE @O1@ / 1 SOUR @S2@ / 1 FAMC @F1@ / 2 PEDI adopted / 2 NOTE diary"
    " / 1 NAME Zel /Maiden/ / 1 DEAT / 2 DATE Living / 1 DEAT / 2 _UID 12 / 1 SOUR @S3@"
    " / 0 @I3@ INDI / 1 NAME Late /Brown/ / 1 BURI / 2 PLAC York / 1 EVEN / 2 TYPE Marriage / 2 PLAC Chapel"
    " / 0 @I4@ INDI / 1 DEAT / 2 PLAC Garden of Zelda Quill / 1 OCCU Nurse to Zel Maiden / 1 NOTE Zelda Brown rang"
    " / 1 OBJE / 2 FILE ZeldaQuill.jpg / 1 SOUR @S3@ / 1 SOUR @S4@ / 0 @S3@ SOUR / 1 TITL Births / 1 TEXT 1984"
    " / 0 @S4@ SOUR / 1 REPO @R1@ / 0 @R1@ REPO / 1 NAME Zelda Quill / 1 ADDR Secretville"
    " / 0 @F1@ FAM / 1 HUSB @I1@ / 1 CHIL @ZELDA@"
    " / 0 @QUILL@ FAM / 1 HUSB @I3@ / 1 WIFE @ZELDA@ / 1 MARR / 2 DATE 2009 / 2 PLAC Chapel"
    " / 1 DIV / 2 DATE 2010 / 1 MARR / 2 DATE 2012"
    " / 0 @N1@ NOTE Her diary / 0 @N2@ NOTE An unused diary / 0 @O1@ OBJE / 1 FILE photo.jpg"
    " / 0 @S1@ SOUR / 1 TITL Register / 1 NOTE @N3@ / 0 @N3@ NOTE Informant: QUILL, Zelda / 0 @S2@ SOUR / 1 TITL Diary"
)


def secrets_in(*paths):
    text = " ".join(Path(path).read_text(encoding="utf-8") for path in paths).lower()
    return [secret for secret in SECRETS if secret in text]


def test_a_gedcom_export(family):
    family.load(write_gedcom(TREE))
    family.export(output="all.ged")
    assert secrets_in("all.ged") == list(SECRETS)
    family.export(output="out.ged", hide_living=True)
    for place, person in enumerate(["I1", "I3"]):  # whose branches she is not in
        family.export(output=f"{place}.ged", hide_living=True, of=person, up=True)
    assert secrets_in("out.ged", "0.ged", "1.ged") == []
    assert all(kept in Path("out.ged").read_text() for kept in ("Kept bees", "Register", "1 RESN locked", "York"))
    family.load("out.ged", replace=True)
    assert family.sql("FROM people WHERE sex = 'F'").rows() == [("X1", "Living", "F", None, None)]
    assert family.sql("FROM parents").rows() == [("X1", "I1", "father", "adopted")]
    assert family.sql("FROM couples WHERE person = 'I3'").rows() == [("I3", "X1", "married", None)]
    assert "missing_record" not in [row[1] for row in family.check()]


def test_every_other_export(family):
    family.load(write_gedcom(TREE), follow="adopted")
    views = ["people", "parents", "ancestors", "lineage", "attributes", "details", "couples", "events", "generations"]
    family.export(*views, output="out", format="csv", hide_living=True)
    family.export(output="out/ped", format="blupf90", hide_living=True)
    family.export(output="out/ped.fam", hide_living=True)
    assert secrets_in(*Path("out").iterdir()) == []
    assert Path("out/ancestors.csv").read_text().split()[1:] == ["X1,I1,1"]
    assert "ZELDA" in ids_of(family)
    with pytest.raises(QueryError, match="cannot tell"):
        family.export("problems", output="problems.csv", hide_living=True)


@pytest.mark.parametrize("ending", ["html", "svg", "dot", "mmd", "txt"])
def test_pictures(duck, ending):
    duck.load(write_gedcom(TREE), follow="adopted")
    duck.tree("ZELDA", hide_living=True).write(f"tree.{ending}")
    duck.relate("I3", "I1", hide_living=True).write(f"relate.{ending}")
    files = [f"tree.{ending}", f"relate.{ending}"]
    assert not {"zelda", "quill", "1984"} & set(secrets_in(*files))
    assert "Living" in Path(files[0]).read_text() and "Old Gray" in Path(files[0]).read_text()


def test_relationships_hold_no_hidden_id(duck):
    duck.load(write("Ann Lee,Bob Lee"))
    related = duck.relate("Ann Lee", "Bob Lee", hide_living=True)
    assert "Lee" not in repr([related.found, related.people, related.rows()]) and related.kinship() == 0.25


def test_every_view_that_can_be_narrowed_reads_only_narrowed_people():
    views, reached = catalog.views(), set(catalog.public_views()) - narrowing.ALWAYS_WHOLE
    for name in reversed(views):
        if name in reached - set(narrowing.BASES):
            reached |= dialects.table_names(views[name].sql.replace("$typed_columns", "id"))
    tables = {name for name in reached - views.keys() if name.startswith("famsql_")}
    assert tables == {"famsql_kinds", "famsql_detail_places", "famsql_unknown_values"}


def test_who_may_be_alive(family):
    rows = {
        "young": f",{NOW - 109},",
        "old": f",{NOW - 112},",
        "about": f",ABT {NOW - 112},",
        "after": ",AFT 1800,",
        "before": f",BEF {NOW - 112},",
        "cut": ",199,",
        "dead": ",2000,2001",
        "undated": "old,,",
        "elder": "eldest,,",
        "eldest": ",,",
        "heir": "elder,1800,",
    }
    family.load(write(" / ".join(["id,sire,born,died", *(f"{id},{cells}" for id, cells in rows.items())])))
    family.export("people", "parents", output="out", hide_living=True)
    family.read("out")
    assert ids_of(family) == ["X1", "X2", "X3", "X4", "X5", "before", "dead", "elder", "eldest", "heir", "old"]
    assert ("X4", "old") in links_of(family)


def test_an_id_stays_only_if_it_is_a_code(duck):
    duck.load(write("id,sire,died,spouse / K12,Tom Gray,, / X1,K12,1999,Tom Gray"))
    duck.export("details", output="out.csv", hide_living=True)
    assert Path("out.csv").read_text().split()[1:] == ["K12,,,,,", "X1,,,,1999,", "X2,,,,,"]


def test_the_marked_are_private_in_any_picture_file():
    marked = "0 @I1@ INDI / 1 NAME Zelda /Quill/ / 1 RESN CONFIDENTIAL, LOCKED / 1 BIRT / 2 DATE 1984"
    locked = "0 @I2@ INDI / 1 NAME Al / 1 RESN locked / 1 BIRT / 2 DATE 2009 / 2 RESN privacy / 1 DEAT / 2 DATE 2020"
    run("load", write_gedcom(f"{marked} / {locked} / 0 @F1@ FAM / 1 WIFE @I1@ / 1 CHIL @I2@"))
    for ending in ("html", "mmd"):
        run("tree", "I1", "--down", "-o", f"tree.{ending}")
        run("relate", "I1", "I2", "-o", f"relate.{ending}")
    assert secrets_in("tree.html", "tree.mmd", "relate.html", "relate.mmd") == []
    assert re.search("Descendants of Private(?s:.*)d. 2020", Path("tree.html").read_text())
    assert "Zelda" not in run("tree").stdout and "Zelda" in in_terminal("tree")
    assert "Zelda" in run("tree", "--show-private", "--format", "dot").stdout
    run("edit", "set", "I2", "restriction=privacy")
    assert run("tree", "I2").stdout.count("Private") == 2
    run("export", "-o", "out.ged")
    assert Path("out.ged").read_text().count("1 RESN") == 2 and "1 RESN privacy" in Path("out.ged").read_text()
