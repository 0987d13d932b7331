import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Role
from tests.factories import ClubFactory
from tests.tournaments.event import Event, ok, refused
from tests.tournaments.views.organizer import Organizer, words_of
from tournaments.models import Entrant


def finished(event, *pairs, **options):
    """They finish in this order."""
    cup = event(0, "round-robin", **options).enter_named(*pairs)
    cup.finish()
    return cup


@pytest.fixture
def opens(event, api, club):
    ok(api.post(f"clubs/{club.pk}/players", {"name": "Ana", "licence": "77", "home_club": "Sol"}))
    ok(api.post(f"clubs/{club.pk}/players", {"name": "Zoe", "home_club": "sol"}))
    return [
        finished(event, "Ana Luis", "Eva Zoe", "Gil Noa", name="Spring"),
        finished(event, "Eva Gil", "Noa Zoe", "77 Ivo", name="Summer"),
        finished(event, "Ana Eva", "Luis Gil", name="Autumn"),
    ]


def circuit(api, club, opens, weights=(1, 1.5, 2), **more):
    events = [{"id": cup.id, "weight": weight} for cup, weight in zip(opens, weights, strict=False)]
    body = {"name": "Year", "place_points": [10, 5], "tournaments": events}
    return api.post(f"clubs/{club.pk}/circuits", body | more)


def rows(api, made, query=""):
    found = ok(api.get(f"circuits/{ok(made)['id']}/standings{query}"))
    return [(row["place"], row["name"], row["points"]) for row in found]


def test_weighted_points_follow_a_player_across_partners_and_the_best_count(api, club, opens):
    assert rows(api, circuit(api, club, opens)) == [
        (1, "Eva", 5 + 15 + 20),
        (2, "Ana", 10 + 0 + 20),
        (3, "Gil", 0 + 15 + 10),
        (4, "Luis", 10 + 10),
        (5, "Zoe", 5 + 7.5),
        (6, "Noa", 0 + 7.5),
        (7, "Ivo", 0),
    ]
    assert rows(api, circuit(api, club, opens, best=1))[:4] == [
        (1, "Ana", 20),
        (1, "Eva", 20),
        (3, "Gil", 15),
        (4, "Luis", 10),
    ]


def test_it_follows_a_correction_and_waits_for_an_event_to_end(api, club, opens, event):
    unfinished = event(0, "round-robin").enter_named("Ivo Paz", "Ana Eva")
    unfinished.draw()
    made = circuit(api, club, [opens[2], unfinished], (1, 1))
    assert rows(api, made)[0] == (1, "Ana", 10)
    opens[2].beat(2, 1, reason="Misread")
    assert rows(api, made)[0] == (1, "Gil", 10)
    unfinished.beat(1, 2)
    assert rows(api, made)[:3] == [(1, "Ana", 10), (1, "Eva", 10), (1, "Gil", 10)]


def test_the_page_strikes_out_what_was_dropped_and_ranks_categories_and_clubs(
    api, club, opens, client
):
    Entrant.objects.filter(name__in=["Eva / Zoe", "Ana / Eva"]).update(tags=["Damas"])
    made = circuit(api, club, opens, best=2)
    assert rows(api, made, "?category=damas") == [(1, "Eva", 25), (2, "Ana", 20), (3, "Zoe", 5)]
    path = f"/circuits/{ok(made)['id']}/"
    page = client.get(path)
    assert (page.text.count("<s>"), "Spring · place 2 · 5 (dropped)" in words_of(page)) == (3, True)
    assert "Summer · place 1 · 10 × 1.50 = 15" in words_of(page)
    assert "Luis" not in words_of(client.get(f"{path}?category=Damas"))
    assert "1 Sol 42.50 2" in words_of(client.get(f"{path}?table=clubs"))
    text = client.get(f"{path}tables/players.csv").getvalue().decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[:3] == [
        ["#", "Name", "Licence", "Club", "Points", "Spring", "Summer", "Autumn"],
        ["1", "Eva", "", "", "35", "[5]", "15", "20"],
        ["2", "Ana", "77", "Sol", "30", "10", "[0]", "20"],
    ]


def test_it_seeds_the_next_event(api, club, opens, event, client, owner):
    ok(circuit(api, club, opens))
    following = event(0, "swiss").enter_named("New Comer", "Luis Noa", "Ana Zoe", "Eva Ivo")
    client.force_login(owner)
    Organizer(client, club).at(f"/t/{following.id}/desk/entrants/").presses("Seed by “Year”")
    order = [following.seeds[each["id"]] for each in ok(api.get(f"{following.url}/entrants"))]
    assert order == [3, 4, 2, 1]


@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"place_points": []}, "place_points"),
        ({"place_points": [-1]}, "place_points"),
        ({"best": 0}, "best"),
        ({"weights": [0]}, "tournaments"),
        ({"weights": [1e300]}, "tournaments"),
        ({"weights": [0.333]}, "tournaments"),
        ({"tournaments": [{"id": "\0"}]}, "tournaments"),
    ],
)
def test_a_circuit_that_cannot_be_is_refused(api, club, event, more, field):
    assert refused(circuit(api, club, [event(0, "swiss")], **more), 422)["field"] == field
    assert not club.circuits.exists()


def test_it_cannot_take_another_clubs_tournament(api, club, owner):
    (other := ClubFactory()).memberships.create(user=owner, role=Role.OWNER)
    refused(circuit(api, club, [Event(api, other, 0, "swiss")]), 422)


def test_more_events_cost_no_more_queries(api, club, opens, client):
    counts = []
    for events in (opens[:1], opens):
        path = f"/circuits/{ok(circuit(api, club, events))['id']}/"
        with CaptureQueriesContext(connection) as queries:
            assert "Ana" in client.get(path).text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_weight_typed_beside_a_tournament_that_is_not_ticked_is_not_lost(
    club, event, client, owner
):
    cup = event(0, "swiss")
    client.force_login(owner)
    she = Organizer(client, club).at(f"/clubs/{club.pk}/circuits/new/")
    she.presses("Save", name="Year", place_points="10", **{f"weight_{cup.id}": "2,5"})
    assert "Tick this tournament" in she.words
    she.presses("Save", **{f"in_{cup.id}": "on"})
    assert club.circuits.get().events.get().hundredths == 250
