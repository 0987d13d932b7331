"""Password links, through a real SMTP server on loopback."""

import re
import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from tests.answers import told
from tests.computer import free_port
from tests.factories import PASSWORD, UserFactory
from tournaments.project import environment

PUBLIC = "https://domino.example.org"


class Postman:
    def __init__(self):
        self.mails, self.refuses = [], ""

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.refuses == "sender":
            return "530 Authentication required"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refuses == "recipient":
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refuses == "text":
            return "554 Looks like spam"
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def port(db, settings, monkeypatch):
    """Where the site sends mail. Nothing listens there yet."""
    monkeypatch.setenv("DOBLENUEVE_MAIL", f"smtp://127.0.0.1:{(port := free_port())}")
    for name, value in environment.mail(PUBLIC).items():
        setattr(settings, name, value)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, PUBLIC
    UserFactory(username="ana", email="ana@example.org")
    UserFactory(username="eva")
    return port


@pytest.fixture
def postman(port):
    server = Controller(Postman(), hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    yield server.handler
    server.stop()


def ask(name, **more):
    return Client().post("/password/", {"username": name, **more}, follow=True)


def answer_for_all():
    """The same for an account with an e-mail, one without, and none."""
    [answer] = {
        (page.status_code, *told(page), *page.context["form"].non_field_errors())
        for page in map(ask, ("Ana", "eva", "nobody"))
    }
    return answer


def test_the_mail_arrives_and_its_link_works_once(postman, client):
    status, (_level, words) = answer_for_all()
    assert (status, "the mail server was asked" in words) == (200, True)

    [mail] = postman.mails
    assert (mail["To"], mail["From"]) == ("ana@example.org", "doblenueve@domino.example.org")
    [link] = re.findall(rf"{PUBLIC}(\S+)", mail.get_content())
    new = {"new_password1": "otra-clave-99", "new_password2": "otra-clave-99"}
    client.post(client.get(link).url, new)
    assert Client().login(username="ana", password="otra-clave-99")
    assert "This link was used" in Client().get(link).text


def test_a_repeat_sends_one_mail(postman):
    first, again = (told(ask("ana", form_key="k")) for _ in range(2))

    assert first == again != []
    assert len(postman.mails) == 1


def test_a_server_that_is_down_is_admitted_for_every_name_and_costs_no_try(port):
    for _ in range(4):
        status, words = answer_for_all()
        assert (status, "no link was sent" in words) == (409, True)


def test_a_server_that_never_answers_is_given_up(port, settings):
    assert 0 < settings.EMAIL_TIMEOUT <= 10
    settings.EMAIL_TIMEOUT = 0.1
    with socket.create_server(("127.0.0.1", port)):
        assert "no link was sent" in answer_for_all()[1]


def test_a_server_that_refuses_us_is_admitted_for_every_name(postman):
    postman.refuses = "sender"

    assert "no link was sent" in answer_for_all()[1]


@pytest.mark.parametrize("what", ["recipient", "text"])
def test_a_refusal_of_one_mail_is_logged_and_gives_no_account_away(postman, caplog, what):
    postman.refuses = what

    _status, (_level, words) = answer_for_all()

    assert "If none comes" in words
    assert not postman.mails
    assert "did not take the password link for ana" in caplog.text


def test_setting_an_address_needs_the_password_and_says_what_it_did(port, client):
    client.login(username="eva", password=PASSWORD)

    def save(email, password=PASSWORD):
        return client.post("/account/email/", {"email": email, "password": password}, follow=True)

    assert save("eva@example.org", "no").status_code == 422
    assert told(save("eva@example.org")) == [("success", "Your e-mail is now eva@example.org.")]
    assert told(save("eva@example.org")) == [("info", "There was nothing new to save.")]
    assert told(save("")) == [("success", "Your e-mail was removed.")]
