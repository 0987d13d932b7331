"""Sanctions that come off a game, cards and expulsion. Every figure was worked out on paper."""

import io
import json
from dataclasses import replace

import pytest

from scoring.errors import BadInput, Conflict
from scoring.models import Change, Game
from tests.tournaments.event import ok, refused
from tournaments.engine.discipline import Discipline
from tournaments.engine.plan import Plan
from tournaments.engine.sanctions import Sanction, Score, decide
from tournaments.exports import archive, grids
from tournaments.models import MatchGame, Tournament
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.queries.records import past
from tournaments.queries.records.career import Career
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.records.tables import player_table
from tournaments.queries.settings import settings_of
from tournaments.services.club.deleting import delete_club
from tournaments.services.event.settings import change_settings

CARDS = {"sanctions": [40, 80], "card_at": 80}
RECORD = ("won", "lost", "points_for", "points_against", "effectiveness")


def give(cup, seed, points, game, **more):
    return cup.about(seed, "penalties", points=points, reason="Signals", game=game, **more)


def lift(cup, penalty, query=""):
    return cup.api.delete(f"entrants/{penalty['entrant']}/penalties/{penalty['id']}{query}")


def record(cup, seed):
    return tuple(map(cup.row(seed).get, RECORD))


def listed(cup):
    return ok(cup.api.get(f"{cup.url}/penalties"))


def game_of(cup, first, second, number=1):
    return cup.match(first, second)["games"][number - 1]


@pytest.fixture
def two(event):
    cup = event(2, {"format": "round-robin", "legs": 2}, draws=True, **CARDS)
    cup.draw()
    return cup


@pytest.mark.parametrize(
    ("sheet", "given", "first", "second"),
    [
        ((200, 143), [(1, 80)], (0, 1, 120, 143, -23), (1, 0, 143, 120, 23)),
        ((200, 143), [(1, 40)], (1, 0, 160, 143, 17), (0, 1, 143, 160, -17)),
        ((200, 160), [(1, 40)], (0, 1, 160, 160, 0), (1, 0, 160, 160, 0)),
        ((200, 30), [(2, 40)], (1, 0, 200, 0, 200), (0, 1, 0, 200, -200)),
        ((200, 143), [(1, 40), (1, 40)], (0, 1, 120, 143, -23), (1, 0, 143, 120, 23)),
        ((200, 160), [(1, 80), (2, 40)], (0, 1, 120, 120, 0), (1, 0, 120, 120, 0)),
        ((200, 143), [(1, 0)], (1, 0, 200, 143, 57), (0, 1, 143, 200, -57)),
        ((200, 10), [(1, 80), (1, 80)], (0, 1, 0, 200, -200), (1, 0, 200, 0, 200)),
        ((200, 10), [(1, 80), (2, 80)] * 2, (0, 1, 0, 200, -200), (0, 1, 0, 200, -200)),
    ],
)
@pytest.mark.parametrize("before", [True, False], ids=["before", "after"])
def test_it_comes_off_the_game_before_that_is_decided(two, sheet, given, first, second, before):
    game = game_of(two, 1, 2)
    if not before:
        two.beat(1, 2, *sheet)
    for seed, points in given:
        ok(give(two, seed, points, game))
    if before:
        assert record(two, 1) == (0, 0, 0, 0, 0)
        two.beat(1, 2, *sheet)
    assert (record(two, 1), record(two, 2)) == (first, second)
    assert sorted(ok(two.api.get(f"games/{game}"))["totals"]) == sorted(sheet)
    for penalty in listed(two):
        ok(lift(two, penalty))
    assert record(two, 1) == (1, 0, *sheet, sheet[0] - sheet[1])


def test_a_draw_becomes_a_loss_and_no_pollona_is_made(event):
    cup = event(4, "round-robin", draws=True, tiebreaks=["wins", "pollonas"])
    ok(cup.set_round((1, 2), (3, 4)))
    cup.beat(1, 2, 0, 0, timed=True)
    cup.beat(3, 4, 200, 30)
    ok(give(cup, 1, 40, game_of(cup, 1, 2)))
    ok(give(cup, 4, 40, game_of(cup, 3, 4)))
    assert [cup.row(seed)["won"] for seed in (1, 2, 3, 4)] == [0, 1, 1, 0]
    assert {row["pollonas"] for row in cup.rows()} == {0}


def test_cards_follow_the_sanctions_that_stand(event):
    cup, given = event(2, {"format": "round-robin", "legs": 2}, **CARDS), []
    for _leg in range(2):
        cup.draw()
        cup.beat(1, 2, 200, 50)
        given.append(ok(give(cup, 1, 80, game_of(cup, 1, 2))))
    assert [each["card"] for each in given] == ["yellow", "red"]
    assert record(cup, 1) == (1, 1, 120, 250, -130)
    ok(lift(cup, given[0]))
    assert [each["card"] for each in listed(cup)] == ["yellow"]
    assert record(cup, 1) == (2, 0, 320, 100, 220)
    cards = [ok(give(cup, 1, points, None))["card"] for points in (40, 80, 100, 80)]
    assert cards == [None, "red", "black", "black"]


def test_in_rotating_play_it_falls_on_one_player(event, club):
    cup = event(4, {"format": "rotating", "rounds": 1}, entrants="individuals")
    [match] = cup.draw()["matches"]
    partner, offender, *rivals = cup.sides(match)
    ok(cup.api.put(f"games/{match['games'][0]}/result", {"totals": [200, 143]}))
    ok(give(cup, offender, 80, match["games"][0]))
    assert record(cup, offender) == (0, 1, 120, 143, -23)
    assert record(cup, partner) == (1, 0, 200, 143, 57)
    assert [record(cup, rival) for rival in rivals] == [(0, 1, 143, 200, -57)] * 2
    club.refresh_from_db()
    snapshot, ids = club_snapshot(club), dict(club.players.values_list("name", "pk"))
    season = {line.who[0]: line.row.tally for line in player_table(snapshot.results)}
    for seed, outcome, points in ((offender, "lost", 120), (partner, "won", 200)):
        assert Career(snapshot, (ids[f"P{seed}a"],)).outcomes == [outcome]
        assert season[ids[f"P{seed}a"]].points_for == points


def test_the_clubs_records_count_the_game_as_decided_even_an_old_one(event, club, monkeypatch):
    monkeypatch.setattr(past, "LATEST", 1)
    cup = event(4, "round-robin")
    cup.play(3)
    first = Game.objects.earliest("played_at")

    def counted():
        club.refresh_from_db()
        return next(each for each in club_snapshot(club).results if each.id == first.pk)

    assert counted().winner == first.winner
    match = next(m for m in cup.round(1)["matches"] if m["games"] == [first.pk])
    ok(give(cup, min(cup.sides(match)), 120, first.pk))
    assert (counted().winner, sorted(counted().totals)) == (3 - first.winner, [80, 100])
    assert all({200, 100} <= set(row) for row in grids.games(club).rows)


def test_a_changed_winner_is_a_corrected_result(event):
    cup = event(4, "knockout")
    cup.play(2)
    semi, final = game_of(cup, 1, 4), cup.match(1, 2)
    ok(give(cup, 1, 10, final["games"][0]))
    error = refused(give(cup, 1, 100, semi), 409)
    assert [match["id"] for match in error["matches"]] == [final["id"]]
    assert (cup.champion, len(listed(cup))) == (1, 1)
    penalty = ok(give(cup, 1, 100, semi, void_later=True))
    assert (cup.champion, set(cup.pairs()[0])) == (None, {2, 4})
    assert [each["lapsed"] for each in listed(cup)] == [True, False]
    cup.beat(4, 2, 200, 190)
    ok(give(cup, 4, 40, game_of(cup, 2, 4)))
    assert cup.champion == 2
    refused(lift(cup, penalty), 409)
    ok(lift(cup, penalty, "?void_later=true"))
    cup.beat(1, 2, 200, 195)
    assert cup.champion == 1


def test_best_of_three_needs_or_spares_its_last_game(event):
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.play(1)
    penalty = ok(give(cup, 1, 100, game_of(cup, 1, 2)))
    assert (cup.champion, len(cup.match(1, 2)["games"])) == (None, 3)
    cup.beat(2, 1)
    assert cup.champion == 2
    refused(lift(cup, penalty), 409)
    ok(lift(cup, penalty, "?void_later=true"))
    assert (cup.champion, len(cup.match(1, 2)["games"])) == (1, 2)


def test_between_squads_it_falls_on_one_board(event):
    cup = event(2, "round-robin", entrants="squads")
    cup.draw()
    cup.beat(1, 2, 200, 190, game=0)
    cup.beat(1, 2, 200, 180, game=1)
    ok(give(cup, 1, 40, game_of(cup, 1, 2)))
    assert record(cup, 1) == (0, 1, 360, 370, -10)


def test_it_goes_and_comes_back_with_a_voided_result(event):
    cup = event(2, "round-robin", **CARDS)
    cup.draw()
    cup.beat(1, 2, 200, 143)
    ok(give(cup, 1, 80, game_of(cup, 1, 2)))
    ok(cup.api.delete(f"{cup.url}/rounds/1?reason=Wrong"))
    cup.draw()
    assert record(cup, 1) == (0, 0, 0, 0, 0)
    assert [(each["lapsed"], each["card"]) for each in listed(cup)] == [(True, "yellow")]
    voided = Change.objects.filter(before__isnull=False).latest("pk")
    ok(cup.post(f"history/{voided.pk}/restore", {"reason": "It was right"}))
    assert record(cup, 1) == (0, 1, 120, 143, -23)


def test_one_who_is_swapped_away_leaves_nothing_on_the_table(event):
    cup = event(4, {"format": "swiss", "rounds": 1})
    ok(cup.set_round((1, 2), (3, 4)))
    for seed in (1, 2):
        ok(give(cup, seed, 10 * seed, game_of(cup, 1, 2)))
    ok(cup.post("rounds/1/swap", {"entrants": [cup.ids[1], cup.ids[3]]}))
    cup.beat(3, 2)
    cup.beat(1, 4)
    assert [cup.row(seed)["points_for"] for seed in (1, 2, 3)] == [200, 80, 200]


def test_a_second_foul_expels_until_one_is_taken_back(event):
    cup = event(4, {"format": "swiss", "rounds": 2}, expel_at=2)
    ok(cup.set_round((1, 2), (3, 4)))
    game = game_of(cup, 1, 2)
    first, second = ok(give(cup, 1, 40, game)), ok(give(cup, 1, 0, None))
    assert (first["expels"], second["expels"]) == (False, True)
    assert (record(cup, 1), cup.places()[-1]) == ((0, 1, 0, 200, -200), (4, 1))
    refused(cup.about(1, "return"), 409)
    assert ok(lift(cup, second))["status"] == "playing"
    cup.beat(1, 2)
    assert record(cup, 1) == (1, 0, 160, 100, 60)


def test_taking_a_foul_back_does_not_undo_the_organizers_disqualification(event):
    cup = event(4, "round-robin", expel_at=1)
    foul = ok(give(cup, 1, 0, None))
    ok(cup.about(1, "withdraw", disqualify=True, reason="Insults"))
    assert ok(lift(cup, foul))["status"] == "disqualified"


def test_what_is_refused_and_what_is_repeated(event):
    cup, other = event(4, "round-robin"), event(2, "round-robin")
    ok(cup.set_round((1, 2), (3, 4)))
    for game in (game_of(cup, 3, 4), other.draw()["matches"][0]["games"][0], "", "\0", "\ud800"):
        assert refused(give(cup, 1, 40, game), 422)["field"] == "game"
    ok(cup.api.put(f"games/{game_of(cup, 3, 4)}/result", {"forfeit": [2]}))
    refused(give(cup, 3, 40, game_of(cup, 3, 4)), 409)
    first, again = (ok(give(cup, 1, 40, game_of(cup, 1, 2), key="k")) for _ in range(2))
    assert listed(cup) == [first] == [again]


@pytest.mark.parametrize("bad", [{"sanctions": [0]}, {"card_at": 0}, {"expel_at": 100}])
def test_a_discipline_is_checked(api, club, bad):
    body = {"name": "Copa", "stages": [{"format": "round-robin"}], **bad}
    assert refused(api.post(f"clubs/{club.pk}/tournaments", body), 422)["field"] in bad


def test_nobody_is_told_a_margin_while_a_sanction_waits_on_a_game(event, club):
    cup = event(2, "round-robin")
    cup.draw()
    assert public_snapshot(club.tournaments.get()).outlooks.of(cup.ids[1]).state == "win"
    ok(give(cup, 1, 40, game_of(cup, 1, 2)))
    assert public_snapshot(club.tournaments.get()).outlooks.of(cup.ids[1]) is None


def test_it_all_survives_the_clubs_export(two, club, owner):
    two.draw()
    first, second = (two.round(number)["matches"][0]["games"][0] for number in (1, 2))
    ok(two.api.put(f"games/{first}/result", {"totals": [200, 143]}))
    ok(give(two, 1, 80, first))
    assert MatchGame.objects.filter(sanctions__isnull=True).get().game_id == second
    rows, file = two.rows(), io.BytesIO()
    archive.write_club(club, file)
    delete_club(club=club, name=club.name)
    archive.read_club(io.BytesIO(file.getvalue()), owner=owner)
    assert two.rows() == rows
    assert MatchGame.objects.filter(sanctions__isnull=True).get().game_id == second
    assert [(each["game"], each["card"]) for each in listed(two)] == [(first, "yellow")]
    assert ok(give(two, 1, 80, second))["card"] == "red"


@pytest.mark.parametrize(("side", "counted"), [(1, (160, -20)), (2, (200, -20))])
def test_it_raises_no_total_that_was_below_zero(side, counted):
    sheet = Score(1, 1, (200, -20), 1, sanctions=(Sanction(side, None, 40),))
    assert decide(sheet, 200).totals == counted


def take_back(cup):
    """Answers the line of the result that it voided."""
    ok(cup.api.delete(f"{cup.url}/rounds/1?reason=Wrong"))
    return Change.objects.filter(before__isnull=False).latest("pk").pk


@pytest.mark.parametrize("second", [[(1, 3), (2, 4)], [(1, 2), (3, 4)]], ids=["other", "same"])
def test_a_restored_result_brings_back_only_its_own_sanctions(event, second):
    cup = event(4, {"format": "swiss", "rounds": 1})
    ok(cup.set_round((1, 2), (3, 4)))
    cup.beat(1, 2, 200, 143)
    ok(give(cup, 1, 80, game_of(cup, 1, 2)))
    take_back(cup)
    ok(cup.set_round(*second))
    cup.beat(*second[0], 200, 150)
    ok(give(cup, 1, 10, game_of(cup, *second[0])))
    voided = take_back(cup)
    ok(cup.set_round(*second))
    for _twice in range(2):
        ok(cup.post(f"history/{voided}/restore", {"reason": "It was right"}))
        assert record(cup, 1) == (1, 0, 190, 150, 40)
    assert [each["lapsed"] for each in listed(cup)] == [True, False]


def change(cup, **settings):
    tournament = Tournament.objects.get(pk=cup.id)
    change_settings(tournament, None, settings=replace(settings_of(tournament), **settings))


def test_a_card_outlasts_the_stage_in_which_it_was_given(event):
    cup = event(2, {"format": "round-robin", "advance": 2}, "knockout", **CARDS)
    cup.play(1)
    cup.draw()
    ok(give(cup, 1, 80, game_of(cup, 1, 2)))
    ok(cup.api.delete(f"{cup.url}/rounds/2"))
    change(cup, plans=(Plan("round-robin"),))
    assert [each["card"] for each in listed(cup)] == ["yellow"]
    assert record(cup, 1) == (1, 0, 200, 100, 100)


def test_leaving_first_does_not_spare_an_expulsion_nor_does_its_end_bring_them_back(event):
    cup = event(4, {"format": "swiss", "rounds": 2}, expel_at=1)
    cup.play(1)
    ok(cup.about(1, "withdraw"))
    foul = ok(give(cup, 1, 0, None))
    assert cup.places()[-1] == (4, 1)
    assert ok(lift(cup, foul))["status"] == "withdrawn"
    assert ok(cup.about(1, "return"))["status"] == "playing"
    assert ok(lift(cup, ok(give(cup, 1, 0, None))))["status"] == "playing"


def test_no_expulsion_ends_while_a_player_has_gone_to_another_entrant(event):
    cup = event(4, {"format": "swiss", "rounds": 2}, expel_at=1)
    cup.play(1)
    foul = ok(give(cup, 1, 0, None))
    ok(cup.substitute(2, "P1a", "P2b"))
    assert "E1 would be back" in refused(lift(cup, foul), 409)["message"]
    with pytest.raises(Conflict, match="Name a substitute first"):
        change(cup, discipline=Discipline())
    ok(cup.substitute(1, "Ana", "P1b"))
    change(cup, discipline=Discipline())
    assert len(cup.draw()["matches"]) == 2


@pytest.mark.parametrize(
    ("table", "field", "value"),
    [
        ("penalties", "place", [1]),
        ("match_games", "sanctions", [[7, None, "x"]]),
        ("tournaments", "spent_numbers", 5),
    ],
)
def test_an_export_with_damaged_sanctions_or_numbers_is_refused(two, club, table, field, value):
    ok(give(two, 1, 40, game_of(two, 1, 2)))
    archive.write_club(club, file := io.BytesIO())
    delete_club(club=club, name=club.name)
    content = json.loads(file.getvalue())
    part = content["tables"][table]
    part["rows"][0][part["fields"].index(field)] = value
    with pytest.raises(BadInput, match="damaged"):
        archive.read_club(io.BytesIO(json.dumps(content).encode()), owner=None)
