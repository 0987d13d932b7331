import re

import pytest

from scoring.models import Game, Role
from tests.factories import MembershipFactory
from tests.moments import clock_at
from tests.tables import played, reread, sit, won

TRANQUE = {"mode": "pips", "ending": "tranque"}


@pytest.fixture
def scorer(client, secretary):
    client.force_login(secretary)
    return client


def send(client, game, path="", **fields):
    fields = {"revision": reread(game).revision, "mode": "points"} | fields
    return client.post(game.get_absolute_url() + path, fields)


def pips(*held):
    return {f"pips_{seat}": each for seat, each in enumerate(held, 1)}


def offered(response):
    return re.search(r'<button name="confirmed" value="(\w+)"', response.text)[1]


def test_the_sheet_shows_totals_needs_and_who_opens(scorer, game):
    page = scorer.get(played(game, won(2, 35), won(2, 12)).get_absolute_url()).text
    first, second = re.findall(r'<div class="sheet-side.*?</div>', re.sub(r"\n *", "", page))
    assert "needs 200" in first
    assert ">opens<" not in first
    assert all(words in second for words in ("Eva / Raúl", ">47<", "needs 153", ">opens<"))


def test_pips_may_be_added_up_and_the_player_who_is_out_needs_none(scorer, game):
    send(scorer, game, mode="pips", ending="1", **pips("", "12+7 + 3", "30", "７"), points="junk")
    assert reread(game).totals == [29, 0]


@pytest.mark.parametrize("path", ["preview/", None])
def test_a_preview_tells_winner_points_and_reason_and_saves_nothing(scorer, game, path):
    hand = TRANQUE | pips(20, 4, 6, 41) | {"revision": 0}
    if path:
        response = scorer.get(game.get_absolute_url() + path, hand)
    else:
        response = send(scorer, game, preview="yes", **hand)
    assert "Eva has the fewest pips (4): 26 for Eva / Raúl" in response.text
    assert not reread(game).started


@pytest.mark.parametrize("typed", ["abc", "1.5", "9" * 5000, "1++2", "\0", "1 2"])
def test_letters_for_pips_name_the_player_and_keep_what_was_typed(scorer, game, typed):
    response = send(scorer, game, **TRANQUE, **pips("12+7", typed, 6, 41))
    assert response.status_code == 422
    assert "Eva: write a number" in response.text
    assert 'value="12+7"' in response.text
    assert not reread(game).started


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ({"points": "35"}, "tap who won"),
        ({"winner": "1"}, "Type the points"),
        ({"winner": "void", "points": "35"}, "void hand has no points"),
        ({"winner": "1", "points": "271"}, "270"),
        ({"mode": "pips", **pips(1, 2, 3, 4)}, "whoever went out"),
        (TRANQUE | pips(1, 2, "", 4), "Luis has left"),
    ],
)
def test_an_unfinished_hand_says_what_is_missing(scorer, game, hand, words):
    response = send(scorer, game, **hand)
    assert (response.status_code, words in response.text) == (422, True)


def test_the_same_hand_sent_twice_counts_once_but_may_truly_happen_twice(scorer, game):
    for revision in (0, 0, 1):
        assert send(scorer, game, winner=1, points=35, revision=revision).status_code == 302
    assert reread(game).totals == [70, 0]


def test_the_second_device_sees_both_scores_and_may_then_save(scorer, game):
    played(game, won(1, 35))
    response = send(scorer, game, winner=2, points=12, revision=0)
    assert response.status_code == 409
    assert all(words in response.text for words in ("35–0", "35–12", 'value="12"'))
    assert response.context["form"].next_revision == 1
    assert reread(game).totals == [35, 0]


def test_a_typing_slip_does_not_hide_the_other_devices_hand(scorer, game):
    played(game, won(1, 35))
    assert send(scorer, game, winner=2, points="x", revision=0).context["form"].next_revision == 0


@pytest.mark.parametrize(("revision", "words"), [(0, "has changed since"), (1, "ended")])
def test_a_hand_after_the_end_is_explained(scorer, game, revision, words):
    played(game, won(1, 200))
    assert words in send(scorer, game, winner=2, points=12, revision=revision).text
    assert reread(game).totals == [200, 0]


def test_an_unusual_hand_is_confirmed_once_and_only_as_it_was_shown(scorer, game):
    agreed = offered(send(scorer, game, winner=1, points=150))
    assert "very rare" in send(scorer, game, winner=1, points=160, confirmed=agreed).text
    assert not reread(game).started
    send(scorer, game, winner=1, points=150, confirmed=agreed)
    assert reread(game).totals == [150, 0]


def test_refused_pips_offer_the_points_as_written(scorer, game):
    hand = TRANQUE | pips(1, 20, 1, 14) | {"revision": 0}
    refusal = send(scorer, game, **hand)
    assert "34 for Ana / Luis" in refusal.text
    for _ in range(2):
        assert send(scorer, game, **hand, confirmed=offered(refusal)).status_code == 302
    assert game.hands.get().entry == {"winner": 1, "points": 34}


def test_a_dominican_tranque_asks_who_closed_and_takes_a_bonus(scorer, club):
    game = sit(club, "dominican")
    hand = TRANQUE | pips(10, 4, 6, 20)
    assert re.search(r'id="asks">\s*<fieldset[^>]+ask-closer', send(scorer, game, **hand).text)
    send(scorer, game, **hand, closer=1, bonuses_1_1=2)
    assert reread(game).totals == [50, 40]


def test_a_foul_counts_in_a_void_hand(scorer, club):
    game = sit(club, {"fouls": [{"name": "Señas", "points": 30}]})
    assert "Foul: Señas" in scorer.get(game.get_absolute_url()).text
    send(scorer, game, winner="void", fouls_0_1=1)
    assert reread(game).totals == [0, 30]


def test_a_hand_opens_for_correction_as_it_was_entered(scorer, club):
    game = sit(club, "dominican")
    send(scorer, game, **TRANQUE, **pips(10, 4, 6, 20), closer=1, bonuses_1_1=2)
    typed = scorer.get(game.get_absolute_url() + "hands/1/").context["form"].initial
    typed = {name: value for name, value in typed.items() if value is not None}
    assert send(scorer, game, "hands/1/", **typed).status_code == 302
    assert reread(game).revision == 1


def test_friends_correct_delete_and_undo_without_a_reason(scorer, game):
    played(game, won(1, 120), won(1, 85))
    send(scorer, game, "hands/1/", winner=1, points=125)
    assert reread(game).totals == [210, 0]
    for _ in range(2):
        send(scorer, game, "hands/1/delete/", revision=3)
    assert reread(game).totals == [85, 0]
    for _ in range(2):
        send(scorer, game, "undo/", revision=4)
    assert reread(game).totals == [210, 0]


def test_totals_alone(scorer, game):
    both = send(scorer, game, "totals/", total_1=200, total_2=210)
    assert (both.status_code, 'value="210"' in both.text) == (422, True)
    assert send(scorer, game, "totals/", total_1=120, total_2=90).status_code == 422
    send(scorer, game, "totals/", total_1=120, total_2=90, timed="on")
    assert "Stopped by the clock" in scorer.get(game.get_absolute_url()).text
    doubt = send(scorer, game, "totals/", total_1=400, total_2=90)
    send(scorer, game, "totals/", total_1=400, total_2=90, confirmed=offered(doubt))
    assert reread(game).totals == [400, 90]


def test_otra_seats_the_same_four_once_and_keeps_the_tally(scorer, game):
    assert send(scorer, game, "again/").status_code == 409
    assert "¡Pollona!" in scorer.get(played(game, won(2, 200)).get_absolute_url()).text
    first, second = (send(scorer, game, "again/").url for _ in range(2))
    following = played(Game.objects.get(follows=game), won(1, 20), won(2, 200))
    assert first == second == following.get_absolute_url()
    assert [seat.player.name for seat in following.seats.all()] == ["Ana", "Eva", "Luis", "Raúl"]
    tally = scorer.get(first).context["table"].tally
    assert [(side.games, side.pollonas) for side in tally] == [(0, 0), (2, 1)]


def test_a_hosted_game_shows_its_occasion_and_no_otra(scorer, cup_game, host):
    url = played(cup_game, won(1, 200)).get_absolute_url()
    page = scorer.get(url).text
    assert all(words in page for words in ("Copa", "Table 3", "Game to Los Tigres", '"/desk/"'))
    assert "again/" not in page
    assert send(scorer, cup_game, "again/").status_code == 409
    assert send(scorer, cup_game, "delete/").status_code == 409
    host.next_game_url = "/game-two/"
    assert '"/game-two/"' in scorer.get(url).text


def test_a_hosted_result_changes_with_a_reason_and_consent_to_void(scorer, cup_game, host):
    played(cup_game, won(1, 100), won(1, 100))
    host.final_played = True
    hand = {"winner": 2, "points": 100}
    assert "Give a reason" in send(scorer, cup_game, "hands/2/", **hand).text
    warning = send(scorer, cup_game, "hands/2/", **hand, reason="Swapped")
    assert (warning.status_code, 'name="void_later"' in warning.text) == (409, True)
    assert reread(cup_game).winner == 1
    send(scorer, cup_game, "hands/2/", **hand, reason="Swapped", void_later="yes")
    assert reread(cup_game).totals == [100, 100]
    scorer.logout()
    page = scorer.get(cup_game.get_absolute_url()).text
    assert "Result corrected" in page
    assert "Swapped" not in page


def test_visitors_follow_a_cached_sheet_that_is_never_stale(client, game):
    url = game.get_absolute_url()
    page = client.get(url)
    assert "<form" not in page.text
    assert client.get(url, headers={"If-None-Match": page["ETag"]}).status_code == 304
    played(game, won(1, 35))
    assert "needs 165" in client.get(url, headers={"If-None-Match": page["ETag"]}).text


@pytest.mark.parametrize(
    "path",
    ["", "hands/1/", "hands/1/delete/", "opener/", "undo/", "totals/", "clock/", "clear/",
     "delete/", "again/", "rules/"],
)  # fmt: skip
def test_only_those_who_keep_score_may_change_a_game(client, game, club, outsider, path):
    played(game, won(1, 35))
    assert send(client, game, path, winner=1, points=5).url.startswith("/login/")
    for user in (outsider, MembershipFactory(club=club, role=Role.VIEWER).user):
        client.force_login(user)
        assert send(client, game, path, winner=1, points=5).status_code == 403
    assert reread(game).revision == 1


def test_names_stay_text(scorer, club):
    game = played(sit(club, sides=[["<b>Pepe</b>", "O'Neill"], ["Eva", "Raúl"]]), won(1, 5))
    preview = "preview/?mode=points&winner=1&points=5&revision=1"
    for path in ("", "totals/", "hands/1/", "undo/", preview):
        page = scorer.get(game.get_absolute_url() + path).text
        assert "&lt;b&gt;Pepe" in page
        assert "<b>Pepe" not in page


def test_a_game_at_half_past_eleven_in_havana_belongs_to_the_31st(scorer, club):
    with clock_at("2026-02-01T04:30Z"):
        game = sit(club)
    for _who in ("secretary", "visitor"):
        assert "Jan. 31, 2026" in scorer.get(game.get_absolute_url()).text
        assert "31 Jan 2026" in scorer.get(f"/clubs/{club.pk}/games/").text
        assert "31 Jan 2026" in scorer.get(club.get_absolute_url()).text
        scorer.logout()
