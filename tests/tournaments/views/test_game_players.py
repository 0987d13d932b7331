"""Changing who played a game."""

from scoring.engine.presets import PRESETS
from scoring.models import Game
from scoring.services.games import play_again
from scoring.views.pad.table import Table
from tests.factories import PlayerFactory
from tests.tables import played, reread, sit, won
from tournaments.queries.records.nights import NightSnapshot
from tournaments.services.club import nights


def names_in(game):
    return list(game.seats.values_list("player__name", flat=True))


def seat(desk, game, *names, **more):
    form = {f"seat_{number}": name for number, name in enumerate(names, 1)}
    return desk.post(f"/games/{game.pk}/players/", form | more, follow=True)


def test_a_finished_game_takes_other_players_and_the_records_follow(desk, club, api):
    game = played(sit(club), won(1, 100), won(1, 100))
    PlayerFactory(club=club, name="Zoe")
    assert "Zoe" not in api.get(f"clubs/{club.pk}/tables").text
    assert f"/games/{game.pk}/players/" in desk.get(game.get_absolute_url()).text
    assert 'value="Raúl"' in desk.get(f"/games/{game.pk}/players/").text

    page = seat(desk, game, "Zoe", "Eva", "Luis", "Raúl").text

    told = "changed from Ana / Luis – Eva / Raúl to Zoe / Luis – Eva / Raúl."
    assert told in page
    assert told in desk.get(f"/clubs/{club.pk}/history/").text
    tables = api.get(f"clubs/{club.pk}/tables").text
    assert ("Zoe" in tables, "Ana" in tables) == (True, False)
    assert (reread(game).totals, game.hands.count()) == ([200, 0], 2)


def test_a_new_name_is_asked_about_and_a_bad_seating_is_refused(desk, club):
    game = sit(club)
    before = names_in(game)

    assert "named twice" in seat(desk, game, "Ana", "Ana", "Luis", "Raúl").text
    assert "Nothing was changed" in seat(desk, game, *before).text
    question = seat(desk, game, "Anna", *before[1:])
    assert ("Who is it?" in question.text, names_in(game)) == (True, before)

    seat(desk, game, "Anna", *before[1:], confirmed=question.context["form"].question.agreement)
    assert names_in(game)[0] == "Anna"


def test_the_tally_leaves_out_games_of_other_sides(desk, club):
    first = played(sit(club), won(1, 100), won(1, 100))
    second = played(play_again(game=first), won(1, 100), won(1, 100))
    assert Table(second).tally[0].games == 2

    seat(desk, second, "Eva", "Ana", "Luis", "Raúl")

    assert Table(second).tally[0].games == 1


def test_at_a_night_one_who_waits_takes_a_seat_but_not_one_who_plays(desk, club):
    rules = PRESETS["cuban"]
    night = nights.start_night(club=club, user=None, rules=rules, method="lot", tables=None)
    nights.arrive(night=night, names=list("ABCDEFGHI"))
    nights.seat_tables(night=night, method="lot")
    (game, other), [waiting] = night.games.all(), NightSnapshot(night).queue
    leaving, *staying = names_in(game)

    assert "playing at another table" in seat(desk, game, names_in(other)[0], *staying).text
    seat(desk, game, waiting.name, *staying)

    assert [player.name for player in NightSnapshot(night).queue] == [leaving]


def test_a_tournaments_game_leads_to_its_lineups(desk, event):
    match = event(2, "knockout").draw()["matches"][0]
    game = Game.objects.get()

    assert f"/matches/{match['id']}/lineups/" in desk.get(game.get_absolute_url()).text
    assert seat(desk, game, *reversed(names_in(game))).status_code == 409
