import re

import pytest
from django.template import Context, Template

from scoring.models import Change, Game
from scoring.views.pad.table import Table
from tests.tournaments.event import ok
from tournaments.queries import history

WHY = {"reason": "Misread sheet"}


@pytest.fixture
def cup(event):
    """The final is played; before it, a semi-final was corrected."""
    cup = event(4, "knockout")
    cup.draw()
    cup.beat(4, 1, 200, 143)
    cup.beat(1, 4, 200, 143, reason="<b>Upside down</b>")
    cup.play_round()
    cup.play(1)
    cup.history = f"/t/{cup.id}/desk/history/"
    cup.restore = f"{cup.history}{Change.objects.exclude(reason='').get().pk}/restore/"
    return cup


def seen_on(page):
    return {"game": re.search(r'name="game" value="([^"]+)"', page.text)[1]}


@pytest.mark.slow
def test_the_corrections_alone(cup, desk):
    page = desk.get(cup.history + "?show=corrections").text
    assert "Result changed from 143–200 to 200–143." in page
    assert "Round 1 · Semi-final · Table 1" in page
    assert "E1 against E4" in page
    assert "&lt;b&gt;Upside down" in page
    assert "Result entered" not in page


@pytest.mark.slow
def test_it_is_paged_and_odd_links_open_it_all_the_same(cup, desk, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 3)
    assert "?show=results&amp;page=2" in desk.get(cup.history + "?show=results").text
    assert "was created" not in desk.get(cup.history + "?page=x&show=y&round=z").text
    assert "was created" in desk.get(cup.history + "?page=99").text
    assert "Nothing of this kind" in desk.get(cup.history + "?round=99999999").text


def test_restoring_names_the_final_before_voiding_it(cup, desk):
    typed = seen_on(desk.get(cup.restore)) | WHY
    asked = desk.post(cup.restore, typed)
    assert (asked.status_code, cup.champion) == (409, 1)
    assert all(text in asked.text for text in ("E1 against E2", "void_later", "Misread sheet"))
    page = desk.post(cup.restore, typed | {"void_later": "on"}, follow=True).text
    assert (cup.pairs(), "The result was voided. It was 200–100." in page) == ([(4, 2)], True)
    voided = Change.objects.get(action="result-cleared")
    refusal = desk.get(f"{cup.history}{voided.pk}/restore/")
    assert (refusal.status_code, "no longer has that match" in refusal.text) == (409, True)


@pytest.mark.slow
def test_a_result_saved_meanwhile_is_not_overwritten_unseen(cup, desk):
    typed = seen_on(desk.get(cup.restore)) | WHY | {"void_later": "on"}
    cup.beat(1, 4, 201, 150, **WHY)
    stale = desk.post(cup.restore, typed)
    assert (stale.status_code, "201–150" in stale.text, cup.champion) == (409, True, 1)
    assert desk.post(cup.restore, typed | {"game": "odd"}).status_code == 422
    assert desk.post(cup.restore, typed | seen_on(stale)).status_code == 302


@pytest.mark.slow
def test_each_decision_links_to_a_page_that_opens(event, desk):
    swiss = event(4, {"format": "swiss", "rounds": 3})
    swiss.play(1)
    swiss.draw()
    ok(swiss.post("rounds/2/swap", {"entrants": [swiss.ids[1], swiss.ids[4]]}))
    ok(swiss.about(3, "penalties", points=20, reason="Talking"))
    ok(swiss.api.put(f"{swiss.url}/length", {"rounds": 2}))
    page = desk.get(f"/t/{swiss.id}/desk/history/?show=decisions").text
    links = re.findall(r'href="([^"]+)"\s+aria-describedby', page)
    assert f"/entrants/{swiss.ids[3]}/" in links
    assert [link for link in links if "take-back" in link] == [
        f"/t/{swiss.id}/desk/rounds/2/take-back/"
    ]
    assert [desk.get(link).status_code for link in links] == [200] * 7


@pytest.mark.slow
def test_players_see_from_what_to_what_but_not_why(cup, client, outsider):
    told = "Corrected from 143–200 to 200–143."
    page = client.get(f"/t/{cup.id}/rounds/1/").text
    assert (page.count("Corrected from"), told in page, "Upside" in page) == (1, True, False)
    table = Table(Game.objects.get(corrected=True))
    tag = Template("{% load games %}{% correction table %}")
    assert told in tag.render(Context({"table": table}))
    client.force_login(outsider)
    assert [client.get(url).status_code for url in (cup.history, cup.restore)] == [403, 403]
