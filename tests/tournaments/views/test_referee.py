"""The referee's pages, and where a sanction shows."""

import re

import pytest
from django.utils.html import strip_tags

from scoring.models import Role
from tests.factories import MembershipFactory
from tests.tournaments.event import ok
from tests.tournaments.views.registering import undo
from tournaments.models import Penalty

SIGNALS = "Signals or talking"


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


@pytest.fixture
def referee(client, club):
    client.force_login(MembershipFactory(club=club, role=Role.SECRETARY).user)
    return client


@pytest.fixture
def cup(event):
    cup = event(4, "knockout", sanctions=[40, 80], card_at=80, expel_at=3)
    cup.draw()
    cup.beat(1, 4, 200, 143)
    cup.game, cup.page = cup.match(1, 4)["games"][0], f"/entrants/{cup.ids[1]}/fouls/"
    return cup


def test_it_finds_a_table_a_number_or_a_name(referee, cup):
    def found(sought):
        page = referee.get(f"/t/{cup.id}/desk/referee/", {"q": sought}).text
        return [cup.seeds[pk] for pk in re.findall(r"/entrants/([^/]+)/fouls/", page)]

    assert [found(q) for q in ("", "2", "4", "p3b", "x")] == [[1, 4, 2, 3], [2, 3, 2], [4], [3], []]


def test_it_says_beforehand_what_each_would_bring(referee, cup):
    said = words(referee.get(cup.page))
    assert "Take 40 On the sheet, 200–143. It counts as 160–143. Take 80 Yellow card." in said
    assert "It counts as 120–143. The game goes to E4." in said
    referee.post(cup.page, {"game": cup.game, "offered": 80, "usual": SIGNALS})
    referee.post(cup.page, {"game": cup.game, "offered": 0, "usual": SIGNALS})
    expels = "Foul number 3: it expels from the tournament."
    assert f"Take 80 Red card. {expels} It loses the game by 0 to 200." in words(
        referee.get(cup.page)
    )


def test_what_is_missing_is_named_and_typed_points_are_forecast_first(referee, cup):
    said = words(response := referee.post(cup.page, {"game": cup.game}))
    assert response.status_code == 422
    assert "Tap what is given" in said
    assert "Tap a reason" in said
    sent = {"game": cup.game, "points": 60, "usual": SIGNALS, "reason": "twice", "player": "P1b"}
    assert "It counts as 140–143. The game goes to E4." in words(referee.post(cup.page, sent))
    assert not Penalty.objects.exists()
    assert referee.post(cup.page, sent | {"seen": 60}).status_code == 302
    kept = Penalty.objects.values_list("points", "reason", "player__name", "game").get()
    assert kept == (60, f"{SIGNALS}: twice", "P1b", cup.game)


def test_giving_and_lifting_ask_before_a_later_result_is_voided(referee, cup):
    cup.beat(2, 3)
    cup.play(1)
    sent = {"game": cup.game, "offered": 80, "usual": SIGNALS}
    assert referee.post(cup.page, sent).status_code == 409
    referee.post(cup.page, sent | {"void_later": "on"})
    cup.beat(4, 2)
    lift = f"{cup.page}{Penalty.objects.get().pk}/"
    assert "Void those results" in words(referee.post(lift))
    referee.post(lift, {"void_later": "on"})
    assert set(cup.pairs()[0]) == {1, 2}


def test_it_shows_wherever_the_game_does(referee, cup):
    player = f"/t/{cup.id}/players/{cup.ids[1]}/"
    assert "120" not in words(referee.get(player, follow=True))
    ok(cup.about(1, "penalties", points=80, reason="<b>Signals</b>", game=cup.game))
    event, match = f"/t/{cup.id}/", f"/matches/{cup.match(1, 4)['id']}/"
    pages = (f"{event}rounds/1/", f"{event}desk/", f"{event}desk/print/report/")
    for page in (*pages, player, match, f"/games/{cup.game}/"):
        said = words(referee.get(page, follow=True))
        assert "E1: −80 · Yellow card · &lt;b&gt;Signals" in said, page
        assert "On the sheet, 200–143. It counts as 120–143. The game goes to E4." in said, page
    assert "E1 120 E4 (won) 143" in words(referee.get(pages[0]))
    assert "Game to" not in words(referee.get(f"/games/{cup.game}/"))
    about = words(referee.get(f"{event}about/"))
    assert "Sanctions, in points: 40 and 80." in about
    assert "3 fouls expel" in about


def test_a_rotating_players_ledger_adds_up_and_the_partners_is_as_played(client, event):
    cup = event(4, {"format": "rotating", "rounds": 1}, entrants="individuals", card_at=80)
    [match] = cup.draw()["matches"]
    offender, partner = cup.sides(match)[:2]
    ok(cup.api.put(f"games/{match['games'][0]}/result", {"totals": [200, 143]}))
    ok(cup.about(offender, "penalties", points=80, reason="Signals", game=match["games"][0]))
    own, other = (
        words(client.get(f"/t/{cup.id}/players/{cup.ids[seed]}/", follow=True))
        for seed in (offender, partner)
    )
    assert f"Sanction on E{offender}: −80 · Yellow card 0 −23 120 143 Total 0 −23 120 143" in own
    assert "1 +57 200 143 Total 1 +57 200 143" in other
    assert f"For E{offender} alone, a loss by 120–143." in other
    standings = words(client.get(f"/t/{cup.id}/"))
    assert "Yellow card" in standings
    assert standings.count("A sanction cost them a game in round 1.") == 1


@pytest.mark.parametrize(("points", "said"), [(40, 0), (80, 1)])
def test_the_standings_say_when_a_sanction_cost_a_game(client, cup, points, said):
    ok(cup.about(1, "penalties", points=points, reason="Signals", game=cup.game))
    assert words(client.get(f"/t/{cup.id}/")).count("A sanction cost them a game") == said


def test_a_lifted_sanction_is_among_the_corrections(referee, cup):
    ok(cup.about(1, "penalties", points=40, reason="Signals", game=cup.game))
    referee.post(f"{cup.page}{Penalty.objects.get().pk}/")
    assert "was lifted" in words(referee.get(f"/t/{cup.id}/desk/history/?show=corrections"))


def test_the_forms_of_an_old_page_still_work(client, owner, cup):
    client.force_login(owner)
    page, sent = f"/entrants/{cup.ids[1]}/", {"action": "penalty", "points": 80}
    assert client.post(page, sent).status_code == 422
    client.post(page, sent | {"reason": "Late"})
    assert (cup.row(1)["won"], cup.row(1)["points_for"]) == (1, 120)
    client.post(page, {"action": "lift", "penalty": Penalty.objects.get().pk})
    assert cup.row(1)["points_for"] == 200


def test_the_discipline_is_set_on_the_page(client, owner, club):
    client.force_login(owner)
    page = f"/clubs/{club.pk}/tournaments/new/"
    sent = {"name": "Copa", "kind": "pairs", "rules": "cuban", "format": "round-robin"}
    assert client.post(page, sent | {"sanctions": "40, x"}).status_code == 422
    client.post(page, sent | {"sanctions": "80; 40", "card_at": 80})
    discipline = vars(club.tournaments.get().discipline)
    assert discipline == {"sanctions": (40, 80), "card_at": 80, "expel_at": None}


def test_a_lapsed_sanction_takes_nothing_from_one_removed_and_put_back(desk, cup):
    ok(cup.about(1, "penalties", points=80, reason="Signals", game=cup.game))
    ok(cup.api.delete(f"{cup.url}/rounds/1?reason=Wrong"))
    undo(desk.post(f"/entrants/{cup.ids[1]}/remove/", follow=True))
    [foul] = ok(cup.api.get(f"{cup.url}/penalties"))
    assert (foul["lapsed"], foul["card"], cup.row(1)["points_for"]) == (True, "yellow", 0)


def test_a_warning_shows_on_its_game_and_its_match(referee, cup):
    ok(cup.about(1, "penalties", reason="Late", game=cup.game))
    for page in (f"/games/{cup.game}/", f"/matches/{cup.match(1, 4)['id']}/"):
        assert "E1: Warning · Late" in words(referee.get(page, follow=True))
