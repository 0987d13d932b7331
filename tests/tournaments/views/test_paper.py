import pytest

from tests.tournaments.event import ok, refused
from tournaments.models import Tournament


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "part"), [("report", "podium"), ("certificates", "awards")])
@pytest.mark.parametrize("how", [{"disqualify": True}, {"played": "annul"}])
def test_the_struck_out_have_no_place_even_in_a_field_of_three(event, desk, paper, part, how):
    cup = event(3, "round-robin")
    cup.finish()
    ok(cup.about(1, "withdraw", reason="Signals", **how))
    shown = desk.get(f"/t/{cup.id}/desk/print/{paper}/").context[part]
    assert [(place, entrant.name) for place, entrant, *_ in shown] == [(1, "E2"), (2, "E3")]


def test_a_seat_is_listed_for_one_player_when_matches_queue(event, desk):
    cup = event(4, "round-robin", tables=1)
    cup.draw()
    cup.beat(*cup.pairs()[0])
    places = desk.get(f"/t/{cup.id}/desk/print/by-name/").context["places"]
    assert sorted(place.seat for place in places if not place.pause) == [1, 2, 3, 4]
    assert [place.pause for place in places].count("Finished") == 4


@pytest.mark.parametrize(
    ("stage", "said", "unsaid"),
    [
        ({"format": "knockout", "best_of": 3}, "each game needed", "it is a draw"),
        ({"format": "rotating", "rounds": 3}, "A bye counts", "play on"),
        ({"format": "rotating", "games_each": 4}, "it is a draw", "A bye counts"),
    ],
)
def test_the_rules_say_only_what_can_happen(event, desk, stage, said, unsaid):
    cup = event(5, stage, entrants="individuals")
    Tournament.objects.update(draws_allowed=True, round_minutes=30)
    text = desk.get(f"/t/{cup.id}/desk/print/rules/").text
    assert (said in text, unsaid in text) == (True, False)


@pytest.mark.slow
def test_the_line_falls_below_the_last_who_will_go_through(event, client):
    cup = event(4, {"format": "round-robin", "advance": 2}, "knockout")
    cup.play(3)
    ok(cup.about(1, "withdraw"))
    [(_group, table)] = client.get(f"/t/{cup.id}/").context["standings"].groups
    assert [row["name"] for row in table.data if row.get("last_through")] == ["E3"]


def test_squads_need_as_many_tables_as_boards(event):
    cup = event(2, "round-robin", entrants="squads", tables=1)
    assert "on 2 tables, and the hall has only 1" in refused(cup.post("rounds"), 409)["message"]
