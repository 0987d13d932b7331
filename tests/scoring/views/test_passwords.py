"""New passwords, what they end, and API tokens."""

import re

import pytest
from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError, call_command
from django.test import Client

from scoring.models import ApiToken
from scoring.services.accounts import create_account
from scoring.services.passwords import reset_path
from scoring.services.tokens import issue_token, user_of_token
from tests.answers import secret_on, told, whole_database
from tests.factories import PASSWORD, UserFactory
from tournaments.management.commands import changepassword as our_command

NEW = {"new_password1": "otra-clave-99", "new_password2": "otra-clave-99"}
ENDED = "The password was changed, and the account's other logins have ended."


@pytest.fixture
def ana(db, client):
    """She is logged in on `client`."""
    client.force_login(user := UserFactory(username="ana"))
    return user


@pytest.fixture
def command(monkeypatch):
    monkeypatch.setattr(our_command, "open_data", lambda must_exist: None)
    monkeypatch.setattr(changepassword.Command, "_get_pass", lambda *prompt: "otra-clave-99")
    return lambda name: call_command("changepassword", name)


def choose_password(link, browser=None):
    browser = browser or Client()
    return browser.post(browser.get(link, follow=True).request["PATH_INFO"], NEW, follow=True)


def is_logged_in(browser):
    return browser.get("/account/").status_code == 200


def test_a_reset_by_link_ends_other_logins_and_tokens_and_says_so(client, ana, outsider):
    token, foreign, browser = issue_token(user=ana), issue_token(user=outsider), Client()
    link = reset_path(ana)
    assert "It also revokes its API tokens." in browser.get(link, follow=True).text

    assert told(choose_password(link, browser)) == [
        ("success", f"{ENDED} 1 API token was revoked.")
    ]

    assert (is_logged_in(browser), is_logged_in(client)) == (True, False)
    assert (user_of_token(token=token), user_of_token(token=foreign)) == (None, outsider)
    assert "This link was used" in choose_password(link).text


def test_a_reset_in_a_browser_that_is_logged_in_stays_logged_in(client, ana):
    assert told(choose_password(reset_path(ana), client)) == [("success", ENDED)]
    assert is_logged_in(client)


def test_the_command_ends_logins_and_tokens_and_says_so(client, ana, command):
    token = issue_token(user=ana)

    assert command("Ana") == f"{ENDED} 1 API token was revoked."

    assert not is_logged_in(client)
    assert not user_of_token(token=token)
    assert client.login(username="ana", password="otra-clave-99")
    with pytest.raises(CommandError, match="No account is called “eva”"):
        command("eva")


def test_the_first_password_of_an_account_made_for_a_token_keeps_it(db, command):
    token = issue_token(user=create_account(username="bot", password=None))

    assert command("bot").endswith("1 API token still works.")
    assert user_of_token(token=token)


@pytest.mark.parametrize(
    ("ticked", "words"), [({}, "still works"), ({"revoke": "on"}, "was revoked")]
)
def test_changing_it_ends_other_logins_and_offers_to_revoke_tokens(client, ana, ticked, words):
    assert 'name="revoke"' not in client.get("/account/").text
    token, other = issue_token(user=ana), Client()
    other.force_login(ana)
    assert 'name="revoke"' in client.get("/account/").text

    answer = client.post("/account/", NEW | {"old_password": PASSWORD} | ticked, follow=True)

    assert told(answer) == [("success", f"{ENDED} 1 API token {words}.")]
    assert (is_logged_in(client), is_logged_in(other)) == (True, False)
    assert bool(user_of_token(token=token)) != bool(ticked)


def test_with_no_mail_the_link_comes_from_the_owner_or_the_servers_window(ana, settings, capsys):
    (browser := Client()).force_login(UserFactory(is_superuser=True))
    link = secret_on(browser.post("/install/password/", {"username": "ana"}))
    assert told(choose_password(link)) == [("success", ENDED)]
    assert Client().post("/password/", {"username": "ana"}).status_code == 409

    settings.HAS_OWN_WINDOW = True
    answer = Client().post("/password/", {"username": "ana"}, follow=True).text

    [link] = re.findall(r"/password/\S+", capsys.readouterr().out)
    assert "own window" in answer
    assert link not in answer
    assert told(choose_password(link)) == [("success", ENDED)]


def test_a_repeat_makes_no_second_token_and_it_is_stored_nowhere(client, ana):
    sent = {"label": "Web", "form_key": "k"}
    token = secret_on(client.post("/account/tokens/", sent))

    again = client.post("/account/tokens/", sent, follow=True)

    assert (ApiToken.objects.count(), user_of_token(token=token)) == (1, ana)
    assert "cannot be shown again" in again.text
    assert token not in again.text + whole_database()


def test_revoking_names_the_token_and_says_nothing_if_nothing_went(client, ana, outsider):
    token = issue_token(user=ana, label="Web")
    url = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    (browser := Client()).force_login(outsider)

    assert told(browser.post(url, follow=True)) == []
    assert told(client.post(url, follow=True)) == [("success", "The token “Web” was revoked.")]
    assert told(client.post(url, follow=True)) == []
    assert not user_of_token(token=token)
