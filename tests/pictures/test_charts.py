"""Charts are measured as a browser draws them."""

import json
import re
import subprocess
import tarfile
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygraphviz
import pytest
from browsers import DESKTOP, chromium, program
from helpers import AWKWARD_NAMES, chain, write, write_gedcom, write_links

from famsql import QueryError

pytestmark = [pytest.mark.outside, pytest.mark.xdist_group("charts")]
MERMAID = "mermaid@13.0.0"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def draw(browser, tree):
    """The middle of each person's symbol, by the first line of their name."""
    tree.write("chart.svg")
    browser.visit(Path("chart.svg").resolve().as_uri(), DESKTOP, dark=False)
    names = browser.each(".node[id^=p]", "one.querySelector('text').textContent")
    symbols = browser.boxes(".node[id^=p] > :first-child")
    return {
        name: (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for name, box in zip(names, symbols, strict=True)
    }


def assert_nothing_touches(browser):
    """Each line is followed in steps of two points, which is less than any letter's width."""
    edges = "((b) => [b.x, b.y, b.x + b.width, b.y + b.height])(one.getBBox())"
    boxes = np.array(browser.each(".node[id^=p] > *", edges)) + np.array([1, 1, -1, -1])
    owners = np.array(browser.each(".node[id^=p] > *", "one.parentNode.id"))
    left, top, right, bottom = boxes.T
    overlap = (left[:, None] < right) & (left < right[:, None]) & (top[:, None] < bottom) & (top < bottom[:, None])
    assert not (overlap & (owners[:, None] != owners)).any()
    for path in browser.each(".edge path", "one.getAttribute('d')"):
        corners = np.array([pair.split(",") for pair in path[1:].replace("C", " ").split()], dtype=float)
        for a, b, c, d in (corners[at : at + 4] for at in range(0, len(corners) - 1, 3)):
            near = boxes[(top < max(a[1], d[1])) & (bottom > min(a[1], d[1]))]
            near = near[(near[:, 0] < max(a[0], d[0])) & (near[:, 2] > min(a[0], d[0]))]
            t = np.linspace(0, 1, 2 + int(np.abs(d - a).sum() / 2))[:, None, None]
            points = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
            assert not ((near[:, :2] < points) & (points < near[:, 2:])).all(axis=2).any(), path


def test_no_line_passes_through_an_animal_of_a_studbook(duck, data, browser):
    duck.load(data / "studbooks/dorcas.csv")
    assert len(draw(browser, duck.tree())) == 1_279
    assert_nothing_touches(browser)


@pytest.mark.parametrize("options", [{"down": True, "generations": 99}, {"up": True, "down": True}])
def test_no_line_or_label_touches_a_royal(royal, browser, options):
    assert len(draw(browser, royal.tree("I1", **options))) > 200
    assert_nothing_touches(browser)


def test_three_generations_from_victoria_turn_and_print_on_a3(royal, browser):
    places = draw(browser, royal.tree("I1", down=True, generations=3))
    assert places["Victoria Hanover"][0] < places["Edward_VII Wettin"][0] < places["George_V Windsor"][0]
    assert_nothing_touches(browser)
    [(width, height)] = browser.each("svg", "[one.viewBox.baseVal.width, one.viewBox.baseVal.height]")
    [size] = set(browser.each("text:not([fill])", "+one.getAttribute('font-size')"))
    assert size * min(1190 / max(width, height), 842 / min(width, height)) >= 7  # points, on the paper


def test_rows_shapes_dashes_and_a_mark(family, browser):
    people = write("id,sex / f,M / m,F", "people.csv")
    family.load(people, write("child,parent,kind / a,f, / a,m, / k,a, / k,w, / j,a,adopted / sister,f,"))
    row = {name: round(y) for name, (_, y) in draw(browser, family.tree("a", up=True, down=True)).items()}
    assert row["f"] == row["m"] < row["a"] == row["w"] < row["k"] == row["j"] and len(row) == 6

    def named(part):
        return browser.each(f".node[id^=p]:has({part})", "one.querySelector('text').textContent")

    assert (named("ellipse"), named("[stroke-width]")) == (["m"], ["a"])
    assert len(browser.each(".edge [stroke-dasharray]")) == 2  # to the join, and from it to j


def test_siblings_stand_by_birth_and_fathers_on_the_left(duck, browser):
    dates = ["1950-01-02", "1950-11-30", "1952", "1953", "1959", "1960"]
    rows = [f"{name},{born},zed,amy" for name, born in zip("qbxamc", dates, strict=True)]
    couples = [("q", "w1"), ("h2", "b"), ("x", "w3"), ("x", "w4"), ("h5", "a"), ("m", "w6"), ("zed", "amy")]
    rows += [f"kid{n},,{father},{mother}" for n, (father, mother) in enumerate(couples[:-1])]
    duck.load(write(" / ".join(["id,born,father,mother", *sorted(rows)])))
    for tree in (duck.tree(), duck.tree("zed", down=True)):
        across = {name: x for name, (x, _) in draw(browser, tree).items()}
        assert all(across[first] < across[second] for first, second in [*pairwise("qbxamc"), *couples])


def test_birth_order_wins_where_an_elder_sister_has_young_by_her_brother(duck, browser):
    duck.load(write("id,born,sire,dam / sister,2001,s,d / brother,2002,s,d / young,2005,brother,sister"))
    places = draw(browser, duck.tree())
    assert places["sister"][0] < places["brother"][0]


def test_a_link_that_would_run_upwards_is_put_in_words(duck, browser):
    duck.load(write("child,parent,kind / b,a, / c,b, / a,c,step"))
    places = draw(browser, duck.tree())
    assert places["a"][1] < places["b"][1] < places["c"][1] and "(step child of c)" in browser.each("text")


def test_graphviz_can_place_a_chart_anew(duck, sample):
    duck.load()
    source = duck.tree().render("dot").decode()
    graph = pygraphviz.AGraph(string=re.sub(".*layout=nop2.*", "", source))
    before = [node.attr["pos"] for node in graph]
    graph.layout("dot")
    assert len(before) == 12 + 4 and [node.attr["pos"] for node in graph] != before


def test_a_childless_marriage_shows(duck, browser):
    people = "0 @A@ INDI / 1 NAME Al / 1 SEX M / 0 @B@ INDI / 1 NAME Bea / 1 SEX F"
    duck.load(write_gedcom(f"{people} / 0 @F@ FAM / 1 HUSB @A@ / 1 WIFE @B@ / 1 MARR Y"))
    for tree in (duck.tree(), duck.tree("Bea", down=True)):
        places = draw(browser, tree)
        assert places["Al"][0] < places["Bea"][0] and len(browser.each(".edge")) == 2


@pytest.fixture(scope="module")
def mermaid(browser, tmp_path_factory):
    """Gives the labels that the real Mermaid draws, with its default limits."""
    folder = tmp_path_factory.mktemp("mermaid")
    subprocess.run([program("npm"), "pack", "--silent", MERMAID], cwd=folder, check=True, capture_output=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        script = package.extractfile("package/dist/mermaid.min.js").read().replace(b"</script", b"<\\/script")
    (folder / "mermaid.html").write_bytes(b'<meta charset="utf-8"><body><script>' + script + b"</script>")

    def labels(tree):
        browser.visit((folder / "mermaid.html").as_uri(), DESKTOP, dark=False)
        source = json.dumps(tree.render("mmd").decode())
        browser.evaluate(f"mermaid.render('chart', {source}).then(({{ svg }}) => {{ document.body.innerHTML = svg; }})")
        return {label for label in browser.each(".node") if label.strip()}

    return labels


def test_mermaid_draws_names_as_written(awkward, mermaid):
    assert mermaid(awkward) == {*AWKWARD_NAMES, "10"}


def test_mermaid_draws_all_that_is_not_refused(duck, mermaid):
    duck.load(write_links(chain(251)))
    assert len(mermaid(duck.tree("p1", generations=999))) == 251
    with pytest.raises(QueryError, match="502 lines, and Mermaid stops at 500"):
        duck.tree().render("mmd")
    duck.load(write_links((f"{n:0500}", "a") for n in range(100)), replace=True)
    with pytest.raises(QueryError, match="characters, and Mermaid stops at 50,000"):
        duck.tree().render("mmd")
