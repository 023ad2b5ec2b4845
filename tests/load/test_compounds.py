"""Parent cells that hold several ids, or name a group."""

from fractions import Fraction

import pytest
from helpers import ids_of, links_of, refusal, write
from hypothesis import given
from hypothesis import strategies as st

import famsql

SHOPS = "id,parent / HQ, / East,HQ / West,HQ / Shop,{} / Till,Shop"
LINES = 'id,parent1,parent2 / A,, / B,, / C,, / D,, / L,"{}",D'


@pytest.mark.parametrize(
    "cell", ["East;West", "East|West", "East；West", '"East, West"', "East; West;", "East & West", "East;NA;West"]
)
def test_several_parents_in_a_cell(engine, cell):
    _, advised = refusal(engine, write(SHOPS.format(cell)))
    assert list(advised) == ["--compound parents", "--compound crosses", "--compound ids"]
    assert ("Shop", cell.strip('"')) in advised["--compound ids"]
    with famsql.open(engine=engine) as family:
        family.load("family.csv", compound="parents")
        assert family.grandparents().rows() == [("Shop", "HQ"), ("Till", "East"), ("Till", "West")]


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_a_link_list_whose_parts_are_in_another_source(family, prefix):
    family.load(write("East,HQ / West,HQ", "regions.csv"), prefix=prefix)
    with pytest.raises(famsql.InputError, match="'East;West' who has no row"):
        family.load(write("child,parent / Shop,East;West"), append=True, prefix=prefix)
    family.load("family.csv", append=True, compound="parents", prefix=prefix)
    assert family.grandparents().rows() == [(f"{prefix}Shop", f"{prefix}HQ")]


# The share of L's genes that comes from A is twice their kinship. D gives half of L's genes.
@pytest.mark.parametrize(
    ("cross", "share_of_a"),
    [
        *((spelling, 1 / 4) for spelling in ("A/B", "A x B", "A X B", "A × B", "A×B", "( A , B )", "A/?", "A*B")),
        *((spelling, 1 / 8) for spelling in ("A/B//C", "C//B/A", "(A x B) x C", "( C , ( A , B ) )", "[A/B]/C")),
        ("A/B//C/3/B", 1 / 16),
        ("A/B//C///B", 1 / 16),
        ("A*2/B", 3 / 8),
        ("B/2*A", 3 / 8),
        ("A*3/B", 7 / 16),
        ("B*2/A", 1 / 8),
        ("A*2/B//C", 3 / 16),
        ("A/A", 1 / 2),
    ],
)
def test_a_cross(family, cross, share_of_a):
    with pytest.raises(famsql.InputError, match="compound='crosses'"):
        family.load(write(LINES.format(cross)))
    family.load("family.csv", compound="crosses")
    assert family.kinship("L", "A").rows() == [("L", "A", share_of_a / 2)]


CROSSES = st.recursive(st.sampled_from("ABC"), lambda parent: st.tuples(parent, parent), max_leaves=6)


@given(st.tuples(CROSSES, CROSSES))
def test_any_cross_in_brackets_gives_each_founder_their_share(cross):
    def spelt(one):
        return one if isinstance(one, str) else f"({spelt(one[0])} x {spelt(one[1])})"

    def share(one, founder):
        return Fraction(one == founder) if isinstance(one, str) else sum(share(side, founder) for side in one) / 2

    with famsql.open(":memory:", engine="sqlite") as family:
        family.load(write(LINES.format(spelt(cross))), compound="crosses")
        assert [family.kinship("L", one).rows()[0][2] for one in "ABC"] == [share(cross, one) / 4 for one in "ABC"]


def test_crosses_and_lists_on_every_engine(any_engine):
    with famsql.open(engine=any_engine, threads=2, memory_limit="3GB") as family:
        with pytest.raises(famsql.InputError, match="compound="):
            family.read(write(LINES.format("A/B//C")))
        family.read("family.csv", compound="crosses")
        assert links_of(family) == [
            ("A/B", "A"),
            ("A/B", "B"),
            ("A/B//C", "A/B"),
            ("A/B//C", "C"),
            ("L", "A/B//C"),
            ("L", "D"),
        ]


def test_an_id_with_a_row_is_never_divided(family):
    family.load(write("id,parent1,parent2 / A,, / B,, / A/B,, / L,A/B,N/A / M,A/B x B,"), compound="crosses")
    assert links_of(family) == [("A/B x B", "A/B"), ("A/B x B", "B"), ("L", "A/B"), ("M", "A/B x B")]


def test_facts_about_a_cross_leave_its_parents(family):
    family.load(write(LINES.format("A/B")), compound="crosses")
    family.load(write("id,yield / A/B,3", "yields.csv"), append=True)
    assert family.kinship("L", "A").rows() == [("L", "A", 0.125)]


@pytest.mark.parametrize(
    ("rows", "compound", "links"),
    [
        ("97/104, / L,98/22", "crosses", [("L", "98/22")]),
        ('"Ray, Bo", / L,"Ho, Gil"', "parents", [("L", "Ho, Gil")]),
        ("A, / B, / C, / L,(A x B) x C", "parents", [("L", "A"), ("L", "B"), ("L", "C")]),
        ("L,1/2//3/4", "crosses", [("1/2", "1"), ("1/2", "2"), ("1/2//3/4", "1/2"), ("1/2//3/4", "3/4"), ("3/4", "3")]),
    ],
)
def test_separators_that_are_in_ids_too(family, rows, compound, links):
    family.load(write(f"id,parent / {rows}"), compound=compound)
    assert links_of(family)[:5] == links


def test_a_header_of_crops_is_no_link(engine):
    assert "looks like a header" in refusal(engine, write("Line,Pedigree / B,A / C,B"))[0]


def test_a_list_that_mixes_separators(family):
    family.load(write("id,parent / A, / B, / C, / x,A;B|C / y,C|Z"), compound="parents")
    assert links_of(family) == [("x", "A"), ("x", "B"), ("x", "C"), ("y", "C"), ("y", "Z")]


def test_a_list_has_one_separator(family):
    family.load(write('id,parent / a,"Smith, Al;Ray, Bo" / b,"Lee, Cy"'), compound="parents")
    assert links_of(family) == [("a", "Ray, Bo"), ("a", "Smith, Al"), ("b", "Lee, Cy")]


@pytest.mark.parametrize("cell", ["12/2019", "Smith, John", "Max Power", "R & D", "http://x/12"])
def test_a_separator_alone_makes_no_compound(family, cell):
    family.load(write(f'id,parent / 12, / John, / Max, / Power, / kid,"{cell}"'))
    assert links_of(family) == [("kid", cell)]


def test_a_stored_source_keeps_its_reading(family):
    family.load(write("child,parent / Shop,East;West / Till,UPG1"), not_missing="UPG1")
    family.load(write("East,HQ / West,HQ", "regions.csv"), append=True)
    family.edit("set", "Shop", "name=The shop")
    assert ("Shop", "East;West") in links_of(family)
    with pytest.raises(famsql.InputError, match="compound="):
        family.load("family.csv", append=True)


@pytest.mark.parametrize("name", ["UPG_S{}", "upg{}", "MULT{}", "genetic group {}", "Group {}", "PHANTOM-{}"])
def test_groups_of_unknown_parents(engine, name):
    founders = [f"f{n},{name.format(n)},{name.format(n + 20)}" for n in range(12)]
    said, advised = refusal(engine, write(" / ".join(["id,sire,dam", *founders, "kid,f1,f2"])))
    assert "reads like a group" in said
    assert next(iter(advised.values())) == [("kid", "f1"), ("kid", "f2")]


def test_the_advice_covers_a_whole_series_of_groups(engine):
    _, advised = refusal(engine, write("id,sire,dam / a,G1,G1 / b,G1,G1 / c,G2,G3 / d,a,c"))
    assert advised["--missing G1,G2,G3"] == [("d", "a"), ("d", "c")]


@pytest.mark.parametrize(
    "text", ["id,sire / MULT1, / a,MULT1", "id,parent / a,Group 1 / b,Group 1", "id,sire / a,Multan"]
)
def test_parents_who_are_no_groups(family, text):
    family.load(write(text))
    assert len(ids_of(family)) > len(links_of(family)) > 0
