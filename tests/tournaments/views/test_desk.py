import pytest
from django.urls import reverse

from scoring.models import Game
from scoring.services.teams import add_team
from tournaments.models import Tournament


@pytest.fixture
def final(event):
    cup = event(2, "knockout")
    cup.draw()
    return cup


def send(desk, cup, first="", second="", **more):
    match = cup.match(1, 2)
    values = {"game": match["games"][0], "revision": 0, "outcome": "totals"}
    values |= {"first": first, "second": second} | more
    return desk.post(reverse("match", args=[match["id"]]), values)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [("2O5", 10, "whole number"), (200, "", "0 if they made none"), (210, 204, "200")],
)
def test_bad_totals_are_explained_and_stay_on_screen(desk, final, first, second, cause):
    response = send(desk, final, first, second)
    assert response.status_code == 422
    assert cause in str(response.context["games"][0][1].errors)
    assert f'value="{first}"' in response.text
    assert not Game.objects.get().started


@pytest.mark.parametrize(("effect", "status"), [("take", 302), ("give", 422)])
def test_a_total_is_below_nothing_only_where_fouls_take_points(desk, event, effect, status):
    fouls = [{"name": "Seña", "points": 30, "effect": effect}]
    cup = event(2, "knockout", rules={"preset": "cuban", "fouls": fouls})
    cup.draw()
    assert send(desk, cup, 200, -30).status_code == status
    assert Game.objects.get().totals == ([200, -30] if effect == "take" else [0, 0])


def test_save_pressed_twice_is_one_result(desk, final):
    assert [send(desk, final, 200, 143).status_code for _ in range(2)] == [302, 302]
    assert (Game.objects.get().revision, final.champion) == (1, 1)


@pytest.mark.slow
def test_the_second_secretary_sees_both_scores_and_chooses(desk, final):
    send(desk, final, 200, 143)
    clash = send(desk, final, 143, 200)
    assert clash.status_code == 409
    assert "200–143" in clash.text
    assert "143–200" in clash.text
    assert send(desk, final, 143, 200, revision=1).status_code == 422
    send(desk, final, 143, 200, revision=1, reason="Columns swapped")
    assert final.champion == 2


def test_an_unusual_total_is_confirmed_once(desk, final):
    assert "save it again" in send(desk, final, 420, 20).text
    assert final.champion is None
    send(desk, final, 420, 20, confirmed="420-20")
    assert final.champion == 1


def test_a_draft_that_has_gone_stale_is_not_published(desk, event):
    league = event(4, "round-robin")
    url = reverse("draw", args=[league.id])
    seen = desk.get(url).context["seen"]
    assert league.state["rounds"] == 0
    league.enter()
    stale = desk.post(url, {"round": 1, "seen": seen})
    assert (stale.status_code, league.state["rounds"]) == (409, 0)
    for _ in range(2):
        desk.post(url, {"round": 1, "seen": stale.context["seen"]})
    assert league.state["rounds"] == 1


def test_teams_are_picked_and_seeded(desk, event, club, owner):
    cup = event(2, "knockout")
    team = add_team(
        club=club, user=owner, name="Los Zurdos", first="Eva", second="Raúl", create_players=True
    )
    desk.post(reverse("entrants", args=[cup.id]), {"picked": [team.pk]})
    entrants = Tournament.objects.get().entrants
    desk.post(reverse("seed", args=[cup.id]), {"up": entrants.last().pk})
    assert [entrant.name for entrant in entrants.all()] == ["E1", "Los Zurdos", "E2"]


def test_an_outsider_cannot_open_the_desk(client, final, outsider):
    urls = [reverse(name, args=[final.id]) for name in ("desk", "draw", "entrants")]
    urls.append(reverse("match", args=[final.match(1, 2)["id"]]))
    assert {client.get(url).status_code for url in urls} == {302}
    client.force_login(outsider)
    assert {client.get(url).status_code for url in urls} == {403}
