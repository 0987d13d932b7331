"""What the pad's scripts are given, and the routes that only they use."""

import pytest
from django.test import Client

from scoring.models import Game, Install
from scoring.services import quick
from tests.tables import played, reread, sit, won

AS_DATA = {"Accept": "application/json"}
LINK = "0123456789abcdef" * 2


@pytest.fixture
def scorer(client, secretary):
    client.force_login(secretary)
    return client


def test_the_blank_pad_is_the_same_for_all_and_sets_no_cookie(scorer, game):
    scorer.post(f"{game.get_absolute_url()}day/", {"date": "2020-01-01"})
    mine, strangers = scorer.get("/pad/"), Client().get("/pad/")
    assert mine.text == strangers.text
    assert "csrfmiddlewaretoken" not in mine.text
    assert not mine.cookies
    assert not strangers.cookies


def test_a_game_begun_on_a_phone_needs_a_token_and_is_made_once(db):
    phone = Client(enforce_csrf_checks=True)
    assert phone.post("/pad/begin/", {"link": LINK}).status_code == 403
    sent = {"link": LINK, "age": 60, "csrfmiddlewaretoken": phone.get("/pad/token/").text}
    first, second = (phone.post("/pad/begin/", sent).json() for _ in range(2))
    assert first == second == {"id": Game.objects.get().pk, "url": f"/games/{LINK}/"}


@pytest.mark.parametrize(
    "sent", [{}, {"link": "short"}, {"link": LINK, "age": "x"}, {"follows": "a/b"}, {"link": "\0"}]
)
def test_a_bad_beginning_is_refused(db, client, sent):
    assert client.post("/pad/begin/", sent).status_code == 422
    assert not Game.objects.exists()


def test_nothing_begins_where_quick_games_are_off(db, client):
    Install.objects.update_or_create(pk=1, defaults={"quick_games": False})
    assert client.post("/pad/begin/", {"link": LINK}).status_code == 409


def test_only_a_scorer_follows_a_clubs_game_or_learns_of_a_claimed_one(scorer, club, secretary):
    game, stranger = played(sit(club), won(1, 200)), Client()
    claimed = quick.start_on_phone(link=LINK, browser="")
    quick.claim(game=claimed, club=club, user=secretary, sides=[["A", "B"], ["C", "D"]])
    for sent in ({"follows": game.pk}, {"link": LINK}):
        assert stranger.post("/pad/begin/", sent).url.startswith("/login/")
    assert not Game.objects.filter(follows=game).exists()
    answer = scorer.post("/pad/begin/", {"follows": game.pk}).json()
    assert answer["id"] == Game.objects.get(follows=game, club=club).pk


def test_a_visitor_gets_no_data_and_a_scorer_none_that_is_stored(scorer, game):
    url = played(game, won(1, 35), won(2, 12)).get_absolute_url()
    assert "html" in Client().get(url, headers=AS_DATA)["Content-Type"]
    answer = scorer.get(url, headers=AS_DATA)
    state = answer.json()["game"]
    assert "no-store" in answer["Cache-Control"]
    assert [state[each]["result"]["totals"] for each in ("sheet", "undo")] == [[35, 12], [35, 0]]


def test_an_unusual_hand_is_asked_about_unless_the_pad_has_asked(scorer, game):
    hand = {"mode": "points", "winner": 1, "points": 150, "revision": 0}
    refusal = scorer.post(game.get_absolute_url(), hand, headers=AS_DATA).json()["refusal"]
    assert refusal["sentences"] == ["150 points is very rare for one hand. Is it right?"]
    assert not reread(game).started
    scorer.post(game.get_absolute_url(), hand | {"sure": "yes"}, headers=AS_DATA)
    assert reread(game).totals == [150, 0]


def test_the_plain_form_takes_capicua_once(scorer, club):
    game = sit(club, "dominican")
    fields = scorer.get(game.get_absolute_url()).context["form"].fields
    capicua, pase = ([label for _, label in fields[f"bonuses_{n}_1"].choices] for n in (0, 1))
    assert (capicua, pase) == (["No", "Yes"], ["No", "× 1", "× 2", "× 3"])


@pytest.mark.parametrize(("rules", "totals"), [("cuban", [19, 0]), ("dominican", [0, 0])])
def test_the_partners_pips_are_needed_only_where_they_count(scorer, club, rules, totals):
    game = sit(club, rules)
    hand = {"mode": "pips", "ending": 1, "pips_2": 12, "pips_4": 7, "revision": 0}
    page = scorer.post(game.get_absolute_url(), hand)
    assert reread(game).totals == totals
    assert ("pips that Luis has left" in page.text) == (rules == "dominican")


@pytest.mark.parametrize(
    ("accept", "referer", "reloads"),
    [("*/*", "/games/x/", True), ("text/html,*/*", "/games/x/", False), ("*/*", "", False)],
)
def test_only_a_script_is_told_to_reload(scorer, game, accept, referer, reloads):
    page = scorer.get(game.get_absolute_url(), headers={"Accept": accept, "Referer": referer})
    assert ('http-equiv="refresh"' in page.text) == reloads


@pytest.mark.parametrize(
    "route", ["", "names/", "rules/", "opener/", "undo/", "hands/1/", "hands/1/delete/", "begin"]
)
def test_odd_values_never_break_a_route_of_the_pad(db, client, route):
    game = played(quick.start_on_phone(link=LINK, browser=""), won(1, 35))
    url = "/pad/begin/" if route == "begin" else game.get_absolute_url() + route
    usual = {"mode": "points", "winner": 1, "points": 9, "seat": 1, "rules": "cuban"}
    usual |= {"revision": 1, "link": "f" * 32}
    for name in (*usual, "follows", "age", "name_1", "players", "target", "reason", "agreed"):
        for odd in ("a\0b", "9" * 40, "-" + "9" * 40, "²", "-", "x" * 5000):
            assert client.post(url, usual | {name: odd}, headers=AS_DATA).status_code < 500
