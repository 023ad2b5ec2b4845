from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import AWKWARD_NAMES, chain, sibling_ladder, write, write_links

from famsql import QueryError, limits


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_the_terminal_tree(family):
    people = write("id,name,sex,born,died / a,Al,M,1950, / f,Fred,M,1920,1999 / m,,F,,", "people.csv")
    family.load(people, write("child,parent,kind / a,m, / a,f, / a,s,step / f,g, / m,g, / g,h, / s,t,"))
    assert str(family.tree("Al", generations=2)).splitlines() == [
        "Al (a, b. 1950)",
        "├── Fred (f, 1920–1999)",
        "│   └── g … more",
        "├── m",
        "│   └── g, see above",
        "└── s [step]",
    ]
    assert str(family.tree("h", down=True, generations=1)).splitlines() == ["h", "└── g … more"]


def test_a_branch_is_drawn_where_it_is_nearest(family):
    family.load(write("x,a / x,z / a,z / z,top"))
    assert str(family.tree("x", generations=2)).splitlines() == [
        "x",
        "├── a",
        "│   └── z, see below",
        "└── z",
        "    └── top",
    ]


def test_a_collapsed_pedigree_stays_small(family):
    family.load(write_links(sibling_ladder(30)))
    assert len(str(family.tree("x", generations=30)).splitlines()) == 1 + len(sibling_ladder(30))


def test_relate_draws_only_the_connecting_lines(family, sample):
    family.load()
    family.relate("Tom", "Mark").write("how.svg")
    assert sorted(texts(Path("how.svg").read_bytes())) == ["Alice", "Jack", "Jesse", "Mark", "Terry", "Tom"]


def test_names_appear_as_written(awkward):
    assert set(texts(awkward._repr_svg_())) == {*AWKWARD_NAMES, "10"}
    assert all(name in str(awkward) for name in AWKWARD_NAMES)
    assert awkward.render("png").startswith(b"\x89PNG") and awkward.render("pdf").startswith(b"%PDF")


@pytest.mark.slow
def test_too_large_a_picture_is_refused_with_its_count(duck, monkeypatch):
    duck.load(write_links(chain(4_000)))
    with pytest.raises(QueryError, match=r"3,501 people.*`generations`.*FILE.html"):
        duck.tree("p0", generations=3_500).render("svg")
    with pytest.raises(QueryError, match=r"4,001 people.*PERSON.*FILE.html"):
        str(duck.tree())
    assert len(texts(duck.tree("p0", generations=2_000).render("svg"))) == 2_002  # and one "(more above)"
    assert b'"p4000"' in duck.tree().render("html")
    monkeypatch.setattr(limits, "PAGE_PEOPLE", 3_000)
    for options in ({}, {"person": "p0", "generations": 4_000}):
        with pytest.raises(QueryError, match="4,001 people, and even a page holds 3,000"):
            duck.tree(**options)


@pytest.mark.parametrize(("limit", "format", "said"), [("CHART_BENDS", "svg", "tangled"), ("PAGE_LINKS", "html", "14")])
def test_too_many_lines_are_refused(duck, sample, monkeypatch, limit, format, said):
    duck.load()
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(QueryError, match=said):
        duck.tree().render(format)


def test_the_terminal_counts_only_those_whom_it_prints(duck, monkeypatch):
    duck.load(write("id,sire,dam / a,s,d1 / b,s,d2"))
    monkeypatch.setattr(limits, "CHART_PEOPLE", 3)
    assert str(duck.tree("s", down=True)) == "s\n├── a\n└── b"


@pytest.mark.parametrize(("person", "drawn"), [("mum", {"dad"}), ("carer", {"other", "(adopted)"})])
def test_descendants_come_without_an_adopted_childs_other_family(family, person, drawn):
    family.load(write("child,parent,kind / kid,mum, / kid,dad, / kid,carer,adopted / kid,other,adopted"))
    assert set(texts(family.tree(person, down=True).render("svg"))) == {person, "kid", *drawn}


def test_selfing_and_several_kinds_are_put_in_words(duck):
    links = write("child,parent,kind / o,a,adopted / o,f,foster", "links.csv")
    duck.load(write("id,sire,dam / s,p,p / o,p,0"), links)
    svg = duck.tree().render("svg")
    assert set(texts(svg)) == {*"psoaf", "(selfed)", "(adopted child of a)", "(foster child of f)"}
    assert b'id="j3"' in svg  # s and o are no brood


def test_half_siblings_hang_from_joins_of_their_own(duck):
    duck.load(write("id,sire,dam / a,s,m / b,s,n"))
    duck.relate("a", "b").write("how.mmd")
    assert Path("how.mmd").read_text().count(":::couple") == 2
