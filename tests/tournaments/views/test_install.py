"""What the pages of the install's owner say they did."""

import pytest

from tests.answers import told
from tests.factories import UserFactory
from tournaments.install import addresses


@pytest.fixture(autouse=True)
def _as_its_owner(db, client, settings, tmp_path):
    settings.DATA_DIR, settings.HAS_OWN_WINDOW = tmp_path, True
    client.force_login(UserFactory(is_superuser=True))


def test_the_settings_say_what_changed_or_that_nothing_did(client):
    first, again = (client.post("/install/", {"quick_games": "on"}, follow=True) for _ in range(2))

    assert told(first) == [("success", "Sign-up is closed. Invitations still make accounts.")]
    assert told(again) == [("info", "There was nothing new to save.")]


def test_the_switch_waits_for_the_restart_and_then_says_how_things_stand(client, monkeypatch):
    came_from = {"Referer": "http://testserver/account/"}
    waiting = client.post("/install/phones/", {"phones": "on"}, headers=came_from).url
    assert "is restarting" in client.get(waiting).text

    monkeypatch.setenv(addresses.LISTENING, "http://192.168.1.20:8000")

    assert (back := client.get(waiting, follow=True)).request["PATH_INFO"] == "/account/"
    assert told(back) == [("success", "Phones on this Wi-Fi can come in.")]
    assert client.get("/install/phones/?back=//example.org/").url == "/install/"


def test_a_switch_that_changes_nothing_promises_no_restart(client):
    page = client.post("/install/phones/", {"phones": "off"}, follow=True).text

    assert "is restarting" not in page
    assert "Phones are kept out" in page


def test_backups_promise_no_copy_that_is_not_made(client, settings, tmp_path):
    settings.AUTOMATIC_BACKUPS = False

    page = client.post("/install/backups/", {"folder": tmp_path}, follow=True)

    assert told(page) == [("success", f"The folder for automatic copies is {tmp_path}.")]
    assert "Automatic copies are turned off" in page.text
    assert "A copy makes itself" not in page.text
    assert "Or an automatic copy" not in page.text
