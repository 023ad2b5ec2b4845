import os
import re
import shutil
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pygraphviz
import pytest
from helpers import chain, missing, sibling_ladder, write, write_links
from playwright.sync_api import expect, sync_playwright

from famsql import QueryError

NAMES = ["<script>", '"]; x -> y', "[red]", "\\N", "贾宝玉", "&lt;b&gt; & co", "</script><img>", "$title", "a\\", "]"]
SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.fixture
def awkward(duck):
    rows = [f'{number},"{name.replace(chr(34), chr(34) * 2)}",{number + 1}' for number, name in enumerate(NAMES)]
    duck.load(write(" / ".join(["id,name,sire", *rows])))
    return duck.tree("0", generations=99)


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


def test_the_chart_has_rows_shapes_dashes_and_a_mark(family):
    people = write("id,sex / f,M / m,F", "people.csv")
    family.load(people, write("child,parent,kind / a,f, / a,m, / k,a, / k,w, / j,a,adopted / sister,f,"))
    family.tree("a", up=True, down=True).write("out.dot")
    graph = pygraphviz.AGraph("out.dot")
    graph.layout("dot")
    nodes = {re.sub("<[^>]*>", "", node.attr["label"]): node for node in graph if node.startswith("p")}
    assert {id: node.attr["shape"] for id, node in nodes.items()} == {"f": "square", "m": "circle"} | dict.fromkeys(
        "akwj", "diamond"
    )
    row = {id: float(node.attr["pos"].split(",")[1]) for id, node in nodes.items()}
    assert row["f"] == row["m"] > row["a"] == row["w"] > row["k"] == row["j"]
    assert set(graph.predecessors(graph.predecessors(nodes["a"])[0])) == {nodes["f"], nodes["m"]}
    assert [id for id, node in nodes.items() if any(e.attr["style"] == "dashed" for e in graph.in_edges(node))] == ["j"]
    assert [id for id, node in nodes.items() if node.attr["penwidth"]] == ["a"]


def test_relate_draws_only_the_connecting_lines(family, sample):
    family.load()
    family.relate("Tom", "Mark").write("how.svg")
    assert sorted(texts(Path("how.svg").read_bytes())) == ["Alice", "Jack", "Jesse", "Mark", "Terry", "Tom"]


def test_names_appear_as_written(awkward):
    assert set(texts(awkward._repr_svg_())) == {*NAMES, "10"}
    assert all(name in str(awkward) for name in NAMES)
    labels = re.findall(r'^ +p\d+\{"([^"<>&\\]*)"\}', awkward.render("mmd").decode(), re.MULTILINE)
    assert {re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels} == {*NAMES, "10"}
    assert awkward.render("png").startswith(b"\x89PNG") and awkward.render("pdf").startswith(b"%PDF")


def test_too_large_a_picture_is_refused_with_its_count(family):
    family.load(write_links(chain(4_000)))
    with pytest.raises(QueryError, match=r"3,501 people.*--generations"):
        family.tree("p0", generations=3_500)
    with pytest.raises(QueryError, match=r"4,001 people.*PERSON"):
        family.tree()
    assert len(texts(family.tree("p0", generations=2_000).render("svg"))) == 2_002  # and one "(more above)"


@pytest.fixture
def open_page():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        missing("there is no Chromium on the PATH")
    trouble = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])

        def opener(tree, **options):
            tree.write("page.html")
            address = Path(os.path.abspath("page.html")).as_uri()
            page = browser.new_page(**options)
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", trouble.append)
            page.on("request", lambda request: request.url == address or trouble.append(request.url))
            page.goto(address)
            return page

        yield opener
        browser.close()
    assert trouble == []


def lit(page, state):
    return sorted(node.get_attribute("aria-label") for node in page.locator(f"[role=button].{state}").all())


def test_page_click_search_pan_and_zoom(duck, sample, open_page):
    duck.load()
    page = open_page(duck.tree())
    page.locator("[aria-label=Jack] polygon").first.click()
    assert (lit(page, "up"), lit(page, "chosen"), lit(page, "down")) == (["Alice", "Jesse"], ["Jack"], ["Jone", "Tom"])
    page.fill("#search", "TÉR")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator("#details h2")).to_have_text("Terry")

    terry = page.locator("[aria-label=Terry]")
    before = terry.bounding_box()
    page.mouse.move(20, 200)
    page.mouse.down()
    page.mouse.move(120, 200)
    page.mouse.up()
    assert terry.bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=1)
    assert lit(page, "chosen") == ["Terry"]
    page.click("#in")
    assert terry.bounding_box()["width"] == pytest.approx(before["width"] * 1.3, rel=0.05)


def test_page_by_keyboard_on_a_dark_phone(duck, sample, open_page):
    duck.load()
    page = open_page(duck.tree("Lucy"), viewport={"width": 360, "height": 640}, color_scheme="dark")
    page.focus("#stage")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#details h2")).to_have_text("Ben")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    red = re.match(r"rgb\((\d+)", page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert int(red[1]) < 60
    page.keyboard.press("Escape")
    expect(page.locator("#details")).to_be_hidden()
    assert "Tom" not in Path("page.html").read_text(encoding="utf-8")


def test_page_shows_names_as_text(awkward, open_page):
    page = open_page(awkward)
    for name in NAMES[:-1]:
        page.fill("#search", name)
        page.locator("#matches button").first.click()
        expect(page.locator("#details h2")).to_have_text(name)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_no_labels_overlap_among_victorias_descendants(duck, data, open_page):
    duck.load(data / "gedcom/royal92.ged")
    page = open_page(duck.tree("I1", down=True, generations=99))
    boxes = page.evaluate(
        """[...document.querySelectorAll('[role=button]')].flatMap((node, person) =>
            [...node.querySelectorAll('text')].map(text => text.getBBox())
                .map(b => [person, b.x, b.y, b.width, b.height]))"""
    )
    assert len({box[0] for box in boxes}) > 331
    for (one, x, y, width, height), (other, x2, y2, width2, height2) in combinations(boxes, 2):
        assert one == other or x + width <= x2 or x2 + width2 <= x or y + height <= y2 or y2 + height2 <= y
