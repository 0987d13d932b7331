"""What the public pages say to one who follows a tournament."""

import io
import re
import zipfile

import pytest
from django.utils import translation

from scoring.services.face import change_face
from tests.pictures import a_picture
from tests.tournaments.event import ok
from tests.tournaments.views.test_player import page_of, words
from tests.tournaments.views.test_table import Phone, links
from tournaments.models import Tournament
from tournaments.presenters.bracket import bracket_parts
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import fixture_label
from tournaments.wording.partners import partners_in


def moves(response):
    found = re.findall(r'">([▲▼]\d+)</small>.*?<summary>(E\d+)', response.text)
    return {name: move for move, name in found}


def onward(cup):
    """By each match's number, where its winner and its loser go."""
    snapshot = Snapshot(Tournament.objects.get(pk=cup.id))
    parts = bracket_parts(snapshot, snapshot.current)
    boxes = (box for _part, columns in parts for column in columns for box in column.boxes)
    return {box.number: (box.winner_to, box.loser_to) for box in boxes if box.number}


def test_the_standings_and_my_place_say_who_rose_and_who_passes(event, client):
    cup = event(4, {"format": "swiss", "rounds": 3, "advance": 2}, "knockout")
    url = f"/t/{cup.id}/"
    ok(cup.set_round((1, 2), (3, 4)))
    cup.beat(1, 2, 200, 100)
    assert "Round 1, with 1 result to come live The top 2 go through." in words(client.get(url))
    cup.beat(3, 4, 200, 150)
    assert moves(client.get(url)) == {}
    ok(cup.set_round((1, 3), (2, 4)))
    cup.beat(3, 1, 200, 20)
    cup.beat(2, 4, 200, 0)
    # From 1, 3, 4, 2 to 3, 2, 1, 4.
    assert "After round 2" in words(client.get(url))
    assert moves(client.get(url)) == {"E3": "▲1", "E2": "▲2", "E1": "▼2", "E4": "▼1"}
    assert "2nd of 4 · you are up 2 up 2 The top 2" in words(client.get(page_of(cup, "P2a")))
    assert "3rd of 4 · you are down 2" in words(client.get(page_of(cup, "P1b")))
    # A correction to the first round changes where they came from.
    cup.beat(4, 3, 200, 199, reason="Misread")
    assert moves(client.get(url)) == {"E3": "▲2", "E2": "▲2", "E1": "▼2", "E4": "▼2"}


@pytest.mark.parametrize(("way", "next_at"), [("counterclockwise", "right"), ("clockwise", "left")])
def test_the_table_is_drawn_from_my_seat_in_the_direction_of_play(event, client, way, next_at):
    cup = event(2, "knockout", rules={"preset": "cuban", "direction": way})
    cup.draw()
    drawn = dict(
        re.findall(r'<p class="(\w+) \w+">\s*<b>(P\w+)', client.get(page_of(cup, "P2a")).text)
    )
    assert (drawn["near"], drawn[next_at], drawn["far"], len(drawn)) == ("P2a", "P1b", "P2b", 4)


def test_one_against_one_sit_face_to_face(event, client):
    cup = event(2, "knockout", entrants="individuals", rules="double-six-solo")
    cup.draw()
    drawn = re.findall(r'<p class="(\w+ \w+)">\s*<b>(P\w+)', client.get(page_of(cup, "P2a")).text)
    assert drawn == [("near me", "P2a"), ("far rival", "P1a")]


@pytest.mark.parametrize("hands", [[(1, 60), (2, 37), (1, 47)], [(1, 107)]])
def test_a_waiting_report_is_no_game_in_play_and_shows_no_score(event, client, hands):
    cup = event(4, {"format": "knockout", "target": 100})
    cup.draw()
    phone = Phone(links(cup)[0])
    pages = page_of(cup, "P1a"), f"/t/{cup.id}/rounds/"
    for winner, points in hands:
        assert not any("To be confirmed" in words(client.get(page)) for page in pages)
        assert phone.hand(winner, points).status_code == 302
    for text in (words(client.get(page)) for page in pages):
        assert "To be confirmed" in text
        assert not re.search("In play|107|60–37|E1 60", text)
    assert "The result was sent" in words(client.get(pages[0]))
    assert phone.answer("back").status_code == 302
    assert not any("To be confirmed" in words(client.get(page)) for page in pages)


def test_a_squad_match_shows_its_score_its_line_ups_and_the_missing_table(event, api, client):
    cup = event(2, "knockout", entrants="squads")
    first, second = cup.draw()["matches"][0]["games"]
    round = f"/t/{cup.id}/rounds/"
    ok(api.put(f"games/{first}/result", {"totals": [200, 120]}))
    assert (
        "E1 1 E2 0 Final Match 1 Table 2 is missing "
        "Table 1 P1a / P1b (won) 200 P2a / P2b 120 Table 2 P1c / P1d P2c / P2d"
    ) in words(client.get(round))
    assert "E2 0 E1 1 Table 2 is missing" in words(client.get(page_of(cup, "P2c")))
    assert "This table has finished" in words(client.get(page_of(cup, "P1a")))
    assert "Table 1–2 E1 E2 rival" in words(client.get(f"/t/{cup.id}/players/{cup.ids[1]}/"))
    ok(api.put(f"games/{second}/result", {"totals": [120, 200]}))
    assert "E1 1 E2 1 Final Match 1 Level: a deciding game is due at table 1" in words(
        client.get(round)
    )
    ok(api.put(f"games/{second}/result", {"totals": [110, 200], "reason": "Misread"}))
    assert "E1 1 E2 (won) 1 Final Match 1 On points: 310–320" in words(client.get(round))


def test_a_series_shows_games_won_and_then_each_game(event, client):
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.draw()
    cup.beat(1, 2, 200, 143)
    cup.beat(2, 1, 210, 90)
    assert "E1 1 E2 1 Final Match 1 In play 200–143 90–210" in words(
        client.get(f"/t/{cup.id}/rounds/")
    )


def test_a_bracket_says_where_winners_and_losers_go(event):
    cup = event(5, {"format": "knockout", "third_place": True})
    cup.draw()
    assert onward(cup) == {1: (2, None), 2: (4, 5), 3: (4, 5), 4: (None, None), 5: (None, None)}


def test_between_a_brackets_rounds_a_player_is_told_their_next_match(event, client):
    cup = event(4, "knockout")
    cup.draw()
    cup.beat(1, 4)
    assert "Your next match: Final" in (told := words(client.get(page_of(cup, "P1a"))))
    assert "against" not in told.partition("Your next match")[2][:20]
    cup.beat(3, 2)
    told = words(client.get(page_of(cup, "P1a")))
    assert "Your next match: Final · against E3" in told
    assert "Why this place?" not in told


def test_a_grand_final_leads_to_a_replay_only_once_one_is_due(event):
    cup = event(3, "double-elimination")
    cup.play(3)
    cup.draw()
    # The loser of the first match has a walkover in the losers' bracket.
    assert onward(cup) == {1: (2, 3), 2: (4, 3), 3: (4, None), 4: (None, None), 5: (None, None)}
    cup.beat(2, 1)
    assert onward(cup)[4] == (5, 5)


def test_knockout_rounds_have_their_spanish_names():
    with translation.override("es"):
        assert [fixture_label(f"main-{left}-1") for left in range(3, 9)] == [
            "Cuartos de final",
            "Octavos de final",
            "Dieciseisavos de final",
            "Treintaidosavos de final",
            "Sesentaicuatroavos de final",
            "Ronda de 256",
        ]


def test_a_name_picked_under_the_first_release_becomes_readable_by_scripts(event, client):
    cup = event(2, "knockout")
    client.cookies["me"] = who = page_of(cup, "P1a").split("/")[-2]
    cookie = client.get(f"/t/{cup.id}/me/").cookies["me"]
    assert (cookie.value, cookie["httponly"]) == (who, "")


def test_the_saved_site_holds_every_file_that_it_names(event, client, club, owner):
    cup = event(2, "knockout")
    cup.finish()
    change_face(club=club, user=owner, colour="#1f4e9c", logo=a_picture(), without_logo=False)
    client.force_login(owner)
    client.post(f"/t/{cup.id}/desk/sponsors/", {"name": "Ron", "logo": a_picture()})
    site = zipfile.ZipFile(io.BytesIO(b"".join(client.get(f"/t/{cup.id}/desk/site.zip"))))
    named = set(re.findall(r'(?:src|href)="([^"#]+)"', site.read("index.html").decode()))
    assert named <= set(site.namelist())
    assert len([name for name in named if name.endswith(".png")]) == 2
    assert "colours.css" in named
    assert "#1f4e9c" in site.read("colours.css").decode()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("José García (Cerro) / Ana (Vedado)", ["José García (Cerro)\xa0/", "Ana (Vedado)"]),
        ("Ana + Luis", ["Ana\xa0+", "Luis"]),
        ("Los Tigres (Ana / Walter)", ["Los Tigres (Ana / Walter)"]),
    ],
)
def test_a_name_breaks_only_between_partners(name, lines):
    assert partners_in(name) == lines
