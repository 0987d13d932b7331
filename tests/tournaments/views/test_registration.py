import datetime
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from scoring.models import Attempt, Player
from scoring.models.ids import new_link
from tests.factories import PlayerFactory
from tests.tournaments.event import Event, ok
from tests.tournaments.views.registering import (
    announced,
    decide,
    of,
    own,
    press,
    register,
    said,
    statuses,
)
from tournaments.models import Announcement, Entrant, Registration, Tournament


@pytest.fixture
def cup(event):
    return event(0, "round-robin")


@pytest.mark.slow
def test_twenty_at_once_for_the_last_place_admit_one(transactional_db, api, club):
    cup, together = Event(api, club, 3, "swiss"), Barrier(20)
    announced(cup, cap=4)

    def try_for_it(number):
        together.wait()
        try:
            return register(cup, f"A{number}", f"B{number}").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(try_for_it, range(20))) == {302}
    assert list(statuses().values()) == ["admitted"] + ["waiting"] * 19
    assert Entrant.objects.count() == 4


def test_the_same_pair_twice_is_noticed_and_the_same_form_twice_is_one(cup):
    announced(cup, cap=1)
    for first, second in (("Ana", "Luis"), ("Eva", "Raúl")):
        link = new_link()
        assert {register(cup, first, second, link=link)["Location"] for _ in "12"} == {
            f"/r/{link}/"
        }
        again = register(cup, second.upper(), first)
        assert (again.status_code, "registered already" in again.text) == (409, True)
    assert register(cup, "Zoe", "zoe").status_code == 409
    assert Registration.objects.count() == 2


def test_a_freed_place_goes_to_the_first_who_waits(cup, desk):
    announced(cup, cap=1, fee=500)
    for name in "ABCD":
        register(cup, name, name * 2)
    own("A", cancel="")
    assert set(Player.objects.values_list("name", flat=True)) == {"B", "BB"}
    desk.post(f"/entrants/{Entrant.objects.get().pk}/remove/")
    assert statuses() == {"A": "cancelled", "B": "cancelled", "C": "admitted", "D": "waiting"}
    desk.post(f"/t/{cup.id}/desk/registrations/paid/", {"paid": Entrant.objects.get().pk})
    assert own("C", first="C", second="Other").status_code == 302
    assert list(Entrant.objects.values_list("name", "paid")) == [("C / Other", 500)]
    assert own("C", cancel="").status_code == 409
    desk.post(f"/t/{cup.id}/desk/announcement/", {"cap": 2})
    assert statuses()["D"] == "admitted"


def test_seekers_are_paired_and_the_rest_approved(cup, desk):
    announced(cup, needs_approval=True)
    for names in (("Ana",), ("Eva",), ("Zoe", "Luis")):
        register(cup, *names)
    assert statuses() == {"Ana": "seeking", "Eva": "seeking", "Zoe": "pending"}
    assert "Zoe" not in Client().get(f"/t/{cup.id}/about/").text
    ana, eva, zoe = Registration.objects.values_list("pk", flat=True)
    for data in ({"one": ana, "other": eva}, {"approve": zoe}, {"erase": ""}):
        desk.post(f"/t/{cup.id}/desk/registrations/decide/", data)
    assert [row["name"] for row in cup.rows()] == ["Ana / Eva", "Zoe / Luis"]
    assert set(Registration.objects.values_list("contact", flat=True)) == {""}


def test_it_closes_after_its_last_day_and_when_play_begins(cup, club):
    announcement = announced(cup, closes_on=club.day_of())
    assert register(cup, "Ana", "Luis").status_code == 302
    announcement.closes_on -= datetime.timedelta(days=1)
    announcement.save()
    late = register(cup, "Eva", "Raúl")
    assert (late.status_code, 'value="Raúl"' in late.text) == (409, True)
    ok(cup.enter(2))
    cup.draw()
    assert own("Ana", cancel="").status_code == 409


@pytest.mark.slow
def test_a_flood_is_throttled_and_the_hall_is_not(cup):
    announced(cup)
    flooder = Client()
    flooder.get(f"/t/{cup.id}/register/")
    codes = [register(cup, f"Spam {number}", phone=flooder).status_code for number in range(40)]
    assert codes == [302] * 15 + [429] * 25
    assert {register(cup, f"Player {number}").status_code for number in range(105)} == {302}
    assert register(cup, "With no cookie").status_code == 429
    assert register(cup, "Elsewhere", phone=Client(REMOTE_ADDR="10.0.0.9")).status_code == 302
    Attempt.objects.update(expires_at="2020-01-01T00:00Z")
    assert register(cup, "A minute later").status_code == 302


def test_the_calendar_file_has_the_clubs_own_hour(cup, client):
    announced(cup, time="18:30", venue="Calle 8; altos,\nSUMMARY:x")
    Tournament.objects.update(date="2027-01-09")
    [event] = Calendar.from_ical(client.get(f"/t/{cup.id}/event.ics").getvalue()).walk("VEVENT")
    assert event["dtstart"].dt == datetime.datetime(2027, 1, 9, 23, 30, tzinfo=datetime.UTC)
    assert (event["summary"], event["location"]) == ("Copa", "Calle 8; altos,\nSUMMARY:x")


def test_next_year_copies_the_settings_and_nobody(event, desk):
    cup = event(4, {"format": "swiss", "rounds": 3}, "knockout", tiebreaks=["buchholz"])
    announced(cup, venue="Vedado")
    desk.post(f"/t/{cup.id}/desk/prizes/", {"prize-0-place": 1, "prize-0-share": "62.5"})
    cup.draw()
    desk.post(f"/t/{cup.id}/desk/copy/", {"name": "Copa II", "date": "2028-01-01"})
    copy = Tournament.objects.get(name="Copa II")
    assert (copy.system.criteria, copy.stages.count(), copy.prizes.get().share) == (
        ("buchholz",),
        2,
        6250,
    )
    assert (Announcement.of(copy).venue, Announcement.of(copy).takes_registrations) == (
        "Vedado",
        False,
    )
    assert not copy.entrants.exists()


def test_the_queue_is_still_served_once_play_has_begun(event, desk):
    cup = event(4, {"format": "swiss", "rounds": 3})
    announced(cup, cap=4)
    for pair in (("Ana", "Luis"), ("Eva", "Raúl"), ("Zoe", "Pepe")):
        register(cup, *pair)
    cup.play(1)
    ana, _eva, zoe = Registration.objects.values_list("pk", flat=True)
    for data in ({"approve": ana}, {"decline": zoe}, {"decline": ana}):
        desk.post(f"/t/{cup.id}/desk/registrations/decide/", data)
    ok(cup.post("entrants", [{"players": ["RAUL", "Eva"]}]))
    assert statuses() == {"Ana": "admitted", "Eva": "admitted", "Zoe": "cancelled"}
    assert next(row for row in cup.rows() if row["name"] == "Ana / Luis")["lost"] == 1
    assert len(cup.draw()["matches"]) == 3


def test_a_new_phone_number_leaves_all_that_the_desk_has_done(cup, api):
    announced(cup, categories=["Women"])
    register(cup, "Ana", "Luis")
    url = f"entrants/{Entrant.objects.get().pk}"
    ok(api.put(f"{url}/players", {"players": ["Ana", "Marta"]}))
    ok(api.patch(url, {"club": "Cerro", "name": "Las Dos"}))
    ok(api.post(f"{url}/penalties", {"reason": "Late"}))
    Entrant.objects.update(tags=["Women"])
    before = list(Entrant.objects.values())
    form = Client().get(Registration.objects.get().get_absolute_url()).context["form"]
    shown = {field.name: field.value() for field in form}
    assert own("Ana", **shown | {"contact": "555-0199"}).status_code == 302
    assert list(Entrant.objects.values()) == before
    assert Registration.objects.get().contact == "555-0199"
    own("Ana", **shown | {"second": "Eva", "name": ""})
    entrant = Entrant.objects.get(pk=before[0]["id"])
    assert (entrant.name, entrant.club, entrant.penalties.count()) == ("Ana / Eva", "Cerro", 1)
    assert not Player.objects.filter(name="Luis").exists()


@pytest.mark.parametrize(
    ("terms", "change"),
    [
        ({"needs_approval": True}, {"second": "Zoe"}),
        ({"needs_approval": True}, {"name": "Spam"}),
        ({"closes_on": "2020-01-01"}, {"second": "Zoe"}),
    ],
)
def test_a_link_is_no_way_past_approval_or_the_closing_date(cup, terms, change):
    announced(cup)
    register(cup, "Ana", "Luis")
    Announcement.objects.update(**terms)
    same = {"first": "Ana", "second": "Luis"}
    assert own("Ana", **same | change).status_code == 409
    assert own("Ana", **same, contact="555-0199").status_code == 302
    assert Entrant.objects.get().name == "Ana / Luis"


def test_a_withdrawal_frees_a_place_and_a_paid_entrant_is_not_removed(cup, api):
    announced(cup, cap=1)
    for name in "AB":
        register(cup, name, name * 2)
    Entrant.objects.update(paid=500)
    url = f"entrants/{Entrant.objects.get().pk}"
    assert "marked as paid" in api.delete(url).text
    ok(api.post(f"{url}/withdraw"))
    assert statuses()["B"] == "admitted"


def test_after_check_in_the_desk_fills_the_places_of_the_missing(cup, api):
    announced(cup, cap=2)
    for name in "ABCD":
        register(cup, name, name * 2)
    present, missing = Entrant.objects.all()
    Entrant.objects.filter(pk=present.pk).update(checked_in=True)
    ok(api.post(f"entrants/{missing.pk}/withdraw"))
    assert (statuses()["C"], statuses()["D"]) == ("waiting", "waiting")
    assert "Withdrawn" in Client().get(Registration.objects.get(first="B").get_absolute_url()).text


def test_an_accent_is_mended_only_in_a_name_that_the_link_brought(cup, club):
    raul = PlayerFactory(club=club, name="Raúl")
    announced(cup)
    register(cup, "jose", "Raúl", second_is=raul.pk)
    own("jose", first="José", second="RAUL")
    assert Entrant.objects.get().name == "José / Raúl"


def test_categories_are_kept_once_each_and_are_few_and_short(cup, client, owner):
    client.force_login(owner)
    url = reverse("announcement", args=[cup.id])
    for typed in (",".join(map(str, range(21))), "x" * 121):
        answer = client.post(url, {"categories": typed})
        assert (answer.status_code, list(answer.context["form"].errors)) == (422, ["categories"])
    assert client.post(url, {"categories": "Damas, ,  Old   hands,damas"}).status_code == 302
    assert Announcement.objects.get().categories == ["damas", "Old hands"]


def test_approving_twice_does_not_pass_the_cap(cup, desk):
    announced(cup, cap=1, needs_approval=True)
    for name in "AB":
        register(cup, name, name * 2)
    assert said(decide(desk, cup, approve="A")).endswith("approved. Given a place: A / AA.")
    waits = "B / BB: number 1 on the waiting list."
    assert said(decide(desk, cup, approve="B")).endswith(f"approved. {waits}")
    page = decide(desk, cup, approve="B")
    assert said(page) == f"Nothing was changed. {waits}"
    assert not [button for button in ("let_in", "past_cap") if f'name="{button}"' in page.text]
    desk.post(f"/t/{cup.id}/desk/registrations/decide/", {"approve": of("B").pk})
    assert "The event is full" in said(decide(desk, cup, let_in="B"))
    assert statuses()["B"] == "waiting"
    assert 'name="past_cap"' in desk.get(f"/t/{cup.id}/desk/registrations/{of('B').pk}/").text
    assert said(decide(desk, cup, past_cap="B")) == "Given a place: B / BB."


def test_a_tab_from_before_the_draw_approves_but_lets_nobody_in(event, desk):
    cup = event(4, "knockout")
    announced(cup, needs_approval=True)
    register(cup, "Ana", "Luis")
    cup.draw()
    page = decide(desk, cup, approve="Ana")
    assert (statuses(), "Late entry" in page.text) == ({"Ana": "waiting"}, False)
    assert "Enter them" not in desk.get(f"/t/{cup.id}/desk/entrants/").text


def test_emptying_the_partner_asks_before_the_place_is_given_away(cup):
    announced(cup, cap=1)
    for name in "ABC":
        register(cup, name, name * 2)
    assert "lose your turn" in own("C", first="C").text
    asked = own("A", first="A", contact="555-0777")
    assert ("lose your place" in asked.text, 'value="555-0777"' in asked.text) == (True, True)
    assert statuses() == {"A": "admitted", "B": "waiting", "C": "waiting"}
    turn = own("B", first="B").context["form"].asks
    own("A", first="A", agreed=asked.context["form"].asks)
    # B agreed to lose a turn, and has a place by now.
    assert "lose your place" in own("B", first="B", agreed=turn).text
    assert statuses() == {"A": "seeking", "B": "admitted", "C": "waiting"}


def test_saving_a_registration_as_it_was_says_nothing(cup):
    announced(cup)
    register(cup, "Ana", "Luis")
    same = {"first": "Ana", "second": "Luis", "follow": True}
    assert said(own("Ana", **same, contact="555-0100")) == ""
    assert said(own("Ana", **same, contact="555-0101")) == "Saved."


@pytest.fixture
def paired(cup, desk):
    """Ana and Eva registered alone. Answers Eva's phone and her link."""
    announced(cup)
    register(cup, "Ana", contact="555-0001")
    link = register(cup, "Eva", phone=(phone := Client()), contact="555-0002")["Location"]
    page = decide(desk, cup, one="Ana", other="Eva")
    assert said(page) == "A pair was made: Ana / Eva. Given a place: Ana / Eva."
    assert "555-0001; 555-0002" in page.text
    return phone, link


def typed_in(page):
    return {field.name: field.value() for field in page.context["form"]}


def test_both_links_of_a_pair_work_and_show_only_their_own_contact(cup, paired):
    phone, link = paired
    page = phone.get(link)
    assert "Ana / Eva" in page.text
    assert not [secret for secret in ("555-0001", of("Ana").link) if secret in page.text]
    assert "555-0002" not in Client().get(of("Ana").get_absolute_url()).text
    assert link in phone.get(f"/t/{cup.id}/register/").text
    phone.post(link, typed_in(page) | {"first": "Eva Ruiz", "contact": "555-0003"})
    assert (Entrant.objects.get().name, of("Ana").contacts) == (
        "Ana / Eva Ruiz",
        "555-0001; 555-0003",
    )
    assert phone.post(link, {"cancel": ""})["Location"] == link
    phone.post(f"{link}?undo")
    assert statuses() == {"Ana": "admitted"}


@pytest.mark.parametrize(("partner", "status"), [("", "seeking"), ("Zoe", "admitted")])
def test_when_a_pair_parts_each_keeps_their_link(paired, partner, status):
    (phone, link), anas = paired, of("Ana").link
    typed = typed_in(phone.get(link)) | {"second": partner}
    assert phone.post(link, typed | {"first": "Ana", "second": ""}).status_code == 422
    asked = phone.post(link, typed)
    assert "Ana will be looking for a partner again" in asked.text
    phone.post(link, typed | {"agreed": asked.context["form"].asks})
    assert statuses() == {"Ana": "seeking", "Eva": status}
    assert (of("Ana").link, of("Ana").contacts) == (anas, "555-0001")
    assert (of("Eva").get_absolute_url(), of("Eva").contacts) == (link, "555-0002")


def test_a_lost_link_is_had_again_from_its_phone_and_from_the_desk(cup, desk, settings):
    settings.PUBLIC_URL = "https://domino.example"
    announced(cup)
    form = f"/t/{cup.id}/register/"
    link = register(cup, "Ana", "Luis", phone=(phone := Client()))["Location"]
    Announcement.objects.update(takes_registrations=False)
    about = phone.get(f"/t/{cup.id}/about/").text
    assert (form in about, link in about) == (True, False)
    assert (link in phone.get(form).text, link in Client().get(form).text) == (True, False)
    at_the_desk = f"/t/{cup.id}/desk/registrations/{of('Ana').pk}/"
    assert at_the_desk in desk.get(f"/t/{cup.id}/desk/registrations/").text
    assert f"https://domino.example{link}" in desk.get(at_the_desk).text


def test_erasing_contacts_says_first_how_many_of_what(cup, desk, paired):
    register(cup, "Zoe")
    assert 'name="erase"' not in desk.get(f"/t/{cup.id}/desk/registrations/").text
    asked = desk.get(f"/t/{cup.id}/desk/registrations/erase/").text
    for words in ("3 phone numbers", "1 registration that has no place", "1 of those is still"):
        assert words in asked
    told = [said(press(desk, cup, "registrations/decide", erase="")) for _ in "12"]
    assert told == ["Contacts erased: 3. Registrations with no place erased: 1.", ""]
    assert Registration.objects.get().contacts == ""
