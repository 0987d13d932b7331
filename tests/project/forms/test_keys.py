"""What a form's key does, and what it leaves alone."""

from datetime import timedelta

import pytest
from django.template import engines
from django.test import Client
from django.utils import timezone

from scoring.models import Club, SentForm, User
from scoring.services import sent_forms
from tests.answers import told, whole_database
from tests.factories import PASSWORD, UserFactory
from tests.lifelike import ids_in, whole_club
from tests.no_script import boxes_of
from tests.project.url_table import fill, pages

NEW = "/clubs/new/"


@pytest.fixture
def form(db, client):
    client.force_login(UserFactory())
    return boxes_of(client.get(NEW)) | {"name": "El Patio"}


def test_a_fresh_form_acts_again_and_so_does_one_with_no_key(client, form):
    keyless = {name: value for name, value in form.items() if name != "form_key"}
    fresh = boxes_of(client.get(NEW)) | {"name": "El Patio"}

    made = [client.post(NEW, each).url for each in (form, form, fresh, keyless, keyless)]

    assert made[0] == made[1]
    assert len(set(made)) == Club.objects.count() == 4


def test_a_page_kept_by_the_back_button_acts_with_something_else_typed(client, form):
    for name in ("El Patio", "La Esquina"):
        client.post(NEW, form | {"name": name})

    assert Club.objects.count() == 2


def test_a_refused_form_is_judged_again(client, form):
    for _again in range(2):
        assert client.post(NEW, form | {"name": ""}).status_code == 422

    assert not SentForm.objects.exists()


def test_a_form_that_met_the_login_page_acts_afterwards(client, form):
    client.logout()
    assert client.post(NEW, form).url.startswith("/login/")
    client.force_login(User.objects.get())

    client.post(NEW, form)

    assert Club.objects.count() == 1


def test_a_form_that_crashed_may_be_sent_again(client, form, monkeypatch):
    client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("scoring.services.clubs.create_club", lambda **_values: 1 / 0)
        assert client.post(NEW, form).status_code == 500

    assert client.post(NEW, form).status_code == 302


def test_keys_expire_and_are_cleared_away(client, form):
    client.post(NEW, form)
    client.post(NEW, form | {"name": "La Esquina"})
    assert SentForm.objects.first().expires_at < timezone.now() + timedelta(days=1)
    SentForm.objects.update(expires_at=timezone.now())

    client.post(NEW, form)

    assert (Club.objects.count(), SentForm.objects.count()) == (3, 1)


def test_a_repeat_of_one_that_never_finished_says_so_and_does_nothing(client, form, monkeypatch):
    client.post(NEW, form)
    SentForm.objects.update(answer=None)
    monkeypatch.setattr(sent_forms, "PATIENCE", 0.01)

    answer = client.post(NEW, form)

    assert (answer.status_code, "will not be done twice" in answer.text) == (202, True)
    assert Club.objects.count() == 1


def test_a_sign_up_whose_answer_was_lost_logs_in_and_stores_no_password(db, client):
    typed = {"username": "nena", "password": PASSWORD, "again": PASSWORD}
    sent = boxes_of(client.get("/signup/")) | typed
    Client().post("/signup/", sent)

    page = client.post("/signup/", sent, follow=True)

    assert page.wsgi_request.user.username == "nena"
    assert told(page) == [("success", "Your account “nena” was created.")]
    assert PASSWORD not in whole_database()


def test_a_repeat_logs_nobody_in_once_the_password_has_changed(db, client):
    user = UserFactory()
    sent = boxes_of(client.get("/login/")) | {"username": user.username, "password": PASSWORD}
    Client().post("/login/", sent)
    user.set_password("otra-clave-99")
    user.save()

    assert not client.post("/login/", sent, follow=True).wsgi_request.user.is_authenticated


def test_no_page_that_may_be_kept_for_others_holds_a_key(owner, client):
    ids, keyed = ids_in(whole_club(owner)), {}
    for name, path in pages():
        if b'name="form_key"' in (page := client.get(fill(path, ids))).getvalue():
            keyed[name] = page.headers

    assert {"home", "login", "signup"} <= keyed.keys()
    for name, headers in keyed.items():
        assert "Cookie" in headers["Vary"], name
        assert "ETag" not in headers, name
    with pytest.raises(LookupError):
        engines["django"].from_string("{% form_key %}").render()
