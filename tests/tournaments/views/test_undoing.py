"""Declining, cancelling, removing and seeding are undone from their message, and later."""

import pytest
from django.test import Client

from scoring.models import Change, Player
from tests.factories import PlayerFactory
from tests.tournaments.event import ok
from tests.tournaments.views.registering import (
    announced,
    decide,
    of,
    own,
    press,
    register,
    said,
    statuses,
    undo,
    undo_links,
)
from tournaments.models import Entrant, Penalty, Registration
from tournaments.services.club.anonymity import anonymize_player


@pytest.fixture
def cup(event):
    return event(0, "round-robin")


def queue(cup, names, **terms):
    announced(cup, **terms)
    for name in names:
        register(cup, name, name * 2)


def remove(desk, name):
    return desk.post(f"/entrants/{Entrant.objects.get(name=name).pk}/remove/", follow=True)


def test_a_declined_registration_gets_its_turn_back(cup, desk):
    queue(cup, "ABCD", cap=1)
    declined = decide(desk, cup, decline="C")
    assert said(declined) == "The registration of C / CC was declined."
    assert said(undo(declined)).endswith("stands again. C / CC: number 2 on the waiting list.")
    assert said(undo(declined)) == "This was undone already."
    decide(desk, cup, decline="B")
    [later] = undo_links(desk, cup)
    assert desk.get(later).status_code == 200
    assert said(desk.post(later, follow=True)).endswith("number 1 on the waiting list.")
    assert undo_links(desk, cup) == []


def test_a_link_does_not_undo_the_desk_nor_skip_approval(cup, desk):
    queue(cup, "A", needs_approval=True)
    undo(own("A", cancel="", follow=True))
    assert statuses() == {"A": "pending"}
    decide(desk, cup, decline="A")
    page = Client().post(of("A").get_absolute_url() + "?undo", follow=True)
    assert (statuses(), "Undo the cancellation" in page.text) == ({"A": "cancelled"}, False)
    assert said(page) == "Only the organizer can bring this registration back."
    assert "Cancelled by the organizer" in page.text
    assert "Declined or cancelled: 1." in desk.get(f"/t/{cup.id}/desk/registrations/").text


@pytest.mark.parametrize("cap", [None, 2])
def test_cancelling_asks_first_only_where_the_place_may_not_come_back(cup, cap):
    queue(cup, "A", cap=cap)

    page = Client().get(of("A").get_absolute_url())

    assert ("Cancel, and give up the place" in page.text) == bool(cap)


def test_a_cancellation_is_undone_later_from_the_link(cup):
    queue(cup, "AB", cap=2)
    before, link = list(Entrant.objects.values()), of("A").get_absolute_url()
    own("A", cancel="")
    assert f'action="{link}?undo"' in Client().get(link).text
    assert said(Client().post(f"{link}?undo", follow=True)).startswith("Back on the list")
    assert list(Entrant.objects.values()) == before
    own("A", cancel="")
    assert set(Player.objects.values_list("name", flat=True)) == {"B", "BB"}


def test_a_place_given_away_meanwhile_stays_given(cup):
    queue(cup, "ABC", cap=1)
    told = said(undo(own("A", cancel="", follow=True)))
    assert told.endswith("its place is no longer free. A / AA: number 1 on the waiting list.")
    assert statuses() == {"A": "waiting", "B": "admitted", "C": "waiting"}


def test_one_who_has_registered_again_is_not_there_twice(cup):
    queue(cup, "A")
    cancelled = own("A", cancel="", follow=True)
    register(cup, "Zoe", "aa")
    page = undo(cancelled)
    assert ("entered again" in said(page), "Undo the cancellation" in page.text) == (True, False)
    assert statuses()["A"] == "cancelled"


def test_a_removed_entrant_comes_back_with_all_that_it_had(event, desk):
    cup = event(3, "swiss")
    announced(cup, categories=["Damas"], fee=500, cap=2)
    Entrant.objects.filter(name="E2").update(paid=400, tags=["Damas"], table=7, checked_in=True)
    ok(cup.about(2, "penalties", points=5, reason="Late", player="P2b"))
    before = list(Entrant.objects.values())
    removed = remove(desk, "E2")
    assert (
        said(removed) == "Removed from the list: E2. The fee that they paid has left the sum taken."
    )
    assert said(undo(removed)) == "Back on the list, in the same place: E2."
    assert list(Entrant.objects.values()) == before
    assert Penalty.objects.values_list("points", "player__name").get() == (5, "P2b")


def test_what_changed_while_it_was_off_the_list_is_followed(event, desk):
    cup = event(3, "swiss")
    announced(cup, categories=["Damas"])
    Entrant.objects.update(paid=0, tags=["Damas"])
    removed = remove(desk, "E1")
    press(desk, cup, "announcement", categories="Señoras", fee="5")
    press(desk, cup, "seed", up=cup.ids[3])
    undo(removed)
    assert list(Entrant.objects.values_list("seed", "name", "paid", "tags")) == [
        (seed, name, 500, ["Señoras"]) for seed, name in enumerate(["E1", "E3", "E2"], 1)
    ]


def test_one_who_cannot_wait_comes_back_past_the_cap_only_when_asked(event, desk):
    cup = event(1, "swiss")
    queue(cup, "A", cap=1)
    asked = undo(remove(desk, "E1"))
    assert ('name="past_cap"' in asked.text, Entrant.objects.count()) == (True, 1)
    desk.post(asked.request["PATH_INFO"], {"past_cap": ""})
    assert [each.name for each in Entrant.objects.all()] == ["E1", "A / AA"]


def test_once_play_has_begun_only_a_registration_comes_back_to_wait(event, desk):
    cup = event(5, "swiss")
    queue(cup, "AB")
    removed, cancelled = remove(desk, "E5"), own("A", cancel="", follow=True)
    cup.draw()
    assert "late entry" in said(undo(removed))
    assert "made at the desk" in said(undo(cancelled))
    [link] = undo_links(desk, cup)
    assert said(desk.post(link, follow=True)).endswith("number 1 on the waiting list.")


def test_a_seeding_by_lot_is_undone(event, desk):
    cup = event(12, "swiss")
    assert said(undo(press(desk, cup, "seed"))) == "The earlier seeding was put back."
    assert [each.name for each in Entrant.objects.all()] == [f"E{n}" for n in range(1, 13)]


def test_no_undo_brings_back_what_was_erased(cup, desk):
    queue(cup, ["Ana", "Zenaida"], cap=1)
    declined, removed = decide(desk, cup, decline="Zenaida"), remove(desk, "Ana / AnaAna")
    press(desk, cup, "registrations/decide", erase="")
    assert said(undo(declined)) == "This cannot be undone."
    assert said(undo(removed)).startswith("Back on the list")
    history = str(list(Change.objects.values()))
    assert ("Zenaida" in history, "555" in history, Registration.objects.count()) == (
        False,
        False,
        0,
    )


@pytest.mark.parametrize("how", ["removed", "cancelled", "declined"])
def test_no_undo_brings_back_an_anonymized_name(cup, desk, club, owner, how):
    announced(cup, needs_approval=how == "declined")
    register(cup, "ZENAIDA", "Olga", name="Las de zenaida")
    player = club.players.filter(key="zenaida").first() or PlayerFactory(club=club, name="Zenaida")
    Player.objects.filter(pk=player.pk).update(name="Zenaida", origin="")
    if how == "removed":
        gone = remove(desk, "Las de zenaida")
    else:
        gone = (
            decide(desk, cup, decline="ZENAIDA")
            if how == "declined"
            else own("ZENAIDA", cancel="", follow=True)
        )
    anonymize_player(club=club, user=owner, player_id=player.pk)
    assert "Anonymous 1 / Olga" in said(undo(gone))
    rows = [list(model.objects.values()) for model in (Change, Entrant, Player, Registration)]
    assert not [secret for secret in ("zenaida", "555-0100") if secret in str(rows).lower()]
