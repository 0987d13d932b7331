import os
from itertools import count

from axe_playwright_python.sync_playwright import Axe

from tests.factories import PASSWORD

PICTURES = count(1)


def log_in(page, user):
    page.goto("/login/")
    page.fill("[name=username]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url("/")


def assert_accessible(page):
    """axe-core finds nothing serious, in light or dark, and the page does not scroll sideways."""
    page.wait_for_load_state()
    if folder := os.environ.get("LOOK"):
        page.screenshot(path=f"{folder}/{next(PICTURES):03}.png", full_page=True)
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    assert not (faults := _serious_faults(page)), (page.url, faults)
    page.emulate_media(color_scheme="light" if dark else "dark")
    faults = _serious_faults(page, runOnly=["color-contrast", "link-in-text-block"])
    assert not faults, (page.url, faults)
    page.emulate_media(color_scheme="dark" if dark else "light")
    # Unchecked by the browser, a number box sends a typo as if it were empty.
    assert not page.locator("form[novalidate] input[type=number]").count(), page.url
    spill = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert spill <= 0, f"{page.url} is {spill} px too wide"


def press(page, name):
    """A form is sent by script, so the click alone does not wait for its answer."""
    whole = getattr(page, "page", page)
    # As after scrolling: else a press so soon after the last would be half of a double tap.
    whole.locator("body").dispatch_event("wheel")
    page.get_by_role("button", name=name, exact=True).click()
    whole.wait_for_selector("button[aria-busy]", state="detached")


def follow(page, name):
    """A link that is nowhere in sight is looked for under ⋮."""
    link, whole = page.get_by_role("link", name=name, exact=True), getattr(page, "page", page)
    whole.wait_for_load_state()
    if not link.count() and whole.locator("#menu:visible").get_by_text(name, exact=True).count():
        whole.click("#menu > summary")
    elif not link.count() and whole.locator("#served-more").get_by_text(name, exact=True).count():
        whole.locator(".more-key:visible").click()
    link.click()


def _serious_faults(page, **options):
    # Preloading fetches the stylesheets in a way that the CSP forbids.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False, **options})
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in found.response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


def score_hand(page, side, points):
    type_keys(page, str(points))
    page.click(f'[data-side="{side}"]')


def wait_until_sent(page):
    page.wait_for_selector('#pad-app[data-waiting="0"]')


def type_keys(page, keys):
    for key in keys:
        page.click(f'[data-key="{key}"]')
