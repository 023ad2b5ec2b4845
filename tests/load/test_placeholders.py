"""Cells that stand for nobody, and ids that stand for several people."""

import pytest
from helpers import ids_of, links_of, refusal, refused, write

from famsql import InputError

TWO_FOUNDERS = [("3", "1"), ("3", "2")]
# Twelve sires, each with a row and one calf.
HERD = " / ".join(["id,sire,dam", *(f"s{n},, / c{n},s{n}," for n in range(12))])


@pytest.mark.parametrize(
    "text",
    [
        "id,sire,dam / 1,WILD,WILD / 2,WILD,UND / 3,1,2",
        "id,sire,dam / 1,MULT,OP / 2,MULT,OP / 3,1,2",
        "id,sire,dam / 1,00,0000000000 / 2,00,0000000000 / 3,1,2",
        "animal sire dam / 1 -1 -2 / 2 -1 -2 / 3 1 2",
        "id,sire,dam / 1,-11.0,-999.0 / 2,-11.0,-999.0 / 3,1.0,2.0",
        "child,parent / 1,WILD / 2,WILD / 3,1 / 3,2",
    ],
)
def test_placeholders_are_nobody(family, text):
    family.load(write(text))
    assert links_of(family) == TWO_FOUNDERS
    assert dict(family.inbreeding()) == {"1": 0, "2": 0, "3": 0}


@pytest.mark.parametrize(
    ("text", "parent"),
    [
        ("id,sire,dam / 1,WILD1,WILD2 / 2,WILD1,WILD3", "WILD1"),
        ("id,sire,dam / 1,Wild,Op / 2,Wild,Und", "Wild"),
        ("id,sire,dam / -2,0,0 / 1,-2,-3 / 2,-2,-3", "-2"),
        ("id,sire,dam / Self,, / 1,Self,a / 2,Self,b", "Self"),
        ("id,sire,dam / p,, / 1,p,p / 2,p,p", "p"),
        ("id,parent 1,parent 2 / 1,p,p / 2,p,p", "p"),
        ("id,sire,dam / 1,p,p / 2,p,q", "p"),
        ("id,female,male / 1,p,q / 2,p,r / 3,q,p / 4,r,p / 5,q,r / 6,r,q", "p"),
        ("child,parent / 1,0 / 2,0 / 3,1 / 4,1", "0"),
        ("child,parent / 1,boss / 2,boss / 3,boss", "boss"),
        (f"{HERD} / 1,s99, / 2,s99,", "s99"),
    ],
)
def test_real_parents_stay(family, text, parent):
    family.load(write(text))
    assert {("1", parent), ("2", parent)} <= set(links_of(family))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("id,sire,dam / 1,MF_1,MF_1 / 2,MF_1,MF_1 / 3,1,2", "MF_1"),
        ('id,sire,dam / 1,"it\'s, wild","it\'s, wild" / 2,"it\'s, wild","it\'s, wild"', "it's, wild"),
        ("id,sire,dam / 1,XX,a / 2,XX,b / 3,c,XX / 4,d,XX", "XX"),
        ("child,parent,role / 1,X,father / 1,X,mother / 2,X,father / 2,X,mother", "X"),
        ("FID IID PAT MAT / A 1 x x / B 1 x x", "x"),
        ("child,parent / a,0 / b,0 / c,0 / d,a", "0"),
        ("child,parent / a,0 / b,0 / c,a / d,a / e,a", "0"),
        ("id,sire / 100000, / 2,1e+05", "1e+05"),
        ("id,sire,dam / 1,<Unknown>,a / 2,<Unknown>,b", "<Unknown>"),
        ("child,parent / a,UNKNOWN BULL / b,UNKNOWN BULL", "UNKNOWN BULL"),
        ("1,-1 / 2,-1 / 3,1", "-1"),
        ("child,parent / Plant,OP / Fleet,OP", "OP"),
        ("child,parent,role,kind / a,0,, / b,0,,", "0"),
        ("id,sire,dam / 1,9999,5 / 2,9999,6 / 3,1,2", "9999"),
        ("id,sire,dam / 1,Unknown sire,a / 2,Unknown sire,b", "Unknown sire"),
        ("child,parent / b,a / b,self", "self"),
        (f"{HERD} / 1,bought, / 2,bought,", "bought"),
        (" / ".join([HERD, *(f"{n},s99," for n in range(1, 9))]), "s99"),
    ],
)
def test_a_parent_unlike_any_other_is_refused_until_the_user_decides(engine, text, word):
    said, advised = refusal(engine, write(text))
    assert "has no row" in said
    (as_missing, without), (as_real, with_it) = advised.items()
    assert as_missing.startswith("--missing ") and as_real.startswith("--not-missing ")
    added = {parent for _, parent in set(with_it) - set(without)}
    assert {parent.rpartition("/")[2] for parent in added} == {word}


def test_every_placeholder_is_named_at_once(engine):
    _, advised = refusal(engine, write("id,sire,dam / 1,A,A / 2,B,B / 4,A,A / 5,B,B / 3,1,2"))
    assert advised["--missing A,B"] == TWO_FOUNDERS


@pytest.mark.slow
def test_the_advice_works_in_a_shell():
    assert "--missing -1 " in refused("load", write("1,-1 / 2,-1 / 3,1"))
    assert "--not-missing 'n g' " in refused("grandparents", "--from", write("id,sire,dam / 1,n g,n g / 2,n g,n g"))


def test_a_row_in_the_store_counts_as_a_row(family):
    family.load(write("id,sire,dam / p,, / -5,p,"))
    family.load(write("id,sire,dam / 1,p,p / 2,p,p / 3,-5,", "more.csv"), append=True)
    assert family.inbreeding("1").rows() == [("1", 0.5)] and ("3", "-5") in links_of(family)


@pytest.mark.parametrize(
    ("titles", "roles"), [("female parent,male parent", ["father", "mother"]), ("parent 1,parent 2", [None, None])]
)
def test_the_word_self_means_the_other_parent(family, titles, roles):
    family.load(write(f"id,{titles} / b,a,self / c,SELF,a / d,,self"))
    assert family.sql("SELECT child, parent, role FROM parents").rows() == [(id, "a", r) for id in "bc" for r in roles]
    assert dict(family.inbreeding()) == {"a": 0, "b": 0.5, "c": 0.5, "d": 0}


def test_missing_adds_a_marker_and_not_missing_takes_one_away(family):
    assert family.load(write("id,sire,dam / 1,XX,XX / 2,0,0"), missing="XX").markers == {"XX": 2, "0": 2}
    assert links_of(family) == []
    summary = family.load(write("id,sire,dam / 0,NA,NA / 1,0,None / 2,-7,WILD"), not_missing="0,None,-7,WILD")
    assert links_of(family) == [("1", "0"), ("1", "None"), ("2", "-7"), ("2", "WILD")]
    assert summary.markers == {"NA": 2}
    with pytest.raises(InputError, match="Choose one"):
        family.load("family.csv", missing="a", not_missing="a")


@pytest.mark.parametrize(
    ("text", "advised"),
    [
        ("id,sire / 0,0 / 1,0", {"--not-missing 0 --skip-errors": [("1", "0")], "--missing 0": []}),
        ("id,sire / WILD, / 1,WILD", {"--not-missing WILD": [("1", "WILD")], "--missing WILD": []}),
        ("id,sire / OP,a / 1,OP", {"--not-missing OP": [("1", "OP"), ("OP", "a")]}),
    ],
)
def test_a_marker_with_a_row_is_refused(engine, text, advised):
    assert refusal(engine, write(text))[1] == advised


FAMILIES = "A,1,0,0 / A,2,0,0 / A,3,1,2 / B,1,0,0 / B,2,0,0 / B,4,1,2"


@pytest.mark.parametrize("title", ["famid", "FID", "Family", "pedigree", "Family ID", "FAM_NO"])
def test_ids_that_repeat_between_families_are_strangers(family, title):
    assert family.load(write(f"{title},id,father,mother / {FAMILIES}")).people == 6
    assert family.kinship("3", "4").rows() == [("A/3", "B/4", 0)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.csv", "family,id,sire,dam / F0,1,0,0 / F0,2,0,0 / F1,3,1,2 / F2,4,1,2"),
        ("x.csv", "FamID,id,sire,dam / F0,1,0,0 / F0,2,0,0 / F1,3,1,2 / F2,4,1,2"),
        ("x.csv", "family,id,sire,dam / F1,3,1,2 / F2,4,1,2"),
        ("x.fam", "1 1 0 0 1 0 / 2 2 0 0 2 0 / 3 3 1 2 1 0 / 4 4 1 2 1 0"),
    ],
)
def test_families_that_share_parents_stay_one_pedigree(family, name, text):
    family.load(write(text, name))
    assert family.kinship("3", "4").rows() == [("3", "4", 0.25)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.fam", "A 1 3 4 1 1 / B 3 0 0 1 1 / B 4 0 0 2 1 / B 5 3 4 2 1"),
        ("x.csv", "famid,id,father,mother / A,1,3,4 / B,3,0,0 / B,4,0,0 / B,5,3,4"),
        ("x.csv", "famid,id,father,mother / A,1,3,4 / B,5,3,4"),
        ("x.csv", "family,id,sire,dam / F,3,0,0 / G,3,0,0 / G,4,0,0 / A,1,3,4 / B,5,3,4"),
    ],
)
def test_an_id_that_may_be_one_person_or_two_is_refused(engine, name, text):
    assert refusal(engine, write(text, name))[1] == {
        "--ids family": [("A/1", "A/3"), ("A/1", "A/4"), ("B/5", "B/3"), ("B/5", "B/4")],
        "--ids file": [("1", "3"), ("1", "4"), ("5", "3"), ("5", "4")],
    }


def test_ids_file_overrules_repeated_ids(family):
    family.load(write(f"famid,id,father,mother / {FAMILIES}"), ids="file")
    assert ids_of(family) == list("1234")


@pytest.mark.parametrize(
    ("one", "other", "pair"),
    [
        ("child,parent / 2.0,1.0", "child,parent / 2.1,2.0", ("2.1", "1.0")),
        ("id,sire / 1, / 2,1.0", "id,sire / 3,2.0", ("3", "1")),
        ("id,sire / 1, / 2,1.0 / 3,2.0", "child,parent / 7.1,7.0", ("3", "1")),
    ],
)
def test_a_final_zero_is_judged_over_the_whole_load(family, one, other, pair):
    family.load(write(one, "one.csv"), write(other, "other.csv"))
    assert family.grandparents().rows() == [pair]


@pytest.mark.parametrize(
    "texts",
    [
        ["id,sire,dam / 1.0,, / 2.0,, / 3.0,1,2"],
        ["id,sire,dam / 1.0,, / 2.0,, / 3.0,1.0,2.0", "id,sire,dam / 3,1,2"],
        ["child,parent / 1, / 3,1.0 / 3,2.0"],
    ],
)
def test_floats_are_whole_numbers_where_they_are_spelt_so_too(family, texts):
    assert family.load([write(text, f"{number}.csv") for number, text in enumerate(texts)]).people == 3
    assert links_of(family) == TWO_FOUNDERS


@pytest.mark.parametrize(
    ("parent", "like"), [("BOB", "Bob"), ("Bob.", "Bob"), ("１０１", "101"), ("101.00", "101"), ("wild", "WILD")]
)
def test_a_parent_who_looks_like_another_is_pointed_out(family, parent, like):
    (note,) = family.load(write(f"id,sire / Bob,WILD / 101, / k,{parent}")).notes()
    assert f"'{parent}' has no row" in note and f"'{like}'" in note
