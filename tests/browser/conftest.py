import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import log_in
from tests.browser.pads import SMALL_PHONE

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop must not outlast the browser tests."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for a sign that it is being called from async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        candidates = [os.environ.get("CHROMIUM"), *BROWSERS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, filter(None, candidates))), None)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            give_up("no Chromium found: install it, or set CHROMIUM to the path of Chrome")
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(site, browser):
    """Each page is another device. A script error, a CSP breach or another host fails the test."""
    contexts, faults, ours = [], [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_other_host(request):
        if not request.url.startswith((*ours, "data:", "blob:")):
            faults.append(request.url)

    def open_page(width=360, locale="es", scheme="light", **options):
        ours.append(options.setdefault("base_url", site.url))
        # A worker would fetch the whole pad for each page, and hide requests from `route`.
        options.setdefault("service_workers", "block")
        context = browser.new_context(
            viewport={"width": width, "height": 740},
            locale=locale,
            color_scheme=scheme,
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_breach)
        context.on("request", note_other_host)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    """A phone, 360 px wide, in Spanish."""
    return new_page()


@pytest.fixture
def open_pad(page, secretary):
    def go(game):
        page.goto(game.get_absolute_url())
        return game

    page.set_viewport_size(SMALL_PHONE)
    log_in(page, secretary)
    return go
