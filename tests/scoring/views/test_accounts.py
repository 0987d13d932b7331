import pytest
from django.contrib.auth import get_user

from scoring.models import Install, Role, User
from scoring.services.accounts import issue_setup_secret
from tests.factories import PASSWORD, ClubFactory, UserFactory

pytestmark = pytest.mark.django_db
RAUL = {"username": "Raúl", "password": PASSWORD, "again": PASSWORD}


def test_the_printed_link_makes_the_owner_once(client, owner):
    demo = ClubFactory()
    link = f"/setup/{issue_setup_secret()}/"

    client.post(link, RAUL)

    raul = get_user(client)
    assert raul.is_superuser
    assert [(m.club, m.role) for m in raul.memberships.all()] == [(demo, Role.OWNER)]
    client.logout()
    assert client.post(link, RAUL | {"username": "eva"}).status_code == 404
    assert User.objects.count() == 2


def test_a_slip_on_the_form_does_not_spend_the_link(client):
    link = f"/setup/{issue_setup_secret()}/"

    assert client.post(link, RAUL | {"password": "9", "again": "9"}).status_code == 422
    assert client.post(link, RAUL).status_code == 302


def test_only_the_newest_link_works(client):
    assert client.get("/setup/guess/").status_code == 404
    old = issue_setup_secret()
    issue_setup_secret()

    assert client.post(f"/setup/{old}/", RAUL).status_code == 404


def test_someone_who_signed_up_first_keeps_that_account_as_owner(client):
    client.post("/signup/", RAUL)
    link = f"/setup/{issue_setup_secret()}/"
    client.get(link)
    assert not get_user(client).is_superuser

    client.post(link)

    assert User.objects.get().is_superuser


@pytest.mark.parametrize("typed", ["Raúl", "RAÚL", " raúl ", "rau\u0301l"])
def test_login_whatever_the_case(client, typed):
    client.post("/signup/", RAUL)
    client.post("/logout/")
    assert client.post("/login/", {"username": typed, "password": "wrong"}).status_code == 422
    assert not get_user(client).is_authenticated

    client.post("/login/", {"username": typed, "password": PASSWORD})

    assert get_user(client).username == "raúl"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"username": "ÁNGEL"}, "username"),
        ({"username": "ana maría"}, "username"),
        ({"username": "a\0"}, "username"),
        ({"password": "password", "again": "password"}, "password"),
        ({"again": "something else"}, "again"),
    ],
)
def test_sign_up_points_at_the_field_at_fault(client, change, field):
    UserFactory(username="ángel")

    response = client.post("/signup/", RAUL | change)

    assert response.status_code == 422
    assert list(response.context["form"].errors) == [field]
    assert User.objects.count() == 1


def test_changing_the_password_needs_the_old_one_and_keeps_the_login(client, owner):
    client.force_login(owner)
    new = {"new_password1": "otra-data-más", "new_password2": "otra-data-más"}

    assert client.post("/account/", new | {"old_password": "wrong"}).status_code == 422
    client.post("/account/", new | {"old_password": PASSWORD})

    assert get_user(client).check_password("otra-data-más")


def test_the_installs_owner_alone_turns_off_sign_up_and_quick_games(client, owner):
    client.force_login(owner)
    assert client.post("/install/").status_code == 403
    assert Install.current().open_signup

    client.force_login(UserFactory(is_superuser=True))
    client.post("/install/")
    client.logout()

    assert not Install.current().quick_games
    assert "/signup/" not in client.get("/").text
    assert "Sign-up is closed" in client.post("/signup/", RAUL).text
    assert not User.objects.filter(username="raúl").exists()


def test_someone_logged_in_is_offered_no_sign_up(client):
    assert "Your account “raúl” was created." in client.post("/signup/", RAUL, follow=True).text

    assert "/signup/" not in client.get("/login/").text
    assert "log out first" in client.get("/signup/", follow=True).text
    client.post("/signup/", RAUL | {"username": "eva"})
    assert User.objects.count() == 1


def test_logging_out_says_so_once(client, owner):
    client.force_login(owner)

    pages = [client.post("/logout/", follow=True).text for _ in range(2)]

    assert ["You have logged out." in page for page in pages] == [True, False]
