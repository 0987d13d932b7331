"""What `serve` does before it hands over to Granian."""

import io
import os
from types import SimpleNamespace
from unittest import mock

import pytest
from django.core.management import call_command

from tests.factories import UserFactory
from tournaments.install import launch
from tournaments.management import network
from tournaments.management.commands import serve


def printed_by_serve(*arguments, addresses=()):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True) for ip in addresses])
    out = io.StringIO()
    with (
        mock.patch.dict(os.environ),
        mock.patch.object(serve.server, "run"),
        mock.patch.object(serve.server, "compress_static"),
        mock.patch.object(serve, "upkeep"),
        mock.patch.object(serve, "awake"),
        mock.patch.object(serve, "open_data"),
        mock.patch.object(network, "claimable_address", lambda host, port: host),
        mock.patch("ifaddr.get_adapters", return_value=[adapter]),
    ):
        call_command("serve", *arguments, stdout=out)
        return out.getvalue(), os.environ.get("DOBLENUEVE_HOSTS")


def test_lan_shows_the_wifi_address_before_a_virtual_machines(db):
    out, hosts = printed_by_serve("--lan", addresses=["127.0.0.1", "172.17.0.1", "192.168.1.23"])

    assert "Phones on the same Wi-Fi open http://192.168.1.23:8000" in out
    assert "try http://172.17.0.1:8000" in out
    assert "█" in out
    assert hosts == "*"


def test_lan_with_no_network_says_so(db):
    assert "on no network" in printed_by_serve("--lan", addresses=["127.0.0.1"])[0]


@pytest.mark.parametrize("has_owner", [False, True])
def test_the_first_accounts_link_is_printed_until_the_install_has_an_owner(db, has_owner):
    UserFactory(is_superuser=has_owner)

    assert ("http://127.0.0.1:8000/setup/" in printed_by_serve()[0]) != has_owner


def test_links_follow_the_public_address(db, settings):
    settings.PUBLIC_URL = "https://domino.example.org"

    out, hosts = printed_by_serve("--host", "0.0.0.0")

    assert "https://domino.example.org/setup/" in out
    assert hosts is None


def test_only_a_server_with_its_own_window_is_switched_to_phones(db, client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    client.force_login(UserFactory(is_superuser=True))
    for settings.HAS_OWN_WINDOW, status in ((False, 409), (True, 302)):
        assert client.post("/install/phones/", {"phones": "on"}).status_code == status
        assert launch.choices().phones == settings.HAS_OWN_WINDOW
