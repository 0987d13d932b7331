import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from PIL import Image

from scoring.models import Player
from tests.sweeps import slow
from tests.tournaments.event import ok


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def page_of(cup, name):
    return f"/t/{cup.id}/players/{Player.objects.get(name=name).pk}/"


def test_a_name_is_picked_once_and_serves_the_clubs_next_event(event, client):
    cup, next_year = event(4, "round-robin"), event(4, "swiss")
    cup.draw()
    picker = client.get(f"/j/{cup.id}", follow=True)
    link = re.search(r'href="([^"]+)"[^>]*>\s*<span[^>]*>\s*<b[^>]*>P1b<', picker.text)[1]
    assert (
        "Table 1 P1b You, seat 3 P1a partner, seat 1 P4a rival, seat 2 P4b rival, seat 4 against E4"
    ) in words(client.get(link, follow=True))
    assert "No round is drawn yet" in words(client.get(f"/j/{next_year.id}", follow=True))


def test_the_page_follows_its_own_hands_and_no_others(event, client):
    cup = event(4, "knockout")
    cup.draw()
    url = page_of(cup, "P4a")
    etag = client.get(url)["ETag"]
    ok(cup.api.post(f"games/{cup.match(2, 3)['games'][0]}/hands", {"winner": 1, "points": 9}))
    assert client.get(url, headers={"If-None-Match": etag}).status_code == 304
    ok(cup.api.post(f"games/{cup.match(1, 4)['games'][0]}/hands", {"winner": 1, "points": 35}))
    assert "E1 In play 0–35" in words(client.get(url, headers={"If-None-Match": etag}))


def test_each_figure_is_the_sum_of_its_rounds(event, client):
    cup = event(
        3, {"format": "swiss", "rounds": 3}, tiebreaks=["wins", "effectiveness", "buchholz"]
    )
    cup.play(1)
    ok(cup.about(3, "penalties", points=25, reason="Signals"))
    cup.finish()
    [ledger] = client.get(f"/t/{cup.id}/players/{cup.ids[3]}/").context["me"].ledgers()
    rows = [[int(cell.replace("−", "-")) for cell in cells] for _round, _who, cells in ledger.lines]
    row = cup.row(3)
    assert len(rows) == 4
    assert list(map(sum, zip(*rows, strict=True))) == [
        row[name] for name in ("wins", "effectiveness", "buchholz", "points_for", "points_against")
    ]
    assert f"/players/{cup.ids[3]}/#why" in client.get(f"/t/{cup.id}/").text


def test_the_last_round_says_what_is_needed(event, client):
    cup = event(2, {"format": "round-robin", "legs": 2})
    cup.draw()
    assert 'id="needs"' not in client.get(page_of(cup, "P2a")).text
    cup.beat(1, 2, 200, 170)
    cup.draw()
    assert "Sure of first place with a win by 31 or more" in words(client.get(page_of(cup, "P2a")))
    assert "a win, or a loss by 29 or less" in words(client.get(page_of(cup, "P1a")))


@pytest.mark.parametrize(
    ("stage", "kind"),
    [
        ("rotating", "individuals"),
        slow("double-elimination", "squads"),
        slow("swiss", "individuals"),
    ],
)
def test_every_page_of_the_hall_opens_through_a_whole_event(event, desk, stage, kind):
    cup = event(5, stage, entrants=kind)
    papers = ["blank", "standings", "cross", "bracket", "rules", "poster", "certificates"]
    paths = ["screen/", "share/", "players/", "desk/hall/", "desk/print/"]
    paths += [f"players/{who}/" for who in (*cup.ids.values(), Player.objects.first().pk)]
    paths += [f"desk/print/{paper}/" for paper in papers]
    for step in (cup.draw, cup.play_round, cup.finish, list):
        assert {desk.get(f"/t/{cup.id}/{path}").status_code for path in paths} == {200}
        step()
        paths += [f"desk/print/{paper}/" for paper in ("sheets", "by-name", "by-table")]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["screen/", "desk/print/sheets/", "players/{}/"])
def test_queries_do_not_grow_with_the_field(event, desk, path):
    counts = []
    for size in (4, 24):
        cup = event(size, {"format": "swiss", "rounds": 3})
        cup.play(1)
        cup.draw()
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(f"/t/{cup.id}/{path.format(cup.ids[1])}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_standings_as_text_picture_and_preview(event, client):
    cup = event(3, "round-robin")
    cup.finish()
    lines = client.get(f"/t/{cup.id}/standings.txt").text.splitlines()
    assert lines[3:6] == ["1. E1 (2, +200)", "2. E2 (1, 0)", "3. E3 (0, −200)"]
    preview = re.search(
        r'og:image"\s+content="http://testserver([^"]+)"', client.get(lines[-1]).text
    )
    assert Image.open(io.BytesIO(client.get(preview[1]).content)).size == (1200, 630)
    assert Image.open(io.BytesIO(client.get(f"/t/{cup.id}/standings.png").content)).format == "PNG"


@pytest.mark.slow
def test_the_final_standings_to_share_hold_those_who_missed_the_cut(event, client):
    cup = event(4, {"format": "round-robin", "advance": 2}, "knockout")
    cup.finish()
    lines = client.get(f"/t/{cup.id}/standings.txt").text.splitlines()
    assert lines[3:7] == ["1. E1 (4)", "2. E2 (2)", "3. E3 (1)", "4. E4 (0)"]


@pytest.mark.parametrize(("seed", "told"), [(1, "W E2 200–100"), (2, "L E1 100–200")])
def test_my_games_say_how_it_went_for_me(event, client, seed, told):
    cup = event(2, "knockout")
    cup.finish()
    assert told in words(client.get(f"/t/{cup.id}/players/{cup.ids[seed]}/"))


def test_a_stand_in_has_a_page_and_the_one_replaced_is_told(event, api, client):
    cup = event(4, "knockout")
    cup.draw()
    lineup = {"entrant": cup.ids[1], "players": ["P1a", "Yoel"]}
    assert api.put(f"matches/{cup.match(1, 4)['id']}/lineup", lineup).status_code == 200
    assert "Yoel" in client.get(f"/t/{cup.id}/players/").text
    yoel, replaced = (
        client.get(f"/t/{cup.id}/players/{Player.objects.get(name=name).pk}/").text
        for name in ("Yoel", "P1b")
    )
    assert ('class="near me"' in yoel, "not in the line-up" in yoel) == (True, False)
    assert "not in the line-up" in replaced


def test_one_replaced_for_good_keeps_their_page(event, api, client):
    cup = event(4, "round-robin")
    cup.play(1)
    ok(api.put(f"entrants/{cup.ids[1]}/players", {"players": ["P1a", "Yoel"]}))
    assert "W E4 200–100" in words(client.get(page_of(cup, "P1b")))


@pytest.mark.parametrize(
    ("stages", "out"),
    [
        (["knockout"], {3, 4}),
        slow([{"format": "knockout", "third_place": True}], set()),
        slow(["double-elimination"], set()),
        slow([{"format": "swiss", "rounds": 2, "advance": 2}, "knockout"], set()),
    ],
)
def test_only_those_knocked_out_are_told_so(event, client, stages, out):
    cup = event(4, *stages)
    cup.play(1)
    pages = {seed: words(client.get(page_of(cup, f"P{seed}a"))) for seed in cup.ids}
    assert {seed for seed, text in pages.items() if "no more matches" in text} == out


def test_one_who_rests_is_not_sent_to_the_next_rounds_table_yet(event, client):
    cup = event(3, "round-robin")
    [resting] = cup.draw()["byes"]
    cup.draw()
    url = f"/t/{cup.id}/players/{resting}/"
    assert "Round 2 of 3 E3 Not yet: round 1 is still being played." in words(client.get(url))
    cup.play_round(1)
    assert "Not yet" not in words(client.get(url))
    assert "After round 1" in client.get(f"/t/{cup.id}/standings.txt").text
