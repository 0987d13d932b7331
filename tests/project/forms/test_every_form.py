"""Every form acts once, and gives one answer, however often it is sent."""

import re
from functools import partial

import pytest

from tests.lifelike import ids_in, whole_club
from tests.project.forms.stories import STORIES
from tests.project.forms.tapping import Tally, Tapper
from tests.project.url_table import fill, pages
from tournaments.project.program import ROOT

TEMPLATES = ROOT / "templates"
# The queues of the pad, the desk and the secretary's sheet keep their own keys.
QUEUES = {"tournaments/desk/entry.html", "tournaments/desk/sheet.html", "scoring/pile/page.html"}
NOT_TAPPED = {
    "the queues": "game pad-begin desk-sheet club-sheets desk-hands",
    "only the pages of 0.1.0 send it, and it sets the same again": "categories",
    "laptops call them": "handover-offer handover-take handover-send",
    "they store nothing": "api:openapi-json api:openapi-view api:api-root",
}


def forms():
    """Each form that is posted: its template, and the line of its key if it has one."""
    for path in sorted(TEMPLATES.rglob("*.html")):
        text, name = path.read_text(encoding="utf-8"), path.relative_to(TEMPLATES).as_posix()
        for form in re.finditer(r'(?is)<form\b(?:(?!</form>).)*?method="post".*?</form>', text):
            key = text.find("{% form_key %}", *form.span())
            yield name, key >= 0 and text.count("\n", 0, key) + 1


def test_every_form_but_the_queues_has_a_key():
    assert {name for name, line in forms() if not line} == QUEUES


def routes_that_take_a_form(client, owner):
    ids = ids_in(whole_club(owner))
    return {name for name, path in pages() if client.post(fill(path, ids)).status_code != 405}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_each_form_sent_twice_at_once_and_once_more_acts_once(
    client, owner, monkeypatch, settings, tmp_path
):
    settings.DATA_DIR, settings.HAS_OWN_WINDOW = tmp_path, True
    routes, tally = routes_that_take_a_form(client, owner), Tally(monkeypatch)

    for story in STORIES:
        story(partial(Tapper, tally))

    assert routes - tally.routes == set(" ".join(NOT_TAPPED.values()).split())
    untapped = {f"{name}:{line}" for name, line in forms() if line} - tally.forms
    assert not untapped, f"Add these to a story: {sorted(untapped)}"
