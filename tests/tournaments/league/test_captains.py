"""Captains send and answer cards, and the secretary has the last word."""

import datetime
import io
import os
import re

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from scoring.errors import Conflict
from scoring.hosting import Phone
from scoring.models import Game
from scoring.services.editing import Edit
from scoring.services.hands import add_hand
from scoring.services.results import set_totals
from tests.pictures import a_pdf, a_picture
from tests.tables import played, won
from tests.tournaments.event import Event
from tests.tournaments.league.season import line_up, winners
from tests.tournaments.views.organizer import Organizer
from tournaments.models import MatchGame, Photo, Report
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.merging import merge_players
from tournaments.services.play import reports
from tournaments.services.play.sent_cards import let_cards_stand


@pytest.fixture
def league(season):
    return season("twelve", players=4)


def send(league, home=7, team="A", **typed):
    return league.captain(team, "A", "B", "games").presses(
        "Send the card", **winners(home, 12 - home) | typed
    )


def score(league):
    verdict = league.fixture("A", "B").verdict
    return verdict.finished and (verdict.games_won(1), verdict.games_won(2))


def days_pass(days):
    Report.objects.exclude(sent_at=None).update(sent_at=timezone.now() - datetime.timedelta(days))


def test_a_card_counts_and_is_public_only_once_the_other_captain_confirms(league):
    home = send(league, **line_up(1, ["A1", "A2"]))
    assert "Confirm the result" not in home.words
    assert not score(league)
    page = f"matches/{league.fixture('A', 'B').match.pk}/"
    assert "A1" not in league.public(page).words
    assert "Sent, and not confirmed (1)" in league.to_do()
    assert "For you to confirm" in home.at(league.link("B")).words
    league.captain("B", "A", "B").presses("Confirm the result")
    assert score(league) == (7, 5)
    assert "Game 1 A1 / A2 (won)" in league.public(page).words


def test_a_captain_cannot_confirm_their_own_card_or_touch_another_match(league):
    home, [report] = send(league), Report.objects.all()
    page = home.client.post(
        home.page.request["PATH_INFO"], {"answer": "confirm", "about": report.pk}, follow=True
    )
    assert "The other captain must answer" in page.text
    assert Client().get(f"{league.link('C')}{report.match_id}/").status_code == 404
    assert not score(league)


def test_an_answer_to_a_card_that_has_been_corrected_is_refused(league):
    send(league)
    away = league.captain("B", "A", "B")
    send(league, 12)
    assert "has just changed" in away.presses("Confirm the result").words
    assert not score(league)


def test_of_two_cards_sent_at_once_the_first_stands_and_the_second_stays_on_screen(league):
    away = league.captain("B", "A", "B", "total")
    send(league)
    away.presses("Send the card", total_1=1, total_2=11)
    assert "The other captain has sent this card" in away.words
    assert 'value="11"' in away.page.text


def test_a_dispute_goes_to_the_secretary_who_corrects_the_card(league):
    send(league)
    away = league.captain("B", "A", "B").presses("Tell the secretary")
    assert "Say what is wrong" in away.words
    away.presses("Tell the secretary", objection="Game 7 was ours")
    assert re.search("Disputed cards .1.*Sent: 7–5 Disputed Game 7 was ours", league.to_do())
    league.card_page("A", "B").presses("Save the card", winner_7="2")
    assert (score(league), Report.objects.count()) == ((6, 6), 0)
    assert "Only the secretary" in league.captain("A", "A", "B", "games").words


def test_an_unanswered_card_stands_after_its_time_unless_it_was_ever_disputed(league):
    send(league)
    days_pass(2)
    let_cards_stand()
    assert not score(league)
    league.captain("B", "A", "B").presses("Tell the secretary", objection="No")
    send(league, 8)
    days_pass(4)
    let_cards_stand()
    assert not score(league)
    league.card_page("A", "B").presses("Discard it")
    send(league, 9)
    days_pass(3)
    assert "not confirmed" not in league.to_do()
    assert score(league) == (9, 3)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"winner_5": ""}, "Mark who won game 5."),
        ({"points_1_2": "200"}, "Fill in both figures"),
        ({"points_1_2": "90", "points_2_2": "200"}, "Game 2: The side marked as the winner"),
        ({"points_1_2": "150", "points_2_2": "20"}, "Game 2: "),
        ({"points_1_2": "2OO", "points_2_2": "20"}, "whole number"),
        ({"player_1_2": "Nueva"}, "Game 2: Name both players"),
    ],
)
def test_a_faulty_card_is_refused_by_its_game_and_stays_on_screen(league, club, typed, said):
    home = send(league, **typed)
    assert (home.page.status_code, Report.objects.count(), club.players.count()) == (422, 0, 16)
    assert said in home.words
    assert home.page.text.count("checked") >= 11


def test_games_with_points_count_in_the_clubs_records(league, api, club):
    seats = line_up(1, ["A1", "A2"]) | line_up(2, ["B1", "B2"])
    league.by_captains("A", "B", **winners(7, 5), **seats, points_1_1=200, points_2_1=143)
    [game] = Game.objects.filter(finished=True)
    assert game.day == league.fixture("A", "B").date
    assert api.get(f"clubs/{club.pk}/tables").json()["pairs"][0]["players"] == ["A1", "A2"]
    league.card_page("A", "B").presses("Save the card", player_1_1="A3")
    assert api.get(f"clubs/{club.pk}/tables").json()["pairs"][0]["players"] == ["A1", "A3"]


def test_a_game_scored_hand_by_hand_comes_onto_the_card_with_its_hands(league):
    home = league.captain("A", "A", "B").presses(
        "Keep only the line-ups", **line_up(1, ["A1", "A2"])
    )
    address = re.search(r'href="(/games/[^"]+)">\s*Hand by hand', home.page.text)[1]
    assert "A1" in home.at(address).words
    link = MatchGame.objects.get(match=league.fixture("A", "B").match, board=1)
    played(link.game, won(2, 90), won(1, 110))
    game = Game.objects.get(pk=link.game_id)
    game.table_link = link.match.link
    add_hand(game=game, entry=won(1, 95), edit=Edit(None))
    league.by_captains("A", "B", **winners(7, 5))
    game = Game.objects.get(pk=link.game_id)
    assert (game.finished, game.totals, game.hands.count()) == (True, [205, 90], 3)
    assert not Report.objects.exists()


def test_someone_who_is_not_registered_is_added_to_the_lists_and_pointed_out(league):
    home = league.captain("A", "A", "B").presses("Add to the lists", other_1="Zoe", winner_1="2")
    assert '<option value="Zoe"' in home.page.text
    assert not Report.objects.exists()
    home.presses("Send the card", **winners(7, 5), **line_up(1, ["A1", "Zoe"]))
    assert "Not registered for A on that day: Zoe." in home.words


def test_a_player_merged_while_the_card_waits_is_followed(league, club, owner):
    send(league, **line_up(1, ["A1", "A 2"]))
    ids = dict(club.players.values_list("name", "pk"))
    merge_players(club=club, user=owner, player_id=ids["A 2"], into_id=ids["A2"])
    assert "A1 / A2" in league.captain("B", "A", "B").presses("Confirm the result").words


def test_a_revoked_link_opens_nothing(league):
    home, link = league.captain("A", "A", "B"), league.link("A")
    pad = re.search(r'href="(/games/[^"]+)">\s*Hand by hand', home.page.text)[1]
    league.she.at(f"{league.desk}captains/").presses("Revoke")
    assert [Client().get(path).status_code for path in (link, pad)] == [404, 404]
    assert home.presses("Send the card", **winners(7, 5)).page.status_code == 404
    assert league.link("A") != link


def test_the_link_works_in_a_private_club(league, club):
    club.is_public = False
    club.save()
    league.by_captains("A", "B", **winners(7, 5))
    assert score(league) == (7, 5)


def a_large_photo():
    return a_picture(Image.frombytes("RGB", (1600, 1200), os.urandom(1600 * 1200 * 3)))


def test_a_photo_is_for_the_two_captains_and_the_secretary(league, club, owner):
    home = send(league)
    assert "not a picture" in home.presses("Send the photo", photo=a_pdf()).words
    home.presses("Send the photo", photo=a_large_photo())
    photo = Photo.objects.get()
    assert Image.open(io.BytesIO(photo.jpeg)).size == (1400, 1050)
    paths = [f"{league.link(team)}{photo.match_id}/photo/" for team in "ABC"]
    paths.append(f"/matches/{photo.match_id}/photo/")
    assert [Client().get(f"{path}?id={photo.pk}").status_code for path in paths] == [
        200,
        200,
        404,
        302,
    ]
    assert league.she.client.get(f"{paths[-1]}?id={photo.pk}")["Content-Type"] == "image/jpeg"
    stranger = Client().post(f"/c/nobody/{photo.match_id}/photo/", {"photo": a_large_photo()})
    assert stranger.status_code == 413
    anonymize_player(club=club, user=owner, player_id=club.players.get(name="C1").pk)
    assert Photo.objects.exists()
    anonymize_player(club=club, user=owner, player_id=club.players.get(name="B1").pk)
    assert not Photo.objects.exists()


def test_a_tables_report_at_a_tournament_can_carry_a_photo(api, club, client, owner):
    match, other = Event(api, club, 4, "swiss").draw()["matches"]
    link, elsewhere = (MatchGame.objects.get(match=each["id"]) for each in (match, other))
    link.game.table_link, elsewhere.game.table_link = link.match.link, elsewhere.match.link
    set_totals(game=link.game, totals=[200, 10], edit=Edit(None))
    table = Organizer(Client(), None).at(link.game.get_absolute_url())
    assert "See the photo" in table.presses("Send the photo", photo=a_large_photo()).words
    asked = f"photo/?id={Photo.objects.get().pk}"
    assert Client().get(elsewhere.game.get_absolute_url() + asked).status_code == 404
    client.force_login(owner)
    assert asked in client.get(f"/matches/{match['id']}/").text


def test_a_card_changed_meanwhile_is_not_written_over_unseen(league, owner):
    other = Organizer(Client(), None)
    other.client.force_login(owner)
    other.at(league.card_page("A", "B", "total").page.wsgi_request.get_full_path())
    league.total("A", "B", 7, 5)
    assert "has changed since" in other.presses("Save the card", total_1=5, total_2=7).words
    other.presses("Save the card", reason="Sides swapped")
    assert score(league) == (5, 7)


def test_one_captain_cannot_make_a_game_count_from_two_phones(league):
    link = MatchGame.objects.get(match=league.fixture("A", "B").match, board=1)
    link.game.table_link = link.match.link
    game = set_totals(game=link.game, totals=[0, 200], edit=Edit(None, phone=Phone("one")))
    with pytest.raises(Conflict):
        reports.confirm(game=game, phone=Phone("another"), revision=game.revision)


def test_a_team_is_not_withdrawn_while_its_card_waits(league, api):
    send(league)
    assert api.post(f"entrants/{league.team('A').pk}/withdraw").status_code == 409
    assert Report.objects.exists()


def test_kept_lineups_change_no_result_and_none_of_the_other_sides_players(league):
    first = line_up(1, ["A1", "A2"]) | line_up(2, ["B1", "B2"])
    league.card_page("A", "B").presses("Save the card", **first, points_1_1=200, points_2_1=50)
    league.captain("A", "A", "B").presses("Keep only", player_1_2="A3", player_1_3="A4")
    for typed in ({"player_2_0": "B3"}, {"player_1_2": "A1"}):
        away = league.captain("B", "A", "B", "games").presses("Keep only", **typed)
        assert "only with the whole card" in away.words
    assert "are kept" in league.captain("A", "A", "B").presses("Keep only", player_1_2="A1").words


def test_only_the_secretary_changes_a_game_that_she_entered(league, api):
    send(league)
    game = MatchGame.objects.get(match=league.fixture("A", "B").match, board=1).game_id
    api.put(f"games/{game}/result", {"totals": [10, 200]})
    days_pass(4)
    assert "not confirmed (1)" in league.to_do()
    assert "entered as 10–200" in league.captain("B", "A", "B").presses("Confirm the result").words
    league.card_page("A", "B").presses("Accept it as sent")
    assert score(league) == (7, 5)


@pytest.mark.parametrize("when", [{"date": "2199-01-01"}, {"postponed": "on"}])
def test_a_card_does_not_stand_before_its_match_has_had_its_day(league, club, when):
    league.move("A", "B", **when)
    send(league)
    days_pass(4)
    let_cards_stand()
    assert not score(league)
    league.card_page("A", "B").presses("Accept it as sent")
    day = when.get("date") or str(club.day_of() - datetime.timedelta(4))
    assert str(league.fixture("A", "B").date) == day


def test_both_lineups_of_a_match_can_be_ruled_on(league):
    league.by_captains(
        "A", "B", **winners(7, 5), **line_up(1, ["A1", "X"]), **line_up(2, ["B1", "Y"])
    )
    league.card_page("A", "B").presses("A loses by forfeit")
    assert (score(league), "Line-ups to rule on (1)" in league.to_do()) == ((0, 12), True)
    league.card_page("A", "B").presses("B loses by forfeit")
    assert (score(league), "Line-ups to rule on" in league.to_do()) == ((0, 0), False)


@pytest.mark.parametrize("other", ["Y", "A1"])
def test_two_who_met_on_a_card_are_not_merged(league, club, owner, other):
    league.by_captains(
        "A", "B", **winners(7, 5), **line_up(1, ["A1", "X"]), **line_up(2, ["B1", "Y"])
    )
    ids = dict(club.players.values_list("name", "pk"))
    with pytest.raises(Conflict, match="two people"):
        merge_players(club=club, user=owner, player_id=ids["X"], into_id=ids[other])
    merge_players(club=club, user=owner, player_id=ids["X"], into_id=ids["A2"])
    assert "Line-ups to rule on (1)" in league.to_do()


def test_a_misspelt_name_is_questioned_and_leaves_the_club_once_it_is_mended(league, club):
    league.sign("A", "José Pérez", "2025-09-01")
    home = league.captain("A", "A", "B").presses("Add to the lists", other_1="jose peres")
    assert "Do you mean José Pérez?" in home.words
    send(league, **line_up(1, ["A1", "jose peres"]))
    assert club.players.filter(name="jose peres").exists()
    league.card_page("A", "B").presses("Save the card", player_1_1="José Pérez")
    assert not club.players.filter(name="jose peres").exists()
    home = home.at(f"/clubs/{club.pk}/players/{club.players.get(name='A1').pk}/home/")
    theirs = re.search(r"/leagues/\w+/players/\w+/", home.page.text)[0]
    assert "Games won: 1. Lost: 0." in home.at(theirs).words
    assert theirs in league.public("players/").page.text


def test_points_below_the_target_get_advice_that_a_card_can_follow(season):
    card = season("twelve", "AB").captain("A", "A", "B", "games")
    card.presses("Send the card", **winners(8, 4), points_1_1=150, points_2_1=80)
    assert "Game 1: Nobody has reached 200. Check its points, or mark only who won." in card.words
    card.presses("Send the card", points_1_1="", points_2_1="")
    assert card.page.redirect_chain
