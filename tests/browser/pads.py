"""Using the score pad, and looking at it."""

from playwright.sync_api import expect

SMALL_PHONE = {"width": 360, "height": 640}


def expect_totals(page, *totals):
    expect(page.locator(".sheet-total")).to_have_text([str(total) for total in totals])


def correct(page, number):
    """By the far end of its row."""
    page.locator(".sheet tbody tr").nth(number - 1).locator("td").last.click()


def expect_no_scrolling(page):
    """Totals, a hand and every key are on the screen, and the keys are large enough and uncut."""
    for part in (".sheet-head", "#pad-dock"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    if not page.locator(".pips-boxes").count():
        assert page.locator("#pad-sheet").bounding_box()["height"] >= 44
    faulty = """(keys) => keys.filter((key) =>
        Math.min(key.offsetWidth, key.offsetHeight) < 44 || key.scrollHeight > key.clientHeight + 1
    ).map((key) => key.textContent)"""
    assert page.eval_on_selector_all("#pad-dock button", faulty) == []
