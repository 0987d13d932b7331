"""One Save on a match's pages, and correcting who played."""

import pytest

from scoring.models import Change, Game, Player
from tests.no_script import boxes_of, send, successes
from tests.tournaments.event import ok
from tournaments.models import Appearance
from tournaments.queries.records import past
from tournaments.queries.records.snapshot import club_snapshot


@pytest.fixture
def squads(event):
    """Three tables a match."""
    cup = event(0, "knockout", entrants="squads")
    body = [{"name": f"E{n}", "players": [f"P{n}{c}" for c in "abcdef"]} for n in (1, 2)]
    for seed, entrant in enumerate(ok(cup.post("entrants", body)), 1):
        cup.ids[seed], cup.seeds[entrant["id"]] = entrant["id"], seed
    cup.draw()
    return cup


def opened(desk, match, page=""):
    return desk.get(f"/matches/{match['id']}/{page}")


def scores(games, *totals, **more):
    typed = {}
    for game, (first, second) in zip(games, totals, strict=False):
        boxes = {"first": first, "second": second} | more
        typed |= {f"{game}-{box}": value for box, value in boxes.items()}
    return typed


def totals_of(games):
    return [Game.objects.get(pk=game).totals for game in games]


def seats(key, *names):
    return {f"{key}-player_{place}": name for place, name in enumerate(names)}


def sat(game, side=1):
    players = Player.objects.filter(seats__game=game, seats__side=side).order_by("seats__number")
    return " ".join(player.name for player in players)


def test_one_save_takes_every_table_that_is_filled_in(desk, squads):
    games = (match := squads.match(1, 2))["games"]
    page = send(desk, opened(desk, match), scores(games, (200, 90), (80, 200), (200, 10)))
    assert totals_of(games) == [[200, 90], [80, 200], [200, 10]]
    assert (successes(page).count("Saved"), squads.champion) == (3, 1)


def test_a_refusal_or_a_question_at_one_table_saves_none_and_keeps_all(desk, squads):
    games = (match := squads.match(1, 2))["games"]
    page = send(desk, opened(desk, match), scores(games, (200, 90), (210, 204), (420, 20)))
    parts = [part for _label, part, _rulings in page.context["games"]]
    told = [(bool(part.errors), bool(part.question)) for part in parts]
    assert (page.status_code, told) == (422, [(False, False), (True, False), (False, True)])
    assert totals_of(games) == [[0, 0]] * 3
    send(desk, page, scores(games[1:], (210, 104)))
    assert totals_of(games) == [[200, 90], [210, 104], [420, 20]]


def test_a_forfeit_goes_in_with_what_is_typed_at_the_other_tables(desk, squads):
    games = (match := squads.match(1, 2))["games"]
    typed = scores(games, (200, "")) | {f"{games[1]}-outcome": "absent-2"}
    send(desk, send(desk, opened(desk, match), typed), scores(games, (200, 90)))
    saved = [Game.objects.get(pk=game) for game in games]
    assert [(g.finished, g.absent) for g in saved] == [(True, []), (True, [2]), (False, [])]


def test_a_game_left_untouched_keeps_what_another_has_saved_since(desk, squads):
    games = (match := squads.match(1, 2))["games"]
    squads.beat(1, 2, 200, 100, game=1)
    page = opened(desk, match)
    squads.beat(1, 2, 200, 150, game=1, reason="Misread")
    squads.beat(1, 2, 50, 200, game=2)
    page = send(desk, page, scores(games, (200, 90)))
    assert totals_of(games) == [[200, 90], [200, 150], [50, 200]]
    page = send(desk, opened(desk, match))
    assert (successes(page), "no change to save" in page.text) == ("", True)


def test_a_typo_does_not_hide_that_another_saved_first(desk, squads):
    games = (match := squads.match(1, 2))["games"]
    page = opened(desk, match)
    squads.beat(1, 2, game=0)
    page = send(desk, page, scores(games, (200, 90), ("2OO", 5)))
    page = send(desk, page, scores(games[1:], (200, 5)))
    assert (page.status_code, "has changed since" in page.text) == (409, True)


def test_two_tables_that_change_places_void_nothing_on_the_way(desk, event):
    cup = event(4, "knockout", entrants="squads")
    cup.draw()
    for game, totals in ((0, (200, 100)), (1, (100, 200)), (2, (200, 100))):
        cup.beat(1, 4, *totals, game=game)
    cup.play_round()
    cup.play(1)
    games = (match := cup.match(1, 4))["games"]
    page = send(desk, opened(desk, match), scores(games, (100, 200), (200, 100), reason="Swapped"))
    assert (totals_of(games[:2]), cup.champion) == ([[100, 200], [200, 100]], 1)
    page = send(desk, opened(desk, match), scores(games[2:], (0, 200), reason="Misread"))
    assert (page.status_code, cup.champion) == (409, 1)
    send(desk, page, {"void_later": "on"})
    assert cup.champion is None


def test_a_result_for_a_game_that_has_gone_is_not_dropped_unsaid(desk, event):
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.draw()
    cup.beat(1, 2)
    cup.beat(2, 1)
    page = opened(desk, match := cup.match(1, 2))
    cup.beat(1, 2, game=1, reason="Misread")
    page = send(desk, page, scores(match["games"][2:], (200, 90)))
    assert (page.status_code, "has changed since" in page.text) == (409, True)


def test_one_save_takes_both_line_ups_or_neither(desk, squads):
    games, (one, two) = (match := squads.match(1, 2))["games"], squads.ids.values()
    typed = seats(one, "P1b", "P1a") | seats(two, "P2a", "P1f")
    page = send(desk, opened(desk, match, "lineups/"), typed)
    assert [list(part.errors) for part in page.context["form"].parts] == [[], ["player_1"]]
    assert (page.status_code, sat(games[0])) == (422, "P1a P1b")
    page = send(desk, page, seats(two, "P2a", "Yoel"))
    assert ("Not in the club yet" in page.text, sat(games[0])) == (True, "P1a P1b")
    page = send(desk, page, {"agreed": "Yoel"})
    assert (sat(games[0]), sat(games[0], 2)) == ("P1b P1a", "P2a Yoel")
    assert successes(page) == "The line-ups are saved."


def test_a_side_left_untouched_gets_no_line_up(desk, squads):
    send(desk, opened(desk, squads.match(1, 2), "lineups/"), seats(squads.ids[1], "P1b", "P1a"))
    assert Appearance.objects.get(lineup__isnull=False).entrant_id == squads.ids[1]


def test_one_side_can_be_sent_as_the_first_release_did(desk, event):
    cup = event(2, "knockout")
    [match] = cup.draw()["matches"]
    sent = {"entrant": cup.ids[1], "player_0": "P1a", "player_1": "Yoel", "agreed": "Yoel"}
    assert desk.post(f"/matches/{match['id']}/lineups/", sent).status_code == 302
    assert sat(match["games"][0]) == "P1a Yoel"


def test_who_played_is_corrected_after_the_match_and_the_records_follow(
    desk, event, club, monkeypatch
):
    monkeypatch.setattr(past, "LATEST", 1)
    cup = event(0, "round-robin").enter_named("Ana Luis", "Eva Raúl", "Zoe Beto", "Inés Hugo")
    cup.finish()
    [game] = (match := cup.round(1)["matches"][0])["games"]

    def games_of(name):
        club.refresh_from_db()
        player = Player.objects.get(name=name).pk
        return sum(player in sum(each.sides, ()) for each in club_snapshot(club).results)

    assert games_of("Luis") == 3
    assert "Walter" not in desk.get(f"/t/{cup.id}/rounds/1/").text
    standings, typed = cup.rows(), seats(f"{game}-{cup.ids[1]}", "Ana", "Walter")
    assert "/players/" in opened(desk, match).text.partition("Save the result")[2]
    page = send(desk, opened(desk, match, "players/"), typed | {"agreed": "Walter"})
    assert (list(page.context["form"].errors), sat(game)) == (["reason"], "Ana Luis")
    assert "corrected" in successes(send(desk, page, {"reason": "Luis was ill"}))
    assert (games_of("Luis"), games_of("Walter"), cup.rows()) == (2, 1, standings)
    assert "Ana / Walter" in desk.get(f"/t/{cup.id}/rounds/1/").text
    history = desk.get(f"/t/{cup.id}/desk/history/?kind=substitutions").text
    assert "(Ana / Luis → Ana / Walter)" in history
    assert "Luis was ill" in history


def test_a_squads_tables_are_corrected_while_one_is_still_playing(desk, squads):
    squads.beat(1, 2, game=0)
    games, one = (match := squads.match(1, 2))["games"], squads.ids[1]
    typed = seats(f"{games[0]}-{one}", "P1c", "P1d") | {"reason": "Wrong table"}
    page = send(desk, opened(desk, match, "players/"), typed)
    assert (page.status_code, "at another table" in page.text) == (422, True)
    send(desk, page, seats(f"{games[1]}-{one}", "P1a", "P1b"))
    assert [sat(game) for game in games] == ["P1c P1d", "P1a P1b", "P1e P1f"]
    assert boxes_of(opened(desk, match, "lineups/"))[f"{one}-player_0"] == "P1c"


def test_correcting_a_finished_game_is_no_substitution_from_now_on(desk, event):
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.draw()
    cup.beat(1, 2)
    first = (match := cup.match(1, 2))["games"][0]
    typed = seats(f"{first}-{cup.ids[1]}", "P1a", "Yoel") | {"agreed": "Yoel", "reason": "Late"}
    send(desk, opened(desk, match, "players/"), typed)
    cup.beat(2, 1)
    assert [sat(game) for game in cup.match(1, 2)["games"]] == ["P1a Yoel", "P1a P1b", "P1a P1b"]


def test_an_individuals_seat_takes_only_someone_who_was_free(desk, event):
    cup = event(8, {"format": "rotating", "rounds": 3}, entrants="individuals")
    cup.play(1)
    match, other = cup.round(1)["matches"]
    [game], partner = match["games"], sat(match["games"][0], 2).split()[0]
    key, page = f"{game}-{match['sides'][1][1]}", opened(desk, match, "players/")
    for taken in (partner, sat(other["games"][0]).split()[0]):
        assert send(desk, page, seats(key, taken) | {"reason": "x"}).status_code == 422
    assert not Change.objects.filter(action="lineup-corrected").exists()
    send(desk, page, seats(key, "Yoel") | {"reason": "x", "agreed": "Yoel"})
    assert sat(game, 2) == f"{partner} Yoel"
