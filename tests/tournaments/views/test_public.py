import re

import pytest

from scoring.models import Player
from scoring.services.players import rename_player
from tests.tournaments.event import ok


def names_on(response):
    return re.findall(r"<summary>(E\d+)", response.text)


def test_standings_need_no_login_and_answer_304_until_a_result_comes(
    event, client, django_assert_num_queries
):
    league = event(4, "round-robin")
    league.draw()
    url = league.state["standings_url"]
    etag = client.get(url)["ETag"]
    with django_assert_num_queries(1):
        assert client.get(url, headers={"If-None-Match": etag}).status_code == 304
    league.beat(4, 1)
    fresh = client.get(url, headers={"If-None-Match": etag})
    assert (fresh.status_code, names_on(fresh)[0]) == (200, "E4")
    assert "Clasificación" in client.get(url, headers={"Accept-Language": "es"}).text


def test_a_column_sorts_the_table_and_a_strange_one_does_not(event, client):
    league = event(3, "round-robin")
    league.finish()
    assert names_on(client.get(f"/t/{league.id}/?sort=wins")) == ["E3", "E2", "E1"]
    assert names_on(client.get(f"/t/{league.id}/?sort=-name")) == ["E3", "E2", "E1"]
    assert names_on(client.get(f"/t/{league.id}/?sort=__class__")) == ["E1", "E2", "E3"]


def test_a_renamed_player_shows_at_once_and_stays_text(event, client, club, owner):
    cup = event(0, "knockout")
    ok(cup.post("entrants", [{"players": ["Ana", "Luis"]}, {"players": ["Eva", "Raúl"]}]))
    cup.draw()
    pages = f"/t/{cup.id}/", f"/t/{cup.id}/rounds/"
    assert all("Ana / Luis" in client.get(page).text for page in pages)
    ana = Player.objects.get(name="Ana")
    rename_player(club=club, user=owner, player_id=ana.pk, name="<b>Pepe</b>", nickname="")
    assert all("&lt;b&gt;Pepe&lt;/b&gt; / Luis" in client.get(page).text for page in pages)


def test_a_bracket_says_who_is_awaited(event, client):
    cup = event(5, {"format": "knockout", "third_place": True})
    cup.draw()
    page = client.get(f"/t/{cup.id}/").text
    assert all(text in page for text in ("Winner of match 1", "Loser of match 3", "Semi-final"))


def test_pages_open_with_nobody_entered(event, client):
    for count in (0, 1):
        for format in ("knockout", "round-robin"):
            cup = event(count, format)
            assert client.get(f"/t/{cup.id}/").status_code == 200
            assert "No round is drawn" in client.get(f"/t/{cup.id}/rounds/").text


def test_a_private_clubs_tournament_is_hidden(event, client, club, owner):
    cup = event(2, "knockout")
    assert client.get(f"/t/{cup.id}/").status_code == 200
    club.is_public = False
    club.save()
    assert client.get(f"/t/{cup.id}/").status_code == 404
    client.force_login(owner)
    assert client.get(f"/t/{cup.id}/").status_code == 200


@pytest.mark.slow
def test_after_a_result_only_the_matches_are_read_again(
    event, client, django_assert_max_num_queries
):
    cup = event(4, "round-robin")
    cup.draw()
    client.get(f"/t/{cup.id}/")
    cup.beat(*cup.pairs()[0], 200, 143)
    with django_assert_max_num_queries(2):
        assert "+57" in client.get(f"/t/{cup.id}/").text
    ok(cup.about(1, "penalties", points=10, reason="Signals"))
    cup.beat(*cup.pairs()[1])
    assert "Penalty: −10" in client.get(f"/t/{cup.id}/").text
