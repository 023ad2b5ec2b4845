import re

import pytest
from browsers import DESKTOP, PHONE
from helpers import AWKWARD_NAMES, write, write_links
from page_reading import assert_can_be_read, chosen, facts, lit, search

pytestmark = [pytest.mark.outside, pytest.mark.xdist_group("browsers")]

# Too many for an overview, so the page opens with a near family.
HERD = [(number, number // 2) for number in range(2, 400)]
# From Charles to Victoria, as the history books have it.
THE_LINE = [
    ("I52", "Elizabeth_II Alexandra Mary Windsor"),
    ("I32", "George_VI Windsor"),
    ("I14", "George_V Windsor"),
    ("I4", "Edward_VII Wettin"),
    ("I1", "Victoria Hanover"),
]


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_from_charles_up_to_victoria_by_pointing(royal, browser, screen):
    browser.open(royal.tree(), screen=screen)
    browser.click("#search")
    browser.type("charles 1948")
    browser.click("#matches button", "Charles Philip Arthur")
    for id, name in THE_LINE:
        browser.click("#near button", name)
        assert (chosen(browser), browser.evaluate("location.hash")) == (id, f"#{id}")
        assert_can_be_read(browser)
    browser.evaluate("history.back()")
    browser.wait_for("document.querySelector('h2').textContent === 'Edward_VII Wettin'")


def test_from_charles_up_to_victoria_by_keyboard(royal, browser):
    browser.open(royal.tree())
    assert search(browser, "Charles 1948") == "I58"
    for id, name in THE_LINE:
        browser.press("ArrowUp")
        if not browser.focused().startswith(name):
            browser.press("ArrowRight")
        browser.press("Enter")
        assert chosen(browser) == id


@pytest.mark.parametrize(("id", "address"), [("a b#é%", "#a%20b%23%C3%A9%25"), ("2019/12", "#2019/12")])
def test_the_address_keeps_any_id(duck, browser, id, address):
    duck.load(write_links([(id, "c"), *HERD]))
    browser.open(duck.tree(), address)
    assert chosen(browser) == id


def test_a_choice_keeps_the_overview_and_zooming_keeps_the_focus(duck, browser):
    duck.load(write_links((f"k{n}", "a") for n in range(30)))
    browser.open(duck.tree())
    browser.click("[aria-label=k9] polygon")
    assert (browser.each("#overview", "one.hidden"), lit(browser, "up")) == ([False], ["a"])
    browser.click("#switch")
    browser.press("ArrowUp", "+")
    assert browser.focused() == "a parent"


def test_an_id_finds_itself_and_every_match_can_be_listed(duck, browser):
    duck.load(write_links(HERD))
    browser.open(duck.tree())
    assert search(browser, "94") == "94"
    browser.press("/", "1")
    while browser.each("#matches .more"):
        browser.click("#matches .more")
    assert sorted(map(int, browser.each("#matches button"))) == [n for n in range(1, 400) if "1" in str(n)]


def test_search_takes_years_and_plain_letters(duck, browser):
    duck.load(write("id,name,born,father / a,Victoria,1840,o / v,Victoria,1819, / o,Pat O’Brien,, / s,Søren,,"))
    browser.open(duck.tree())
    assert [search(browser, words) for words in ("Victoria 1819", "O'Brien", "soren")] == ["v", "o", "s"]


def test_keys_work_wherever_the_focus_is(duck, sample, browser):
    duck.load()
    browser.open(duck.tree())
    for selector, words in [(None, ""), ("#in", ""), ("#details button", "Close")]:
        if selector:
            browser.click(selector, words)
        [before] = browser.boxes("[aria-label=Tom]")
        browser.press("ArrowLeft")
        assert browser.boxes("[aria-label=Tom]")[0]["x"] == pytest.approx(before["x"] + 60, abs=1)
        assert search(browser, "Mark") == "Mark"  # which it is only if the old text was selected
    browser.press("Escape")
    assert browser.each("#details", "one.hidden") == [True]


def test_the_overview_lights_lines_pans_and_zooms(duck, sample, browser):
    duck.load()
    browser.open(duck.tree())
    browser.click("[aria-label=Jack] polygon")
    assert [lit(browser, state) for state in ("up", "chosen", "down")] == [
        ["Alice", "Jesse"],
        ["Jack"],
        ["Jone", "Tom"],
    ]
    [before] = browser.boxes("[aria-label=Terry]")
    browser.drag((20, 200), (120, 200))
    assert browser.boxes("[aria-label=Terry]")[0]["x"] == pytest.approx(before["x"] + 100, abs=1)
    assert lit(browser, "chosen") == ["Jack"]
    browser.click("#in")
    assert browser.boxes("[aria-label=Terry]")[0]["width"] == pytest.approx(before["width"] * 1.3, rel=0.05)


def test_an_adoption_that_is_not_followed_gives_no_ancestors(duck, browser):
    duck.load(write("child,parent,kind / kid,mum, / mum,gran, / kid,carer,adopted / carer,elder,"))
    browser.open(duck.tree(), "#kid")
    assert lit(browser, "up") == ["gran", "mum"]
    assert facts(browser)["On this page"] == "ancestors: 2, descendants: 0"
    assert facts(browser)["Adoptive parent"] == "carer"


def test_sire_dam_and_partners_are_named(duck, browser):
    duck.load(write("id,sire,dam / 3,2,1 / 5,3,4"))
    browser.open(duck.tree(), "#3")
    assert facts(browser).items() >= {"Sire": "2", "Dam": "1", "Partners": "4", "Children": "5"}.items()


def test_children_stand_under_each_other_parent(duck, browser):
    duck.load(write("child,parent,kind / j,a,step / j,mum, / k,a, / k,mum, / t,a, / t,b, / t,c,"))
    browser.open(duck.tree(), "#a")
    browser.click("#switch")
    families = browser.each(".family", "[...one.querySelectorAll('button')].map((card) => card.person.id)")
    assert families == [["mum", "j", "k"], ["b", "t"], ["c", "t"]]


def test_an_address_that_names_nobody_says_so(duck, sample, browser):
    duck.load()
    browser.open(duck.tree(), "#gone")
    assert browser.each("#matches") == ["The address names nobody on this page"]


def test_the_panel_starts_at_its_top(duck, browser):
    duck.load(write_links((f"a child with a long name {n}", "a") for n in range(45)))
    browser.open(duck.tree(), "#a")
    browser.click("#details button", "a child with a long name 44")
    assert (chosen(browser), browser.each("#details", "one.scrollTop")) == ("a child with a long name 44", [0])


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("dark", [False, True])
def test_other_names_stay_legible(duck, browser, dark):
    duck.load(write("id,born,sire,dam / a,1990,b,c / d,1991,e,c"))
    browser.open(duck.tree(), "#a", dark=dark)
    [paper] = map(luminance, browser.each("body", "getComputedStyle(one).backgroundColor"))
    assert (paper < 0.1, lit(browser, "dim")) == (dark, ["d b. 1991", "e"])
    assert set(browser.each("#overview :is(g, text)", "getComputedStyle(one).opacity")) == {"1"}
    for ink in map(luminance, browser.each("#overview text", "getComputedStyle(one).fill")):
        assert (max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 4.5


def test_on_a_phone_the_near_family_is_clear_of_the_panel(duck, browser):
    duck.load(write_links(HERD))
    browser.open(duck.tree("20", up=True, down=True, generations=9), screen=PHONE)
    assert_can_be_read(browser)
    browser.click("#near button", "10")
    assert_can_be_read(browser)
    [panel], cards = browser.boxes("#details"), browser.boxes("#near button")
    assert [text.split()[0] for text in browser.each("#near button")] == ["1", "2", "5", "10", "20"]
    assert max(card["bottom"] for card in cards) <= panel["top"]


def test_arrows_move_through_results_and_the_panel_is_next(duck, browser):
    duck.load(write_links(HERD))
    browser.open(duck.tree())
    browser.press("/", "9", "4", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp")
    assert browser.focused().strip() == "194"
    browser.press("Enter", "Tab")
    assert (chosen(browser), browser.focused().strip()) == ("194", "97")


def test_relate_opens_with_its_overview(royal, browser):
    browser.open(royal.relate("I52", "I57", limit=1), screen=PHONE)
    assert browser.each("#near, #overview", "one.hidden") == [True, False]


def test_names_are_text(awkward, browser):
    browser.open(awkward)
    for id, name in enumerate(AWKWARD_NAMES):
        assert (search(browser, name), browser.each("h2")) == (str(id), [name])
    assert (len(browser.each("script")), browser.each("img")) == (2, [])


def test_a_page_holds_only_who_was_asked_for(duck, sample):
    duck.load()
    page = duck.tree("Lucy").render("html").decode()
    assert "Mary" in page and "Tom" not in page and "Jack" not in page


def test_a_page_of_5000_people_is_under_5_mb(duck):
    rows = (f"{n},Someone with a longer name {n},{1500 + n // 10},{n // 2},{n // 3 + 5_000}" for n in range(2, 5_000))
    duck.load(write(" / ".join(["id,name,born,father,mother", *rows])))
    assert 5_000 * 30 < len(duck.tree().render("html")) < 5_000_000


def test_an_org_chart_is_not_spoken_of_as_a_family(duck, browser):
    duck.read(write("id,sex,manager / Ada,F, / Al,M, / Bob,M,Ada / Bob,M,Al / Cy,F,Ada / Dee,F,Bob"))
    browser.open(duck.tree(), "#Bob", screen=PHONE)
    assert facts(browser) == {"Id": "Bob", "Above": "Al Ada", "Below": "Dee", "On this page": "2 above, 1 below"}
    for person in ("Bob", "Ada"):
        search(browser, person)
        shown = " ".join(browser.each("header, #near, #details, footer"))
        assert not re.search("(?i)child|sibling|parent|partner|father|mother|sex|male|birth|family|pedigree", shown)
