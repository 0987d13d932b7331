import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.factories import PASSWORD, UserFactory


def test_an_invited_secretary_gets_in_and_back_in(page, new_page, club, owner):
    type(owner).objects.update(is_superuser=True)
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/members/")
    follow(page, "Invitar con un enlace")
    press(page, "Crear el enlace")
    guest = new_page(locale="en")
    guest.goto(page.input_value("#secret"))
    assert_accessible(page)
    for name, value in {"username": "ana", "password": PASSWORD, "again": PASSWORD}.items():
        guest.fill(f"[name={name}]", value)
    assert_accessible(guest)
    press(guest, "Join the club")
    expect(guest.get_by_role("link", name="New game")).to_be_visible()

    page.goto("/install/password/")
    page.fill("[name=username]", "ana")
    press(page, "Crear el enlace")
    guest.goto(page.input_value("#secret"))
    assert_accessible(page)
    for name in ("new_password1", "new_password2"):
        guest.fill(f"[name={name}]", "otra-clave-99")
    assert_accessible(guest)
    press(guest, "Save")
    expect(guest.get_by_role("heading", name="Your clubs")).to_be_visible()


@pytest.mark.parametrize(
    ("width", "locale", "restore"), [(360, "es", "Restaurar"), (1200, "en", "Restore")]
)
def test_the_owner_downloads_a_backup_and_restores_it(
    new_page, club, settings, tmp_path, width, locale, restore
):
    settings.DATA_DIR, settings.SENDS_MAIL, settings.HAS_OWN_WINDOW = tmp_path, True, True
    page = new_page(width, locale)
    log_in(page, UserFactory(is_superuser=True))
    for path in (
        "account/tokens",
        "account/email",
        "password",
        "install",
        "install/import",
        "install/backups",
    ):
        page.goto(f"/{path}/")
        assert_accessible(page)
    with page.expect_download() as download:
        page.click("a.primary")
    club.delete()
    page.set_input_files("[name=file]", download.value.path())
    page.check("[name=sure]")
    press(page, restore)
    expect(page.get_by_role("link", name=re.compile("^Peña"))).to_be_visible()
