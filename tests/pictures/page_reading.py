"""Read and search an HTML page that is open in a browser."""


def facts(browser):
    return dict(zip(browser.each("#details dt"), map(str.strip, browser.each("#details dd")), strict=True))


def chosen(browser):
    return facts(browser)["Id"]


def search(browser, words):
    browser.press("/")
    browser.type(words)
    browser.press("Enter")
    return chosen(browser)


def lit(browser, state):
    return sorted(browser.each(f"#overview [role=button].{state}", "one.getAttribute('aria-label')"))


def assert_can_be_read(browser):
    """No card is cut off, under 11 pixels high, or wider than the screen, and the chosen one is in sight."""
    [stage], [own] = browser.boxes("#stage"), browser.boxes("#near .chosen")
    assert stage["top"] <= own["top"] and own["bottom"] <= stage["bottom"] + 1
    assert all(stage["left"] <= box["left"] and box["right"] <= stage["right"] for box in browser.boxes("#near button"))
    assert min(browser.each("#near :is(button, small)", "parseFloat(getComputedStyle(one).fontSize)")) >= 11
    assert not any(browser.each("#near button", "one.scrollWidth > one.clientWidth"))
