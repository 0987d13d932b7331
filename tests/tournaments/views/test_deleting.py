"""What cannot be undone asks first and names what will go; what cannot be done is not offered."""

from http.client import HTTPConnection
from urllib.parse import urlsplit

from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Club, Role
from scoring.services.invitations import invite
from scoring.services.players import rename_player
from tests.factories import PlayerFactory
from tests.lifelike import whole_club
from tests.tables import sit
from tournaments.services.club.deleting import delete_club


def rows():
    models = [m for app in ("scoring", "tournaments") for m in apps.all_models[app].values()]
    return {model: model.objects.count() for model in models if model.__name__ != "ApiToken"}


def test_a_club_is_deleted_whole_once_its_name_is_typed(desk, owner):
    whole_club(owner)
    before, club = rows(), whole_club(owner)
    invite(club=club, user=owner, role=Role.VIEWER)
    url = f"/clubs/{club.pk}/delete/"

    question = desk.get(url).text
    for words in ("Players: 9", "Games: 19", "Tournaments: 2", "Leagues: 1", "Members: 1"):
        assert words in question
    assert f"/clubs/{club.pk}/export.json" in question
    assert [desk.post(url, {"name": name}).status_code for name in ("", "Otra")] == [422, 422]

    assert "was deleted" in desk.post(url, {"name": "<b>pena</b>"}, follow=True).text
    connection.check_constraints()
    assert rows() == before


def test_a_larger_club_takes_no_more_queries_to_delete(owner, club):
    counts = []
    for each in (club, whole_club(owner)):
        with CaptureQueriesContext(connection) as queries:
            delete_club(club=each, name=each.name)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_pages_kept_in_memory_go_with_their_club(site, club, event):
    paths = [f"/clubs/{club.pk}/", f"/clubs/{club.pk}/records/", f"/t/{event(2, 'swiss').id}/"]

    def status(path):
        (link := HTTPConnection(urlsplit(site.url).netloc)).request("GET", path)
        found = link.getresponse().status
        link.close()
        return found

    assert set(map(status, paths * 2)) == {200}
    delete_club(club=Club.objects.get(), name=club.name)
    assert set(map(status, paths)) == {404}


def test_deleting_a_tournament_names_what_goes_and_is_offered_only_without_results(desk, event):
    cup = event(4, "knockout")
    cup.draw()
    url = f"/t/{cup.id}/desk/"

    page = desk.get(f"{url}settings/").text
    assert all(words in page for words in ("Entrants: 4", "Rounds: ", f"{url}delete/"))

    cup.beat(1, 4, 200, 90)
    assert f"{url}delete/" not in desk.get(f"{url}settings/").text


def test_deleting_a_player_is_offered_only_where_it_can_work(desk, club, event):
    sit(club)
    event(2, "knockout")
    PlayerFactory(club=club, name="Nadie")

    pages = {p.name: desk.get(f"/clubs/{club.pk}/players/{p.pk}/edit/") for p in club.players.all()}

    assert [name for name, page in pages.items() if 'name="delete"' in page.text] == ["Nadie"]


def test_anonymizing_asks_first_and_names_what_goes(desk, owner):
    club = whole_club(owner)
    zoe = club.players.get(name="Zoe").pk
    rename_player(club=club, user=owner, player_id=zoe, name="Zoila", nickname="La Maga")
    url = f"/clubs/{club.pk}/players/{zoe}/anonymize/"

    question = " ".join(desk.get(url).text.split())
    named = ("Name: Zoila", "Nickname: La Maga", "names: Zoe", "of 1 registration", "1 game stays")
    assert [words for words in named if words not in question] == []

    page = desk.post(url, {"anonymize": ""}, follow=True).text
    assert ("is now “Anonymous 1”" in page, "Zoila" in page) == (True, False)


def test_the_form_of_the_first_release_still_anonymizes(desk, club):
    desk.post(
        f"/clubs/{club.pk}/players/{PlayerFactory(club=club).pk}/identity/", {"anonymize": ""}
    )

    assert club.players.get().name == "Anonymous 1"
