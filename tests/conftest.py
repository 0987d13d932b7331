import json
from functools import partialmethod
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from scoring.models import Role
from scoring.services.tokens import issue_token
from scoring.views import kept_pages
from tests.factories import ClubFactory, MembershipFactory
from tests.site import Site
from tournaments.project import database_file

# Importing `wsgi` does this too. Done after connecting, it would take the file for a new one
# and close the connection in the middle of a later test.
database_file.watch()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(autouse=True)
def _clean_slate(monkeypatch):
    """No test inherits the language, time zone or cached pages of the one before."""
    monkeypatch.setattr(kept_pages, "pages", kept_pages.KeptPages())
    with translation.override("en"), timezone.override(None):
        yield


@pytest.fixture(scope="session")
def _running_site():
    with Site().running() as site:
        yield site


@pytest.fixture
def site(_running_site, transactional_db):
    """A real server on the test's own database."""
    with _running_site.opened() as site:
        yield site


@pytest.fixture
def shared():
    """Reference cases and real results, kept beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("no ../shared folder")
    return SHARED


@pytest.fixture
def club(db):
    return ClubFactory()


@pytest.fixture
def owner(club):
    return MembershipFactory(club=club).user


@pytest.fixture
def secretary(club):
    return MembershipFactory(club=club, role=Role.SECRETARY).user


@pytest.fixture
def outsider(db):
    """The owner of another club."""
    return MembershipFactory().user


class Api:
    """The API as one user calls it. Keyword arguments are headers: `accept_language="es"`."""

    def __init__(self, user):
        self.client = Client(headers={"Authorization": f"Bearer {issue_token(user=user)}"})

    def send(self, method, path, body=None, **headers):
        """Bytes go as they are; anything else, as JSON."""
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body)
        url = f"/api/v1/{path.lstrip('/')}"
        return self.client.generic(method, url, body, "application/json", headers=headers)

    get = partialmethod(send, "GET")
    post = partialmethod(send, "POST")
    put = partialmethod(send, "PUT")
    patch = partialmethod(send, "PATCH")
    delete = partialmethod(send, "DELETE")


@pytest.fixture
def api(owner):
    return Api(owner)


@pytest.fixture
def api_as(db):
    """`api_as(outsider).get(…)`"""
    return Api
