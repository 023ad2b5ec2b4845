"""What is hidden is not in the file at all."""

import datetime
import random
import re
from pathlib import Path

import pytest
from helpers import directly, ids_of, in_terminal, links_of, run, write, write_gedcom

import famsql
from famsql import OutputError, QueryError
from famsql.export import narrowed_views
from famsql.sql import catalog, dialects
from famsql.store import views as store_views
from famsql.store.metadata import Metadata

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


@pytest.mark.parametrize("keep_notes", [False, True])
def test_a_gedcom_export(family, keep_notes):
    family.load(write_gedcom(TREE))
    family.export(output="all.ged")
    assert secrets_in("all.ged") == list(SECRETS)
    family.export(output="out.ged", hide_living=True, keep_notes=keep_notes)
    for place, person in enumerate(["I1", "I3"]):  # whose branches she is not in
        family.export(output=f"{place}.ged", hide_living=True, keep_notes=keep_notes, of=person, up=True)
    assert secrets_in("out.ged", "0.ged", "1.ged") == []
    assert all(kept in Path("out.ged").read_text() for kept in ("Register", "1 RESN locked", "York"))
    assert ("Kept bees" in Path("out.ged").read_text()) == keep_notes
    family.load("out.ged", replace=True)
    assert family.sql("FROM people WHERE sex = 'F'").rows() == [("X1", "Living", "F", None, None)]
    assert family.sql("FROM parents").rows() == [("X1", "I1", "father", "adopted")]
    assert family.sql("FROM couples WHERE person = 'I3'").rows() == [("I3", "X1", "married", None)]
    assert "missing_record" not in [row[1] for row in family.check()]


@pytest.mark.parametrize("keep_notes", [False, True])
def test_every_other_export(family, keep_notes):
    family.load(write_gedcom(TREE), follow="adopted")
    views = ["people", "parents", "ancestors", "lineage", "attributes", "details", "couples", "events", "generations"]
    family.export(*views, output="out", format="csv", hide_living=True, keep_notes=keep_notes)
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
    views = {view.name: view for view in store_views.for_store(None, Metadata())}  # which has no table of cells either
    reached = set(catalog.public_views()) - narrowed_views.CANNOT_BE_NARROWED
    for name in reversed(views):
        # famsql_stated_parents holds only numbers, which link_details joins to the narrowed links.
        if name in reached - {*narrowed_views.BASE_VIEWS, "famsql_link_values", "famsql_stated_parents"}:
            reached |= dialects.table_names(views[name].sql)
    tables = {name for name in reached - views.keys() if name.startswith("famsql_")}
    assert tables == {"famsql_kinds", "famsql_detail_places"}


def test_who_may_be_alive(family):
    rows = {
        "young": f",{NOW - 109},",
        "old": f",{NOW - 112},",
        "about": f",ABT {NOW - 112},",
        "after": ",AFT 1800,",
        "before": f",BEF {NOW - 112},",
        "cut": ",199,",
        "medieval": ",742,",
        "dead": ",2000,2001",
        "undated": "old,,",
        "elder": "eldest,,",
        "eldest": ",,",
        "heir": "elder,1800,",
    }
    family.load(write(" / ".join(["id,sire,born,died", *(f"{id},{cells}" for id, cells in rows.items())])))
    family.export("people", "parents", output="out", hide_living=True)
    family.read("out")
    assert ids_of(family) == [
        "X1",
        "X2",
        "X3",
        "X4",
        "X5",
        "before",
        "dead",
        "elder",
        "eldest",
        "heir",
        "medieval",
        "old",
    ]
    assert ("X4", "old") in links_of(family)


def test_an_id_stays_only_if_it_is_a_code(duck):
    duck.load(write("id,sire,died,spouse / K12,Tom Gray,, / X1,K12,1999,Tom Gray"))
    duck.export("details", output="out.csv", hide_living=True)
    assert Path("out.csv").read_text().split()[1:] == ["K12,,,,", "X1,,,,1999", "X2,,,,"]


@pytest.mark.slow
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


def published(family, **options):
    """All that a GEDCOM export and the views with text hold, with --hide-living."""
    family.export(output="out.ged", hide_living=True, **options)
    views = ["people", "parents", "attributes", "details", "couples", "events"]
    family.export(*views, output="out", format="csv", hide_living=True, **options)
    return Path("out.ged").read_text(), " ".join(path.read_text() for path in Path("out").iterdir())


def shown(family):
    family.export("people", output="people.csv", hide_living=True)
    return {line.split(",")[0] for line in Path("people.csv").read_text().splitlines()[1:] if line.split(",")[1]}


GRANDFATHER = (
    "0 @I1@ INDI / 1 NAME Walter /Gray/ / 1 DEAT / 2 DATE 2010 / 2 PLAC Leeds / {}"
    " / 0 @I2@ INDI / 1 NAME Sam /Gray/ / 1 DEAT Y / 0 @I3@ INDI / 1 NAME Quenby /Hale/ / 1 BIRT / 2 DATE 3 MAR 1988"
    " / 0 @F1@ FAM / 1 HUSB @I1@ / 1 CHIL @I2@ / 0 @F2@ FAM / 1 HUSB @I2@ / 1 CHIL @I3@"
)


def test_the_dead_keep_what_is_on_the_list(family):
    kept = (
        "1 NAME Wat /Grey/ / 2 NICK Wally / 2 TYPE aka / 1 TITL Earl / 1 OCCU Miller / 2 DATE FROM 1950 TO 1960"
        " / 1 EVEN / 2 TYPE Military / 2 PLAC Hale, Cheshire / 2 SOUR @S1@"
    )
    source = "0 @S1@ SOUR / 1 TITL Parish register / 1 AUTH The vicar"
    free = "3 PAGE 12 Elm Street / 1 NOTE Kept bees / 1 FACT 4455 / 2 TYPE Passport / 1 _FAVOURITE tea"
    repository = "1 REPO @R1@ / 0 @R1@ REPO / 1 PHON 555-0100"
    family.load(write_gedcom(GRANDFATHER.format(f"{kept} / {free} / {source} / {repository}")))
    gedcom, views = published(family)
    assert kept in gedcom.replace("\n", " / ") and source in gedcom.replace("\n", " / ")
    assert all(text in views for text in ("Walter Gray", "Leeds", "Earl", "Miller", "military", "Hale, Cheshire"))
    notes = ["Elm Street", "bees", "4455", "Passport", "tea", "555-0100"]
    assert [text for text in notes if text in gedcom + views] == []
    gedcom, views = published(family, keep_notes=True)
    assert [text for text in notes if text in gedcom] == notes and "4455" in views


def test_what_only_looks_like_a_hidden_name_stays(duck):
    kept = "1 NAME George Earl /Gray/ / 2 GIVN George Earl / 1 TITL Earl of Mar / 1 BURI / 2 PLAC St George, Windsor"
    duck.load(write_gedcom(f"0 @I1@ INDI / {kept} / 0 @I2@ INDI / 1 NAME George Earl Windsor"))
    assert kept in published(duck)[0].replace("\n", " / ")


NAMING_HER = [
    "1 NOTE Survived by granddaughter Quenby, born 3 Mar 1988",
    "1 NOTE Left it all to Miss Hale in 1988",
    "1 OCCU Tutor to Quenby / 2 DATE 1988",
    "1 BURI / 2 PLAC At Quenby's farm",
    "1 EVEN / 2 TYPE Birth of Quenby / 2 DATE 1988",
    "1 FACT 1988 / 2 TYPE Gift to Quenby",
    "1 BIRT / 2 DATE INT 1920 (says Quenby)",
    "1 _WITN / 2 NAME Quenby / 2 DATE 1988",
    "1 ASSO @I3@ / 2 RELA born 1988",
    "1 NAME Wat /Gray/ / 2 NICK Grandpa of Quenby",
    "1 SOUR @S1@ / 1 SOUR @S2@ / 0 @S1@ SOUR / 1 TITL Letter From Quenby / 1 TEXT 1988 / 0 @S2@ SOUR / 1 AUTH Quenby",
]


@pytest.mark.parametrize("keep_notes", [False, True])
def test_a_text_that_names_a_hidden_person_goes_even_if_it_is_on_the_list(family, keep_notes):
    family.load(write_gedcom(GRANDFATHER.format(" / ".join(NAMING_HER))))
    gedcom, views = published(family, keep_notes=keep_notes)
    assert not re.search("(?i)quenby|hale|1988", gedcom + views)
    assert "1920" in gedcom and "1920" in views and "1 BURI Y" in gedcom


TAGS = re.findall(
    r"\w+",
    "NOTE SNOTE TEXT PAGE ADDR ADR1 PHON EMAIL WWW OBJE FILE FORM CAUS AGNC AGE TYPE RELI EDUC NATI DSCR FACT EVEN "
    "RESI BIRT DEAT BURI MARR CENS DATE TIME PHRASE SOUR DATA REPO PUBL ABBR COPR ASSO RELA ROLE ALIA REFN RIN SSN "
    "CHAN SEX RESN PEDI STAT _FREL _UID _MILT _MARNM MAP LATI",
)
LISTED_TAGS = ["NAME", "GIVN", "NICK", "PLAC", "TITL", "OCCU", "AUTH"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_no_free_text_gets_out_wherever_it_stands(family, seed):
    """Every line gets random sub-lines. For the dead they have any tag that is not listed, and for the hidden any."""
    chance = random.Random(seed)

    def planted(level, tags):
        for tag in chance.sample(tags, 12 if level == 1 else 2) if level < 4 else ():
            yield f"{level} {tag} secret{chance.randrange(10**6)}"
            yield from planted(level + 1, tags)

    def record(lines, tags):
        for line in lines.split(" / "):
            yield line
            is_text = line.split()[1] in (*LISTED_TAGS, "DATE", "VERS")  # which a CONT would be part of
            if not is_text:
                yield f"{int(line[0]) + 1} CONT secret"
            yield from planted(int(line[0]) + 1, tags)

    dead = [
        f"0 HEAD / 1 GEDC / 2 VERS {['5.5.1', '7.0'][seed % 2]} / 1 SUBM @U1@",
        "0 @I1@ INDI / 1 NAME Walter /Gray/ / 1 BIRT / 2 DATE 1850 / 2 PLAC York / 1 OCCU Miller / 1 SOUR @S1@",
        "0 @I2@ INDI / 1 NAME Ann /Gray/ / 1 CHR / 2 DATE 1850 / 1 NOTE @N1@ / 1 FAMS @F1@",
        "0 @F1@ FAM / 1 HUSB @I1@ / 1 WIFE @I2@ / 1 CHIL @I3@ / 1 MARR / 2 PLAC Leeds",
        "0 @S1@ SOUR / 1 TITL Register / 1 REPO @R1@",
    ]
    hidden = [
        "0 @I3@ INDI / 1 RESN privacy / 1 SEX F / 1 FAMC @F1@ / 1 ADOP / 2 FAMC @F1@",
        "0 @F2@ FAM / 1 HUSB @I1@ / 1 WIFE @I3@ / 1 MARR",
        "0 @U1@ SUBM / 0 @R1@ REPO / 0 @N1@ NOTE secret / 0 @O1@ OBJE / 0 _PLAC secret",
    ]
    lines = [line for text in dead for line in record(text, TAGS)]
    lines += [line for text in hidden for line in record(text, TAGS + LISTED_TAGS)]
    family.load(write(" / ".join([*lines, "0 TRLR"]), "tree.ged"))
    gedcom, views = published(family)
    assert re.findall(r".*secret.*", gedcom + views) == []
    assert all(kept in gedcom and kept in views for kept in ("Walter", "1850", "York", "Miller"))
    links = family.sql("FROM parents").rows()
    family.read("out.ged")
    assert family.sql("FROM parents").rows() == links


def test_from_a_table_the_dead_keep_numbers_titles_and_occupations(family):
    header = "Name,Died,Father,Spouse,Spouse born,Phone,Remark,Sold,Kg,Occupation"
    family.load(write(f"{header} / Bob Smith,2020,Tom Smith,Zelda Quirk,1961,5550100,Kept bees,2001-02-03,71.5,Miller"))
    family.export(output="out.fam", hide_living=True, lossy=True)
    text = "".join(published(family)) + Path("out.fam").read_text()
    assert not re.search("Zelda|Tom|1961|5550100|bees|2001", text)
    assert Path("out/details.csv").read_text().splitlines()[:2] == [
        "id,name,sex,born,died,Kg,Occupation",
        "Bob Smith,,,,2020,71.5,Miller",
    ]
    text = "".join(published(family, keep_notes=True))
    assert "Kept bees" in text and not re.search("Zelda|Tom|1961", text)


def test_keep_notes_needs_hide_living(duck):
    duck.load(write("a,b"))
    with pytest.raises(OutputError, match="keep_notes=True only applies with hide_living=True"):
        duck.export(output="out.ged", keep_notes=True)


def test_a_doubtful_death_or_date_hides(family):
    lines = [
        "1 BIRT / 2 DATE efter 1910",
        "1 BIRT / 2 DATE 1900 or later",
        "1 BIRT / 2 DATE 12 MAR 85",
        "1 DEAT / 2 DATE still alive",
        "1 DEAT / 2 DATE lebt noch",
        "1 DEAT / 2 DATE alive in 2020",
        "1 DEAT still alive",
        "1 DEAT / 2 NOTE Still living.",
        f"1 DEAT / 2 DATE {NOW + 70}",
        "1 BURI / 2 DATE plot reserved / 2 PLAC York",
        "1 DEAT / 2 DATE Deceased",
    ]
    family.load(write_gedcom(" / ".join(f"0 @I{n}@ INDI / 1 NAME Al / {text}" for n, text in enumerate(lines))))
    assert shown(family) == {"I10"}


def test_a_date_that_an_older_famsql_misread_is_not_believed(family, engine):
    family.load(write_gedcom("0 @I1@ INDI / 1 NAME Zelda / 1 BIRT / 2 DATE 1900"))
    assert shown(family) == {"I1"}
    family.close()
    directly(engine, *(f"UPDATE famsql_{table} SET date = 'efter 1900'" for table in ("dates", "stated_events")))
    assert shown(family) == set()


def test_the_dates_of_kin_can_rule_out_a_life(any_engine):
    """The ids that start with D are dead by the bounds in docs/privacy.md, and those with L just miss them."""
    rows = [
        *(f"D1,,,,{NOW - 113}", "D2,,D1,,", f"D3,,,,{NOW - 110}", "L1,,D3,,"),  # a parent's death
        *(f"D4,,,{NOW - 172},", "D5,,D4,,", f"D6,,,{NOW - 169},", "L2,,D6,,"),  # a mother's birth
        *(f"D7,,,{NOW - 202},", "D8,D7,,,", f"D9,,,{NOW - 199},", "L3,D9,,,"),  # a father's
        *(f"D10,,D11,{NOW - 172},", "D11,,,,", "D12,,D11,,", "L4,,D12,,"),  # a sibling's
        *("L13,,,,1014", "L5,L13,,1990,", "L6,L13,,,"),  # a slip for 2014, which one child's birth shows
        *("D14,,,,1700", "L7,,D14,,", "L8,,L7,2015,"),  # a wrong link, which a grandchild's birth shows
        *("D16,,,,1700", "D17,,D16,,1990", "L9,,D17,,"),  # and one that a child's death shows
    ]
    named = (f"{row},Al" for row in rows)
    spouses = [("D20", "D21", NOW - 202), ("D22", "L20", NOW - 199)]
    tree = " / ".join(
        f"0 @{old}@ INDI / 1 NAME Al / 1 BIRT / 2 DATE {born} / 0 @{other}@ INDI / 1 NAME Bea"
        f" / 0 @F{born}@ FAM / 1 HUSB @{old}@ / 1 WIFE @{other}@"
        for old, other, born in spouses
    )
    with famsql.open(engine=any_engine) as family:
        family.load(write(" / ".join(["id,father,mother,born,died,name", *named])), write_gedcom(tree))
        assert shown(family) == {id for id in ids_of(family) if id.startswith("D")}


def test_pictures_hide_the_same_people_as_exports(family):
    rows = "I1,,Al,1714,, / I2,I1,Bea,,, / I3,I2,Zelda,1780,privacy, / I4,I3,Quill,,, / I5,I4,Eve,,,1990"
    family.load(write(f"id,mother,name,died,restriction,born / {rows}"))
    assert shown(family) == {"I1", "I2"}
    drawn = str(family.tree("I4", hide_living=True))
    assert re.findall("Al|Bea|Zelda|Quill|Private|Living", drawn) == ["Living", "Private", "Bea", "Al"]
    related = family.relate("I4", "I1", hide_living=True)
    assert [person.name for person in related.people.values()] == ["Al", "Bea", "Private", "Living"]


def test_royal92_keeps_those_whose_kin_lived_long_ago(duck, data):
    duck.load(data / "gedcom" / "royal92.ged")
    names = shown(duck)
    assert "I770" in names and not names & {"I52", "I57", "I58"}


def test_the_marked_are_hidden_too(any_engine):
    marked = "0 @I1@ INDI / 1 NAME Zelda /Quill/ / 1 RESN privacy, says Zelda / 1 DEAT / 2 DATE 2009"
    event = "0 @I2@ INDI / 1 NAME Al / 1 BIRT / 2 DATE 2009 / 2 PLAC Chapel / 2 RESN privacy / 1 DEAT / 2 DATE 2020"
    job = "0 @I3@ INDI / 1 DEAT Y / 1 OCCU Plumber / 2 RESN confidential"
    wedding = f"{job} / 0 @F2@ FAM / 1 RESN confidential / 1 HUSB @I2@ / 1 WIFE @I3@ / 1 MARR"
    tree = f"{marked} / {event} / {wedding} / 2 DATE 2009 / 2 PLAC Chapel / 0 @F1@ FAM / 1 WIFE @I1@ / 1 CHIL @I2@"
    with famsql.open(engine=any_engine) as family:
        family.load(write_gedcom(tree))
        gedcom, views = published(family)
        assert secrets_in("out.ged", *Path("out").iterdir()) == []
        assert "1 NAME Private\n1 RESN privacy" in gedcom and "2020" in gedcom and "2020" in views


def test_a_pointer_to_nobody_gains_no_record(family):
    family.load(write_gedcom("0 @I1@ INDI / 1 DEAT Y / 0 @F1@ FAM / 1 HUSB @I1@ / 1 CHIL @I9@"))
    gedcom, _ = published(family)
    assert "Living" not in gedcom and "@I9@ INDI" not in gedcom and "1 CHIL @I9@" in gedcom


def test_a_record_that_the_load_set_aside_is_not_published(duck):
    duck.load(write_gedcom("0 @I1@ INDI / 1 NAME Zelda / 0 @I1@ INDI / 1 NAME Al / 1 DEAT Y"), skip_errors=True)
    gedcom, _ = published(duck)
    assert "Zelda" not in gedcom and "1 NAME Al" in gedcom


def test_a_placeholder_or_contradicted_death_hides(family):
    placeholders = ["0001-01-01", "1899-12-30", "1900-01-01", "1970-01-01"]
    lives = [f"{born},{died}" for born in ("1990-03-05", "") for died in placeholders]
    lives += ["1990,1985", "1990,ABT 2135", f"1990,ABT {NOW + 9}", "1990,BEF 2100", "1900-01-01,"]
    rows = [f"L{n},Al,,{life}" for n, life in enumerate(lives)]
    rows += ["L20,Al,,,1950", "L21,Al,L20,1990,", "L22,Al,L5,,"]
    rows += [f"D1,Al,,1990,{NOW}", f"D2,Al,,1990,ABT {NOW - 1}", "D3,Al,,1990-03-05,1990", "D4,Al,,1850,1900-01-01"]
    rows += ["D5,Al,,,1989-09-01", "L23,Al,D5,1990-03-05,"]
    family.load(write(" / ".join(["id,name,father,born,died", *rows])), skip_errors=True)
    assert shown(family) == {"D1", "D2", "D3", "D4", "D5"}


def test_an_open_or_empty_death_and_a_wrong_century_hide(family):
    lines = [
        "1 BIRT / 2 DATE 1890 / 1 RESI / 2 DATE 1950",
        "1 BIRT / 2 DATE 1890 / 1 RESI / 2 DATE 2024",
        "1 BIRT / 2 DATE 1890",
        "1 BIRT / 2 DATE 1992",
        *(f"1 DEAT / 2 DATE {date}" for date in (f"AFT {NOW}", "BET 2020 AND 2100", "1950 / 1 RESI / 2 DATE 2024")),
        *("1 DEAT Unknown", "1 DEAT / 2 PLAC Unknown", "1 DEAT / 2 PLAC ,,,"),
        "1 DEAT Y / 1 NAME Secret /Alias/ / 2 RESN confidential",
    ]
    people = " / ".join(f"0 @I{n}@ INDI / 1 NAME Al / {text}" for n, text in enumerate(lines))
    family.load(write_gedcom(f"{people} / 0 @F1@ FAM / 1 WIFE @I2@ / 1 HUSB @I3@ / 1 MARR / 2 DATE 2015"))
    assert shown(family) == {"I0"} and "Alias" not in "".join(published(family))


def test_numbers_about_others_and_long_numbers_go(family):
    titles = "married,marriage year,wedding,anniversary,divorced,son born,widow_yob,NOK,contact no,Kg"
    family.load(write(f"id,father,died,{titles} / I1,I2,2020,{'1984,' * 7}7700900124,7700900125,3271.5"))
    text = "".join(published(family))
    assert "3271.5" in text and not re.search("1984|77009", text)


def test_a_merge_keeps_a_mark(family):
    marks = "0 @I1@ INDI / 1 NAME Al / 1 DEAT Y / 1 RESN locked / 0 @I2@ INDI / 1 NAME Al / 1 RESN privacy"
    family.load(write_gedcom(marks))
    family.edit("merge", "I1", "I2")
    assert shown(family) == set()


def test_the_dead_keep_no_event_or_second_name_that_is_about_the_hidden(family):
    when = "2 DATE 2009 / 2 PLAC Chapel"
    records = [
        f"0 @I1@ INDI / 1 NAME Al / 1 NAME Father of Zelda /Quill/ / 1 DEAT Y / 1 EVEN / 2 TYPE Civil Union / {when}",
        f"1 EVEN / 2 TYPE Birth of daughter / {when} / 1 BURI / 2 PLAC Home Of Zelda, York",
        "0 @I2@ INDI / 1 NAME Zelda /Quill/ / 1 FAMS @F1@ / 0 @I3@ INDI / 1 NAME Bea / 0 @I4@ INDI / 1 DEAT Y",
        f"0 @F1@ FAM / 1 HUSB @I1@ / 1 MARR / {when} / 0 @F2@ FAM / 1 HUSB @I1@ / 1 WIFE @I3@ / 1 MARR / {when}",
        f"0 @F3@ FAM / 1 HUSB @I1@ / 1 WIFE @I4@ / 1 MARR / 2 DATE 1961 / 1 EVEN / 2 TYPE Adoption / {when}",
    ]
    family.load(write_gedcom(" / ".join(records)))
    family.edit("remove", "I3")
    gedcom, views = published(family)
    assert secrets_in("out.ged", *Path("out").iterdir()) == [] and "1961" in gedcom and "1961" in views
