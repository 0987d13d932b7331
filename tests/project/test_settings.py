import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from tournaments.project import settings as module


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**env):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        for name, value in {"DOBLENUEVE_DATA": str(tmp_path / "data"), **env}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(module.__file__)

    return load


def test_the_secret_key_is_made_when_first_needed_and_then_kept(settings_with, tmp_path):
    first = settings_with()
    assert not (tmp_path / "data").exists()

    assert str(first["SECRET_KEY"]) == str(settings_with()["SECRET_KEY"])
    assert str(first["SECRET_KEY"]) == (tmp_path / "data" / "secret-key").read_text()
    assert settings_with(DOBLENUEVE_SECRET_KEY="shared")["SECRET_KEY"] == "shared"


def test_https_settings_follow_the_public_address(settings_with):
    assert "SESSION_COOKIE_SECURE" not in settings_with(DOBLENUEVE_URL="http://mesa.local:8000")

    hosted = settings_with(DOBLENUEVE_URL="https://Domino.example.org/")

    assert hosted["SESSION_COOKIE_SECURE"]
    assert hosted["CSRF_TRUSTED_ORIGINS"] == ["https://domino.example.org"]
    assert "domino.example.org" in hosted["ALLOWED_HOSTS"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DOBLENUEVE_URL", "https://example.org/domino"),
        ("DOBLENUEVE_URL", "https://example.org:port"),
        ("DATABASE_URL", "mysql://example.org/domino"),
    ],
)
def test_an_address_that_cannot_work_is_refused_by_name(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        settings_with(**{name: value})


def test_only_a_servers_workers_pool_their_connections(settings_with):
    def database(**env):
        return settings_with(DATABASE_URL="postgres:///domino?sslmode=require", **env)["DATABASES"]

    assert database()["default"]["OPTIONS"] == {"sslmode": "require"}
    assert not database()["default"]["DISABLE_SERVER_SIDE_CURSORS"]

    served = database(DOBLENUEVE_LISTENING="http://127.0.0.1:8001", DOBLENUEVE_PGBOUNCER="yes")
    assert served["default"]["OPTIONS"].keys() == {"sslmode", "pool"}
    assert served["default"]["DISABLE_SERVER_SIDE_CURSORS"]
