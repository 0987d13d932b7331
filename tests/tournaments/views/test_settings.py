import datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.factories import PlayerFactory
from tests.pasting import agreement_on, paste
from tests.sweeps import slow
from tests.tournaments.event import ok
from tournaments.engine.plan import Plan
from tournaments.models import Announcement, Tournament
from tournaments.queries.settings import settings_of

FORM = {"name": "Copa", "kind": "pairs", "format": "round-robin", "rules": "cuban"}
THREE = "Ana y Luis\nEva y Raúl\nLos Tigres: Inés y Tomás"


def create(desk, club, **values):
    return paste(desk, reverse("tournament-new", args=[club.pk]), FORM | values)


def as_shown(form):
    values = {field.name: field.value() for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def test_a_name_and_a_list_are_enough(desk, club):
    assert create(desk, club, pasted=THREE).status_code == 302
    names = [entrant.name for entrant in Tournament.objects.get().entrants.all()]
    assert names == ["Ana / Luis", "Eva / Raúl", "Los Tigres"]


def test_boxes_of_other_formats_are_left_out(desk, club):
    create(desk, club, format="knockout", groups=4, finals="knockout", advance=2, third_place="on")
    assert settings_of(Tournament.objects.get()).plans == (Plan("knockout", third_place=True),)


@pytest.mark.parametrize(
    ("values", "field", "cause"),
    [
        ({"pasted": THREE + "\n\nAna y Zoila"}, "pasted", "Line 5: Ana already plays"),
        ({"pasted": "Ana y Luis"}, "pasted", "at least 2 entrants"),
        ({"pasted": THREE, "finals": "knockout", "advance": 4}, "advance", "only 3"),
        ({"pasted": THREE, "groups": 2}, "groups", "at most 1"),
        ({"target": "2OO"}, "target", "whole number"),
        ({"target": 10_001}, "target", "At most"),
        ({"finals": "knockout", "finals_target": 10_001}, "finals_target", "from 1 to"),
        ({"bye_for": 100}, "bye_against", "both figures"),
    ],
)
def test_a_fault_is_shown_by_its_box_and_nothing_is_saved(desk, club, values, field, cause):
    response = create(desk, club, **values)
    assert response.status_code == 422
    assert cause in response.context["form"].errors[field][0]
    assert 'value="Copa"' in response.text
    assert not Tournament.objects.exists()
    assert not club.players.exists()


def test_new_names_are_shown_before_they_become_players(desk, club):
    for name in ("Ana", "Luis", "Raúl"):
        PlayerFactory(club=club, name=name)
    url, typed = reverse("tournament-new", args=[club.pk]), {"pasted": "ana y LUIS\nEva y Raul"}
    shown = desk.post(url, FORM | typed)
    assert shown.context["form"].question.new == ["Eva"]
    assert not Tournament.objects.exists()
    assert desk.post(url, FORM | typed | agreement_on(shown)).status_code == 302
    assert club.players.count() == 4


def test_a_tournament_made_late_on_the_31st_in_havana_is_of_the_31st(desk, club, monkeypatch):
    late = datetime.datetime(2026, 2, 1, 4, 30, tzinfo=datetime.UTC)
    monkeypatch.setattr(timezone, "now", lambda: late)
    create(desk, club)
    assert "Jan. 31, 2026" in desk.get(Tournament.objects.get().get_absolute_url()).text


@pytest.mark.parametrize(
    "stages",
    [
        ["round-robin"],
        [{"format": "round-robin", "legs": 2, "advance": 2}, {"format": "knockout", "target": 150}],
        [{"format": "round-robin", "advance": 3}, "round-robin", "knockout"],
    ],
)
def test_saving_the_settings_as_shown_changes_nothing(desk, event, stages):
    rules = {"preset": "dominican", "tie": "void"}
    cup = event(4, *stages, rules=rules, bye=[100, 0], tiebreaks=["pollonas", "average"])
    cup.draw()
    before = settings_of(Tournament.objects.get())
    url = reverse("tournament-settings", args=[cup.id])
    assert desk.post(url, as_shown(desk.get(url).context["form"])).status_code == 302
    assert settings_of(Tournament.objects.get()) == before


def test_play_fixes_the_rules_and_the_format_but_not_the_finals(desk, event):
    league = event(4, "round-robin")
    league.play(3)
    url = reverse("tournament-settings", args=[league.id])
    shown = as_shown(desk.get(url).context["form"])
    assert desk.post(url, shown | {"target": 100}).status_code == 409
    assert desk.post(url, shown | {"groups": 2}).status_code == 409
    assert league.champion == 1
    desk.post(url, shown | {"finals": "knockout", "advance": 2})
    assert (league.champion, league.draw()["stage"]) == (None, 2)


@pytest.mark.slow
def test_a_round_robin_in_play_gains_a_leg_in_the_settings(desk, event):
    league = event(3, "round-robin")
    league.play(1)
    url = reverse("tournament-settings", args=[league.id])
    desk.post(url, as_shown(desk.get(url).context["form"]) | {"legs": 2})
    league.finish()
    assert league.row(1)["played"] == 4


def test_a_tournament_is_deleted_only_without_results(desk, event, club):
    played, unplayed = event(2, "knockout"), event(2, "knockout")
    played.finish()
    unplayed.draw()
    for cup in (played, unplayed):
        desk.post(reverse("tournament-delete", args=[cup.id]))
    assert Tournament.objects.get().pk == played.id
    assert club.games.count() == 1


@pytest.mark.parametrize(
    ("values", "field", "cause"),
    [
        ({"format": "swiss", "rounds": 5}, "rounds", "3"),
        ({"format": "rotating"}, "kind", "individuals"),
        ({"format": "rotating", "kind": "individuals", "pasted": "A\nB\nC"}, "pasted", "least 4"),
        ({"format": "swiss", "finals": "knockout", "advance": 8}, "advance", "only 4"),
    ],
)
def test_a_format_that_the_field_cannot_play_is_explained(desk, club, values, field, cause):
    response = create(desk, club, **{"pasted": "A\nB\nC\nD"} | values)
    assert cause in response.context["form"].errors[field][0]


def test_the_planner_proposes_formats_and_fills_the_form_with_one(desk, club):
    day = {"pasted": "\n".join("ABCDEFGHIJKLMNOP"), "hours": "5", "start": "14:00", "minutes": 45}
    proposed = create(desk, club, plan="propose", **day)
    assert "6 games each" in proposed.text
    assert "ends at 18:55" in proposed.text
    form = create(desk, club, plan=1, **day).context["form"]
    assert not Tournament.objects.exists()
    paste(desk, reverse("tournament-new", args=[club.pk]), as_shown(form))
    assert settings_of(Tournament.objects.get()).plans == (Plan("swiss", rounds=6),)
    assert Tournament.objects.get().entrants.count() == 16
    assert create(desk, club, plan="propose", **day | {"pasted": ""}).status_code == 422


def save_settings(desk, cup, **changes):
    url = reverse("tournament-settings", args=[cup.id])
    return desk.post(url, as_shown(desk.get(url).context["form"]) | changes)


@pytest.mark.slow
def test_a_field_that_is_still_filling_does_not_hold_up_the_settings(event, desk):
    cup = event(3, {"format": "swiss", "rounds": 5})
    assert save_settings(desk, cup, date="2027-01-09").status_code == 302
    assert save_settings(desk, cup, rounds=6).status_code == 422
    Announcement.objects.create(tournament_id=cup.id, takes_registrations=True, cap=8)
    assert save_settings(desk, cup, rounds=6).status_code == 302
    assert save_settings(desk, cup, rounds=9).status_code == 422


@pytest.mark.parametrize(("advance", "status"), [(50, 422), (1, 422), (3, 302)])
def test_how_many_go_through_is_still_checked_once_play_has_begun(event, desk, advance, status):
    cup = event(4, {"format": "round-robin", "advance": 2}, "knockout")
    cup.draw()
    assert save_settings(desk, cup, advance=advance).status_code == status


@pytest.mark.slow
def test_new_terms_reach_the_rounds_of_a_league_that_nobody_has_played_in(event, desk, api):
    league = event(6, {"format": "round-robin", "league": True})
    league.draw()
    league.beat(*league.pairs(1)[0])
    assert save_settings(desk, league, draws="on", best_of=3).status_code == 302
    assert league.beat(*league.pairs(1)[1], 120, 120, timed=True)["winner"] is None
    assert [match["finished"] for match in league.round(1)["matches"]] == [True, True, False]
    league.beat(*league.pairs(2)[0])
    assert len(league.round(2)["matches"][0]["games"]) == 2
    assert save_settings(desk, league, draws="").status_code == 302
    assert league.round(1)["matches"][1]["finished"]
    assert league.put(*league.pairs(3)[0], 120, 120, timed=True).status_code == 422


@pytest.mark.slow
def test_tables_kept_or_lost_reach_the_rounds_drawn_ahead(event, desk, api):
    league = event(8, {"format": "round-robin", "league": True})
    first = league.draw()["matches"]

    def tables(number):
        return {league.sides(match): match["table"] for match in league.round(number)["matches"]}

    ok(api.patch(f"entrants/{league.ids[1]}", {"table": 2}))
    for number in range(2, 8):
        assert [at for sides, at in tables(number).items() if 1 in sides] == [2]
        assert sorted(tables(number).values()) == [1, 2, 3, 4]
    save_settings(desk, league, tables=2)
    assert sorted(tables(5).values(), key=str) == [1, 2, None, None]
    assert league.round(1)["matches"] == first


def test_a_round_robin_cut_short_still_shows_its_stages(event, desk, api):
    league = event(6, "round-robin")
    league.draw()
    ok(api.put(f"{league.url}/length", {"rounds": 3}))
    assert "Stop after round" in desk.get(reverse("tournament-settings", args=[league.id])).text
    assert save_settings(desk, league, finals="knockout", advance=2).status_code == 302
    plans = settings_of(Tournament.objects.get()).plans
    assert (plans[0].rounds, plans[1].format) == (3, "knockout")


def test_rotating_play_can_lead_to_finals(desk, club):
    create(desk, club, kind="individuals", format="rotating", finals="knockout", advance=4)
    plans = settings_of(Tournament.objects.get()).plans
    assert plans == (Plan("rotating", advance=4), Plan("knockout"))


@pytest.mark.parametrize(
    "body",
    [
        {"date": "9999-12-31"},
        {"stages": [{"format": "rotating", "rounds": 3, "games_each": 4}]},
    ],
)
def test_what_could_never_be_played_is_refused_at_once(api, club, body):
    usual = {"name": "Copa", "rules": "cuban", "entrants": "individuals"}
    body = usual | {"stages": [{"format": "swiss"}]} | body
    assert api.post(f"clubs/{club.pk}/tournaments", body).status_code == 422


@pytest.mark.parametrize(
    ("rounds", "status"), [slow(4, 302), (3, 302), slow(6, 302), slow(2, 422), slow(9, 422)]
)
def test_the_rounds_of_a_stage_in_play_change_in_the_settings(event, desk, rounds, status):
    cup = event(8, {"format": "swiss", "rounds": 5})
    cup.play(2)
    cup.draw()
    page = reverse("tournament-settings", args=[cup.id])
    answer = desk.post(page, as_shown(desk.get(page).context["form"]) | {"rounds": rounds})
    assert answer.status_code == status
    if status == 422:
        assert list(answer.context["form"].errors) == ["rounds"]
    cup.play_round()
    cup.finish()
    assert cup.state["rounds"] == (rounds if status == 302 else 5)
