"""The organizer's own regulations, as a PDF."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from scoring.models import Club
from tests.pictures import a_pdf
from tournaments.exports import archive
from tournaments.models import Rulebook, Tournament
from tournaments.services.club.deleting import delete_club

RED, BLUE = a_pdf().read(), a_pdf("blue").read()
MB = 1024 * 1024


@pytest.fixture
def cup(event):
    return event(2, "knockout", name='Copa "Ñ"; 2027')


def upload(desk, cup, content):
    file = SimpleUploadedFile("bases.pdf", content)
    return desk.post(f"/t/{cup.id}/desk/regulations/", {"pdf": file})


def read(tournament_id, client=None, **headers):
    return (client or Client()).get(f"/t/{tournament_id}/regulations.pdf", headers=headers)


def test_it_is_added_replaced_and_removed(desk, cup):
    def is_offered():
        return "regulations.pdf" in Client().get(f"/t/{cup.id}/about/").text

    assert (is_offered(), read(cup.id).status_code) == (False, 404)
    upload(desk, cup, RED)
    first = read(cup.id)
    assert (is_offered(), first.getvalue()) == (True, RED)
    assert read(cup.id, if_none_match=first["ETag"]).status_code == 304
    upload(desk, cup, BLUE)
    assert read(cup.id, if_none_match=first["ETag"]).getvalue() == BLUE
    desk.post(f"/t/{cup.id}/desk/regulations/remove/")
    assert (is_offered(), read(cup.id).status_code) == (False, 404)
    assert not Rulebook.objects.exists()
    history = desk.get(f"/t/{cup.id}/desk/history/").text
    assert all(f"regulations was {done}." in history for done in ("added", "replaced", "removed"))


def test_it_is_a_download_that_follows_the_clubs_visibility(desk, cup):
    upload(desk, cup, RED)
    sent = read(cup.id)
    assert sent["Content-Type"] == "application/pdf"
    assert sent["Content-Disposition"] == 'attachment; filename="copa-n-2027-regulations.pdf"'
    assert sent["X-Content-Type-Options"] == "nosniff"
    assert "private" in sent["Cache-Control"]
    Club.objects.update(is_public=False)
    assert read(cup.id, if_none_match=sent["ETag"]).status_code in (302, 404)
    assert read(cup.id, desk).getvalue() == RED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>Bases</html>", "not a PDF"),
        (b"", "empty"),
        (RED[:200], "cut short"),
        (RED.ljust(5 * MB + 1), "at most 5 MB"),
    ],
    ids=["a page", "empty", "half", "a byte too many"],
)
def test_a_wrong_file_is_refused_and_the_last_one_stays(desk, cup, content, cause):
    upload(desk, cup, BLUE)
    refused = upload(desk, cup, content)
    assert refused.status_code == 422
    assert cause in refused.context["form"].errors["pdf"][0]
    assert read(cup.id).getvalue() == BLUE


def test_the_stated_limit_is_taken_and_a_larger_request_is_not_read(desk, cup):
    assert "up to 5 MB" in desk.get(f"/t/{cup.id}/desk/regulations/").text
    assert upload(desk, cup, RED.ljust(5 * MB)).status_code == 302
    assert upload(desk, cup, RED.ljust(6 * MB)).status_code == 413


def test_a_copy_shares_it_and_it_goes_with_the_last_that_has_it(desk, cup):
    upload(desk, cup, RED)
    desk.post(f"/t/{cup.id}/desk/copy/", {"name": "Otra", "date": "2028-01-08"})
    copy = Tournament.objects.get(name="Otra")
    assert Rulebook.objects.count() == 1
    desk.post(f"/t/{cup.id}/desk/delete/")
    assert read(copy.pk).getvalue() == RED
    desk.post(f"/t/{copy.pk}/desk/delete/")
    assert not Rulebook.objects.exists()


def test_the_saved_site_and_the_clubs_export_hold_it(desk, cup, club, owner):
    upload(desk, cup, RED)
    site = zipfile.ZipFile(io.BytesIO(desk.get(f"/t/{cup.id}/desk/site.zip").getvalue()))
    assert site.read("regulations.pdf") == RED
    assert b'href="regulations.pdf"' in site.read("index.html")
    export = io.BytesIO(desk.get(f"/clubs/{club.pk}/export.json").getvalue())
    delete_club(club=club, name=club.name)
    assert not Rulebook.objects.exists()
    archive.read_club(export, owner=owner)
    assert read(cup.id).getvalue() == RED
