"""In a browser, the page shows what it leaves out, uses the right words, and does what the user meant."""

import re

import pytest
from browsers import PHONE
from helpers import AWKWARD_NAMES, write, write_gedcom, write_links
from page_reading import assert_can_be_read, chosen, facts, search

pytestmark = [pytest.mark.outside, pytest.mark.xdist_group("browsers")]

SMALL_PHONES = [(375, 667), (320, 568)]
SIBLING_WORDS = {"unknown": "sibling (other parent unknown)"}


def open_on_a_phone(browser, tree, screen):
    """Firefox cannot make its window so narrow, so the page is narrowed too."""
    browser.open(tree, screen=screen)
    browser.evaluate(f"document.body.style.width = '{screen[0]}px'")


def is_in_overview(browser):
    return browser.each("#overview", "one.hidden") == [False]


def common_ancestors(browser):
    return set(browser.each("#overview .common", "one.getAttribute('aria-label')"))


def everyones_panel(browser):
    """Return, by each person's id, the text of the cards and notes in each row of their panel."""
    return browser.evaluate("""Object.fromEntries(
        JSON.parse(document.getElementById("family").textContent).people.map(([id]) => {
            history.replaceState(null, "", `#${id}`);
            dispatchEvent(new PopStateEvent("popstate"));
            const texts = (label) => [...label.nextSibling.children].map((one) => one.textContent.trim());
            const rows = [...document.querySelectorAll("dt")].map((label) => [label.textContent, texts(label)]);
            return [id, Object.fromEntries(rows)];
        }))""")


def test_victorias_other_children_are_counted(royal, browser):
    """She had nine. Elizabeth descends from Edward, and Philip from Alice."""
    note = "7 more children, not on this page"
    browser.open(royal.tree("I58", generations=5), "#I1")
    assert facts(browser)["Children"].endswith(note) and note in browser.each("#near .left-out")
    browser.open(royal.relate("I52", "I57"), "#I1")
    assert facts(browser)["Children"].endswith(note)
    assert "(+ more)" in browser.each("#overview [aria-label^='Victoria Hanover']")[0]


def test_a_half_sister_and_a_husband_stay_so_on_a_page_of_some_people(royal, browser):
    browser.open(royal.relate("I52", "I57"), "#I1643")
    assert facts(browser)["Siblings"].startswith("Louise half sister")
    assert search(browser, "I1") == "I1"
    assert facts(browser)["Partners"] == "Albert Augustus Charles husband, 1819–1861"


def test_siblings_and_partners_are_those_of_the_views(duck, tangle, browser):
    duck.load(*tangle, follow="adopted,foster")
    siblings = duck.sql("SELECT person, sibling, kind FROM siblings").rows()
    couples = duck.sql("SELECT person, partner FROM couples").rows()
    assert {kind for *_, kind in siblings} == {"full", "half", "unknown", "adoptive", "foster"}
    for page in (duck.tree(), duck.tree("p27", down=True, generations=1), duck.relate("p55", "p58")):
        browser.open(page)
        panels = everyones_panel(browser)
        for id, panel in panels.items():
            words = {one: SIBLING_WORDS.get(kind, f"{kind} sibling") for person, one, kind in siblings if person == id}
            cards = {
                "Siblings": {one: f"{one} {word}" for one, word in words.items()},
                "Partners": {partner: partner for person, partner in couples if person == id},
            }
            for label, expected in cards.items():
                notes = [text for text in panel.get(label, []) if text.endswith("not on this page")]
                assert set(panel.get(label, [])) - set(notes) == {expected[one] for one in expected if one in panels}
                assert sum(int(note.split()[0]) for note in notes) == len(expected.keys() - panels.keys())


def test_a_missing_parent_and_partner_are_counted(duck, browser):
    duck.load(write("id,sire,dam / a,s,m / b,s,n / c,s,n"))
    browser.open(duck.relate("a", "b"), "#a", screen=PHONE)
    assert facts(browser)["Parents"] == "1 more parent, not on this page"
    assert browser.each("#near .left-out") == ["1 more parent, not on this page"]
    browser.click("#near button", "s")
    assert browser.each("#near .left-out") == ["2 partners, not on this page", "1 more child, not on this page"]


def test_neither_of_two_mothers_is_a_father(duck, browser):
    people = "0 @A@ INDI / 1 SEX F / 0 @B@ INDI / 1 SEX F / 0 @C@ INDI"
    duck.load(write_gedcom(f"{people} / 0 @F@ FAM / 1 HUSB @A@ / 1 WIFE @B@ / 1 CHIL @C@"))
    browser.open(duck.tree(), "#C", screen=PHONE)
    assert facts(browser)["Mother"] == "A B"
    assert browser.each("#near .parents button") == ["A mother", "B mother"]


@pytest.mark.parametrize("screen", [(1280, 800), (320, 568)])
def test_relate_opens_with_words_common_ancestors_and_everyone_in_view(royal, browser, screen):
    browser.open(royal.relate("I52", "I57"), screen=screen)
    said = [sentence.partition("Mountbatten's ")[2] for sentence in browser.each("#details li p")]
    assert said[:3] == ["wife.", "second cousin once removed.", "third cousin."]
    assert {"Victoria Hanover 1819–1901", "Christian_IX 1818–1906"} <= common_ancestors(browser)
    assert "Edward_VII Wettin 1841–1910" not in common_ancestors(browser)
    [stage], [sentence] = browser.boxes("#stage"), browser.boxes("#details li:first-child p")
    assert is_in_overview(browser) and 0 < sentence["top"] < sentence["bottom"] < screen[1]
    for box in browser.boxes("#overview [role=button]"):
        assert stage["left"] <= box["left"] < box["right"] <= stage["right"]
        assert stage["top"] <= box["top"] < box["bottom"] <= stage["bottom"]


def test_closing_a_person_brings_back_the_relationships_as_text(duck, browser):
    markup = AWKWARD_NAMES[6]
    duck.load(write(f"id,name,sex,mother / a,{markup},F, / b,Bo,M,a"))
    browser.open(duck.relate("a", "b"), "#b")
    browser.click("#details button", "Close")
    assert (browser.each("#details li p"), browser.each("img")) == ([f"{markup} is Bo's mother."], [])


def test_part_of_an_org_chart_is_not_spoken_of_as_a_family(duck, browser):
    duck.load(write("id,manager / Top, / Ada,Top / Bob,Ada / Cy,Ada / Ed,Ada / Dee,Bob"))
    kinship = "(?i)child|sibling|parent|partner|family|pedigree|ancest|descend|relative|niece|nephew|nibling"
    for page in (duck.tree("Ada", up=True, down=True, generations=1), duck.relate("Dee", "Cy")):
        browser.open(page, screen=PHONE)
        shown = browser.each("header, main, footer")
        search(browser, "Ada")
        assert not re.search(kinship, " ".join(shown + browser.each("header, main, footer")))
    assert browser.each("#near .left-out") == ["1 above, not on this page", "1 more below, not on this page"]
    browser.press("Escape")
    assert browser.each("#details li p") == ["The lines meet 2 levels above Dee and 1 level above Cy."]


def test_arrows_skip_nobody_above_henry_viii(royal, browser):
    browser.open(royal.tree("I828"), "#I828")
    if is_in_overview(browser):
        browser.click("#switch")
    browser.press("ArrowUp", "ArrowUp")
    for name in ("Edmund Tudor", "Margaret of_Richmond Beaufort", "Edward_IV", "Elizabeth Woodville"):
        assert browser.focused().startswith(name)
        browser.press("ArrowRight")
    browser.press("ArrowDown")
    assert browser.focused().startswith("Elizabeth of_York")


@pytest.mark.parametrize("screen", SMALL_PHONES)
def test_a_small_phone_shows_that_tom_has_grandparents(duck, sample, browser, screen):
    duck.load()
    open_on_a_phone(browser, duck.tree(), screen)
    assert search(browser, "Tom") == "Tom"
    assert browser.each("#near .more-above") == ["↑ 2 parents", "↑ 2 parents"]
    assert_can_be_read(browser)
    browser.click("#near .more-above")
    assert (chosen(browser), browser.each("#near .more-above")) == ("Jack", [])


def test_a_phone_shows_that_henry_viii_has_five_more_wives_below(royal, browser):
    open_on_a_phone(browser, royal.tree("I828", up=True, down=True), (320, 568))
    search(browser, "I828")
    [stage], [hint] = browser.boxes("#stage"), browser.boxes("#near .scroll-hint.bottom span")
    assert browser.each("#near .scroll-hint.bottom")[0].startswith("↓ 5 more partners")
    assert stage["top"] < hint["top"] < hint["bottom"] <= stage["bottom"]
    assert browser.each("#details .scroll-hint.bottom") == ["↓ more"]
    browser.evaluate("document.getElementById('near').scrollTop = 9999")
    browser.wait_for("document.querySelector('#near .scroll-hint.bottom').textContent === ''")
    assert browser.each("#near .scroll-hint.top") == ["↑ more above"]


def test_on_a_phone_back_returns_to_the_overview(duck, sample, browser):
    duck.load()
    browser.open(duck.tree(), screen=PHONE)
    if not is_in_overview(browser):
        browser.click("#switch")
    browser.click("[aria-label=Tom] polygon")
    assert (chosen(browser), is_in_overview(browser)) == ("Tom", False)
    browser.evaluate("history.back()")
    browser.wait_for("document.getElementById('details').hidden")
    assert is_in_overview(browser)


def test_a_double_click_chooses_the_card_that_was_clicked(duck, browser):
    """In a single line of descent, the parent's parent moves to where the parent was."""
    duck.load(write_links((number, number + 1) for number in range(300)))
    browser.open(duck.tree(), "#10")
    browser.double_click(*browser.middle_of("#near button", "11"))
    assert chosen(browser) == "11"
    browser.double_click(*browser.middle_of("#details dd button", "12"))
    assert chosen(browser) == "12"


def test_a_click_in_the_search_box_replaces_the_last_search(duck, browser):
    duck.load(write_links((number, number // 2) for number in range(2, 1_000)))
    browser.open(duck.tree())
    assert search(browser, "94") == "94"
    browser.click("#search")
    browser.type("943")
    assert browser.each("#search", "one.value") == ["943"]


def test_search_does_without_a_names_punctuation(duck, browser):
    names = "a,Pat O'Brien, / b,Jo D’Arcy,a / c,Al Saxe-Coburg,a / d,Vi St. John,a / e,Ed ONeill,a"
    duck.load(write(f"id,name,father / {names}"))
    browser.open(duck.tree())
    searches = ("obrien", "darcy", "saxecoburg", "stjohn", "o'neill")
    assert [search(browser, words) for words in searches] == ["a", "b", "c", "d", "e"]
