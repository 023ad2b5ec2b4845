"""Couples, events, marriage in `relate`, `show`, and finding someone by words."""

import pytest
from helpers import in_terminal, run, write, write_gedcom

from famsql import PersonError


def gedcom(families, **facts):
    """`husband wife children: lines`. A name that ends in a is a woman's."""
    couples = [family.partition(": ") for family in families]
    people = dict.fromkeys(name for members, *_ in couples for name in members.split())
    records = [f"0 @{name}@ INDI / 1 SEX {'F' if name.endswith('a') else 'M'}" + facts.get(name, "") for name in people]
    for number, (members, _, lines) in enumerate(couples):
        tags = ["HUSB", "WIFE", *["CHIL"] * 9]
        records += [
            f"0 @F{number}@ FAM",
            *(f"1 {tag} @{name}@" for tag, name in zip(tags, members.split(), strict=False)),
        ]
        records += [lines] * bool(lines)
    return write_gedcom(" / ".join(records))


MARRIED = "1 MARR"
CLAN = [
    f"Gus Gina Tom Una: {MARRIED}",
    f"Tom Tina Al Bea: {MARRIED}",
    f"Udo Una Cy: {MARRIED}",
    f"Al Anna: {MARRIED}",
    f"Wim Wanda Anna Xia: {MARRIED}",
    f"Xav Xia: {MARRIED}",
    f"Cy Cora: {MARRIED}",
    f"Tom Sara: {MARRIED}",
    "Rob Sara Ria",
    f"Dan Bea: {MARRIED} / 1 DIV Y",
    "Pat Bea",
    f"Tom Olga: {MARRIED} / 1 DIV",
]


def test_names_by_marriage(family):
    family.load(gedcom(CLAN))
    expected = {
        "Tom Tina": "husband",
        "Bea Dan": "former wife",
        "Pat Bea": "partner",
        "Anna Tom": "daughter-in-law",
        "Tina Anna": "mother-in-law",
        "Anna Bea": "sister-in-law",
        "Al Xia": "brother-in-law",
        "Dan Tom": "former son-in-law",
        "Sara Al": "stepmother",
        "Al Sara": "stepson",
        "Ria Al": "stepsister",
        "Olga Al": "former wife of father",
        "Pat Tom": "partner of daughter",
        "Cora Al": "wife of first cousin",
        "Al Cora": "first cousin of husband",
        "Udo Al": "husband of aunt",
        "Xav Al": "husband of sister-in-law",
        "Tina Al": "mother",
        "Gina Al": "grandmother",
        "Al Gina": "grandson",
        "Rob Gus": "unrelated",
    }
    assert {pair: "; ".join(row[0] for row in family.relate(*pair.split())) for pair in expected} == expected


def test_blood_comes_first_unless_they_are_a_couple(duck):
    duck.load(gedcom([*CLAN[:3], f"Cy Bea: {MARRIED}"]))
    assert duck.relate("Bea", "Cy", limit=1).rows() == [("wife", None, None, None), ("first cousin", "Gina, Gus", 2, 2)]
    assert [row[0] for row in duck.relate("Bea", "Una", limit=1)] == ["niece", "daughter-in-law"]
    assert "Cy" in duck.relate("Bea", "Una").people


def test_a_wife_who_died_before_the_birth_is_no_stepmother(duck):
    duck.load(gedcom(CLAN, Sara=" / 1 DEAT / 2 DATE BEF 1900", Al=" / 1 CHR / 2 DATE 1905"))
    assert duck.relate("Sara", "Al").rows()[0][0] == "wife of father"


def test_rows_that_would_be_alike_are_one(duck):
    duck.load(write("id,sire,dam / s,g,h / t,g,h / u,g,h / a,s,t / b,u,x"))
    assert duck.relate("a", "b").rows() == [("double first cousin", "g, h", 2, 2)]


def test_couples(family):
    history = "1 MARR / 2 DATE 1964 / 1 DIV / 2 DATE 1974 / 1 MARR / 2 DATE 1975"
    tree = gedcom(
        [f"A Aa: {history}", "B Ba: 1 MARR Y / 1 DIV N", "C Ca: 1 ANUL", "D Da K", "E Ea: 1 MARR / 2 TYPE Partners"]
    )
    family.load(tree, write("id,sire,dam / k,s,d / j,s,d / selfed,s,s"))
    assert family.sql("FROM couples WHERE person < partner").rows() == [
        ("A", "Aa", "married", 1964),
        ("B", "Ba", "married", None),
        ("C", "Ca", "divorced", None),
        ("D", "Da", "partners", None),
        ("E", "Ea", "partners", None),
        ("d", "s", "parents", None),
    ]
    assert family.sql("FROM couples").count() == 12
    assert "no_links" not in [row[1] for row in family.check()]
    family.edit("merge", "B", "A")
    family.edit("remove", "Ba")
    assert family.sql("FROM couples WHERE person = 'B'").rows() == [("B", "Aa", "married", 1964)]
    assert family.sql("SELECT event, date FROM events WHERE id = 'B' AND date > '1970'").rows() == [
        ("divorce", "1974"),
        ("marriage", "1975"),
    ]


def test_show(family):
    facts = " / 1 NAME Tom /Gray/ / 1 DEAT / 2 DATE 1890 / 1 OCCU Smith / 1 BIRT / 2 DATE 1900 / 2 PLAC York"
    families = ["Gus Gina Tom Una", "Tom Sara Bo: 1 MARR / 2 DATE 1930", "Tom Tina Al: 1 MARR / 2 DATE 1920 / 1 DIV"]
    family.load(gedcom(families, Tom=facts))
    assert family.show("gray").rows() == [
        *(("facts", *fact) for fact in [("id", "Tom"), ("name", "Tom Gray"), ("sex", "M"), ("born", "1900")]),
        ("facts", "died", "1890"),
        ("events", "birth", "1900; York"),
        ("events", "marriage", "1920; with Tina"),
        ("events", "marriage", "1930; with Sara"),
        ("events", "divorce", "with Tina"),
        ("events", "death", "1890"),
        ("parents", "father", "Gus"),
        ("parents", "mother", "Gina"),
        ("partners", "wife", "Tina, married 1920, divorced"),
        ("children", "son", "Al"),
        ("partners", "wife", "Sara, married 1930"),
        ("children", "son", "Bo"),
        ("siblings", "sister", "Una"),
        ("attributes", "occupation", "Smith"),
        ("problems", "died_before_birth", "born in 1900 but died in 1890"),
    ]


@pytest.mark.slow
def test_a_terminal_gets_a_card_and_a_sentence():
    run("load", gedcom(CLAN, Al=" / 1 NAME [red]Al\x1b[2J"))
    card = in_terminal("show", "Tom")
    assert "  son " in card and "[red]Al\\x1b[2J" in card
    assert "Udo is the husband of Bea's aunt." in in_terminal("relate", "Udo", "Bea")


def test_words_in_any_order(family):
    rows = "1,Henry Tudor,King,1457 / 2,Henry_VIII Tudor,King,1491 / 3,Mary Tudor,Queen,1516 / 4,Mary Stuart,Queen,1542"
    family.load(write(f"id,name,title,born / {rows}"), columns="id=id")
    assert [row[0] for row in family.find("tud, HENRY")] == ["1", "2"]
    assert [row[0] for row in family.find("queen 1542")] == ["4"]
    for words, id in {"Tudor, Henry": "1", "Henry VIII": "2", "Queen Tudor": "3", "Mary (1542)": "4"}.items():
        assert family.show(words).rows()[0][2] == id
    for words, said in {"Queen Mary": "fits 2", "1542": "Nobody", "Stu": "Nobody", "Mary 1543": "Nobody"}.items():
        with pytest.raises(PersonError, match=said):
            family.show(words)
    with pytest.raises(PersonError, match="Nobody"):
        family.kinship(among=["Stuart", "Tudor, Mary"])


@pytest.mark.slow
def test_other_names_notes_and_sources(family):
    ada = "0 @A@ INDI / 1 NAME Ada /Reed/ / 2 NICK Addy / 1 NAME Yvonne /Hill/ / 1 NOTE @N@ / 1 SOUR Family bible"
    other = "0 @N@ NOTE Kept / 1 CONT bees / 0 @B@ INDI / 1 NAME Addy /Moss/ / 1 NOTE Not hers"
    family.load(write_gedcom(f"{ada} / {other}"), prefix="a:")
    for name in ("once.ged", "twice.ged"):
        assert [[id for id, *_ in family.find(text)] for text in ("Yvonne Hill", "addy reed")] == [["a:A"], ["a:A"]]
        assert family.show("Yvonne Hill").rows()[2:-1] == [
            ("facts", "other name", "Addy"),
            ("facts", "other name", "Yvonne Hill"),
            ("notes", "person", "Kept\nbees"),
            ("sources", "person", "Family bible"),
        ]
        assert family.show("Addy").rows()[0] == ("facts", "id", "a:B")
        family.export(output=name)
        family.load(name, replace=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sex", "pedigree", "label"),
    [("F", "birth", "mother"), ("F", "adopted", "adoptive mother"), ("M", "adopted", "adoptive father")],
)
def test_two_mothers_or_two_adoptive_fathers(family, sex, pedigree, label):
    people = f"0 @A@ INDI / 1 SEX {sex} / 0 @B@ INDI / 1 SEX {sex} / 0 @K@ INDI / 1 FAMC @F@ / 2 PEDI {pedigree}"
    earlier = f"0 @L@ INDI / 0 @G@ FAM / 1 {'WIFE @A@' if sex == 'F' else 'HUSB @B@'} / 1 CHIL @L@"
    family.load(write_gedcom(f"{people} / 0 @F@ FAM / 1 HUSB @A@ / 1 WIFE @B@ / 1 CHIL @K@ / {earlier}"))
    assert [row[1] for row in family.show("K") if row[0] == "parents"] == [label, label]
    assert family.check().rows() == []
