"""The big screen and paper, which scripts lay out, in Chromium 83, Firefox and WebKit."""

import base64
from contextlib import closing
from types import SimpleNamespace

import pypdfium2
import pytest

from tests.other_browsers.drivers import Firefox
from tests.tournaments.event import ok
from tests.tournaments.long_names import LONG_TITLE, long_named_event

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CENTIMETRES = [{"width": 21, "height": 29.7}, {"width": 21.59, "height": 27.94}]
IN_VIEW = """[...document.querySelectorAll("#seating .name")].filter((name) => {
  const box = name.getBoundingClientRect();
  return box.width && box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
}).map((name) => name.textContent)"""


@pytest.fixture(scope="module")
def cup(phones):
    api = phones[2]
    club = SimpleNamespace(pk=ok(api.post("clubs", {"name": "Peña"}))["id"])
    cup = long_named_event(api, club, 20, "round-robin", name=LONG_TITLE)
    cup.draw()
    return cup


def test_the_big_screen_turns_to_every_name(phones, cup):
    screen = phones[1]
    screen.open(f"/t/{cup.id}/screen/")
    screen.tap("#hold")
    pages = int(screen.ask("document.querySelector('#page-number').textContent").split("/")[1])
    seen = []
    for _page in range(pages):
        seen += screen.ask(IN_VIEW)
        screen.ask("document.querySelector('#turn').click()")
    assert len(seen) == len(set(seen)) == 40


@pytest.mark.parametrize(("paper", "pages"), [("by-name", 2), ("sheets", 5)])
def test_paper_is_cut_into_numbered_pages(phones, cup, paper, pages):
    ana = phones[0]
    ana.open(f"/t/{cup.id}/desk/print/{paper}/")
    numbers = ana.ask("[...document.querySelectorAll('.leaf-number')].map((p) => p.textContent)")
    assert [number.split()[1::2] for number in numbers] == [
        [str(number), str(pages)] for number in range(1, pages + 1)
    ]
    # Only Firefox's driver can print.
    for size in CENTIMETRES if isinstance(ana.driver, Firefox) else ():
        printed = ana.driver.call("browsingContext.print", context=ana.driver.tab, page=size)
        with closing(pypdfium2.PdfDocument(base64.b64decode(printed["data"]))) as document:
            texts = [sheet.get_textpage().get_text_range() for sheet in document]
        for number, text in zip(numbers, texts, strict=True):
            assert (number in text, "XXV Campeonato" in text) == (True, True)
