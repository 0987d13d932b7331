"""What holds on every page: caching, language, failures and expired logins."""

import gzip
from unittest import mock

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import translation

from scoring.views.public import cached_page

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def test_a_page_is_rendered_once_for_each_stamp_language_variant_and_build(rf, settings):
    render = mock.Mock(return_value="Peña")

    def etag(path="/a", stamp="1", **options):
        return cached_page(rf.get(path), stamp=stamp, render=render, **options)["ETag"]

    first = etag()
    assert etag("/a?anything=1") == first
    assert render.call_count == 1
    others = [etag("/b"), etag(stamp="2"), etag(variant="by name")]
    with translation.override("es"):
        others.append(etag())
    settings.BUILD = "next"
    others.append(etag())

    assert len({first, *others}) == render.call_count == 6


def test_a_phone_that_polls_costs_one_query(client, club, django_assert_num_queries):
    page = client.get(club.get_absolute_url(), headers={"Accept-Encoding": "gzip"})
    assert club.name in gzip.decompress(page.content).decode()

    with django_assert_num_queries(1):
        again = client.get(club.get_absolute_url(), headers={"If-None-Match": page["ETag"]})

    assert (again.status_code, again["ETag"]) == (304, page["ETag"])


def test_a_public_page_holds_nothing_of_whoever_saw_it_first(client, club, owner):
    client.force_login(owner)

    page = client.get(club.get_absolute_url())

    assert not page.cookies
    for private in ("/account/", "csrf", "htmx"):
        assert private not in page.text.lower()
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_the_switch_outweighs_the_browsers_language_and_returns_to_the_page(client):
    spanish = {"Accept-Language": "es-CU"}
    assert '<html lang="es">' in client.get("/", headers=spanish).text

    back = client.get("/language/en/", headers={"Referer": "http://testserver/login/?a=1"})

    assert back.url == "/login/?a=1"
    assert '<html lang="en">' in client.get("/", headers=spanish).text


@pytest.mark.parametrize(
    "referer", ["", "http://example.org/", "http://testserver//example.org/", "home", "http://["]
)
def test_the_switch_never_leads_to_another_site(client, referer):
    assert client.get("/language/es/", headers={"Referer": referer}).url == "/"


@pytest.mark.parametrize(
    ("method", "path", "headers", "status", "words"),
    [
        ("get", "/nowhere", {}, 404, "Esto no existe"),
        ("get", "/clubs/none/", {}, 404, "Esto no existe"),
        ("get", "/logout/", {}, 405, "no se puede abrir así"),
        ("post", "/login/", {}, 403, "No se guardó nada"),
        ("get", "/", {"Host": "example.org"}, 400, "no responde a ese nombre"),
    ],
)
def test_a_failure_is_a_page_in_the_visitors_language(method, path, headers, status, words):
    visit = getattr(Client(enforce_csrf_checks=True), method)

    page = visit(path, headers={"Accept-Language": "es", **headers})

    assert page.status_code == status
    assert words in page.text
    assert "Ir a la portada" in page.text


def test_with_the_database_gone_pages_say_so_and_health_fails(client, owner):
    client.force_login(owner)
    client.raise_request_exception = False
    assert client.get("/healthz").status_code == 200

    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        page, health = client.get("/"), client.get("/healthz")

    assert (page.status_code, health.status_code) == (503, 503)
    assert "The database does not answer" in page.text


def test_a_refusal_to_htmx_leaves_the_page_in_place(client, club, outsider):
    client.force_login(outsider)

    response = client.post(f"/clubs/{club.pk}/players/", headers=HTMX)

    assert (response.status_code, response["HX-Retarget"]) == (403, "#alerts")
    assert "<html" not in response.text
    assert "HX-Request" in response["Vary"]


@pytest.mark.parametrize("path", ["/account/", "/clubs/new/"])
def test_an_expired_login_leads_back_to_the_page_that_was_on_screen(client, path):
    came_from = {"Referer": "http://testserver/desk/"}

    assert client.get(path, headers=came_from).url == f"/login/?next={path}"
    assert client.post(path, headers=came_from).url == "/login/?next=/desk/"
    assert client.post(path, headers=came_from | HTMX)["HX-Redirect"] == "/login/?next=/desk/"
