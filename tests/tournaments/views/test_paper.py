import pytest

from tests.tournaments.event import ok


@pytest.mark.parametrize(("paper", "part"), [("report", "podium"), ("certificates", "awards")])
def test_the_disqualified_have_no_place_even_in_a_field_of_three(event, desk, paper, part):
    cup = event(3, "round-robin")
    cup.finish()
    ok(cup.about(1, "withdraw", disqualify=True, reason="Signals"))
    shown = desk.get(f"/t/{cup.id}/desk/print/{paper}/").context[part]
    places = [each[:2] if part == "awards" else (each.place, each.entrant) for each in shown]
    assert [(place, entrant.name) for place, entrant in places] == [(1, "E2"), (2, "E3")]
