"""Whatever goes wrong, a program gets the same shape back."""

import re
from unittest import mock

import pytest

from scoring.models import ApiToken, Club
from scoring.services.tokens import issue_token


def message_of(response, status):
    assert response.status_code == status
    return response.json()["error"]["message"]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic abc", "Bearer ñ\0"])
def test_a_caller_with_no_valid_token_is_told_how_to_get_one(client, owner, header):
    client.force_login(owner)

    response = client.get("/api/v1/clubs", headers={"Authorization": header})

    assert "doblenueve token" in message_of(response, 401)


def test_a_token_is_not_stored_and_dies_with_its_account(client, owner):
    token = issue_token(user=owner)
    headers = {"Authorization": f"Bearer {token}"}
    assert token not in str(list(ApiToken.objects.values()))
    assert client.get("/api/v1/clubs", headers=headers).status_code == 200

    owner.is_active = False
    owner.save()

    assert client.get("/api/v1/clubs", headers=headers).status_code == 401


@pytest.mark.parametrize("path", ["nowhere", "clubs/", "clubs/none", "clubs/a%00b"])
def test_an_unknown_route_or_id(api, path):
    assert "does not exist" in message_of(api.get(path), 404)


def test_a_wrong_method_names_the_right_ones(api):
    response = api.delete("clubs")

    assert "POST" in message_of(response, 405)
    assert "POST" in response["Allow"]


def test_a_body_past_the_limit(api):
    assert "2 MB" in message_of(api.post("clubs", {"name": "x" * 3_000_000}), 413)


def test_a_fault_of_ours_shows_nothing_of_itself(api):
    api.client.raise_request_exception = False

    with mock.patch("scoring.services.clubs.create_club", side_effect=KeyError("inner")):
        response = api.post("clubs", {"name": "La Esquina"})

    assert "inner" not in message_of(response, 500)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "name: is needed"),
        (b" \n", "name: is needed"),
        (b'{"name": "a",\n}', "not valid JSON: see line"),
        (b'{"name": "Pe\xf1a"}', "UTF-8"),
        (b"null", "object or list"),
        (b'"name"', "object or list"),
        (b"[]", "The body: must be an object"),
        (b'{"name": NaN}', "number"),
        (b'{"name": ' + b"9" * 5000 + b"}", "number"),
        (b"[" * 21 + b"]" * 21, "too deeply"),
        (b"[" * 100_000, "too deeply"),
        (b'{"name": "a", "name": "b"}', "given twice"),
        (b'{"name": 7}', "name: must be text"),
        (b'{"name": "\\u0000\\ud800"}', "name"),
        (b'{"name": "a", "\\ud800": 1}', "Unicode"),
        (b'{"name": "a", "is_public": "no"}', "is_public: must be true or false"),
        (b'{"name": "a", "Public": false}', "Public: is not a field"),
        (b'{"name": "a", "time_zone": "../etc"}', "not a time zone"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_body_is_explained_and_nothing_is_saved(api, body, words):
    assert words in message_of(api.post("clubs", body), 422)
    assert Club.objects.count() == 1


def test_the_field_is_named_in_the_callers_language(api, club):
    body = {"rules": "cuban", "sides": [["Ana", 7], ["Eva", "Raúl"]]}

    response = api.post(f"clubs/{club.pk}/games", body, accept_language="es-CU")

    error = {"message": "sides[0][1]: debe ser texto.", "field": "sides[0][1]"}
    assert response.json() == {"error": error}


def test_the_api_describes_itself_with_our_own_files(client):
    assert "/api/v1/clubs" in client.get("/api/v1/openapi.json").json()["paths"]
    files = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/v1/docs").text)
    assert files
    assert all(file.startswith("/static/") for file in files)
