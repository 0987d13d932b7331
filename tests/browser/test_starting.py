"""A tournament from a template, the club's own, and its PDF."""

from pathlib import Path

import pytest
from django.utils.translation import gettext, override
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.pictures import a_pdf
from tournaments.models import Tournament

LONG = "Juan Carlos Rodríguez Fernández / María de los Ángeles Pérez Domínguez"
PAIRS = "\n".join([LONG, *(f"Pareja {letter}" for letter in "BCDEFGHIJKLMNOP")])
SCREENS = pytest.mark.parametrize(
    ("width", "locale"), [(360, "es"), (1280, "en")], ids=["phone", "desktop"]
)


def words_in(locale):
    def say(english):
        with override(locale):
            return gettext(english)

    return say


@SCREENS
def test_from_a_card_to_the_clubs_own_template(new_page, club, owner, width, locale):
    page, say = new_page(width, locale), words_in(locale)
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/tournaments/new/")
    assert_accessible(page)
    page.get_by_role("link", name=say("A club's afternoon")).click()
    assert_accessible(page)
    page.fill("[name=target]", "175")
    page.locator("[name=target]").blur()
    expect(page.locator("#summary")).to_contain_text("175")
    page.fill("[name=target]", "")
    for box, typed in {"name": "Copa", "pasted": PAIRS, "tables": "3", "hours": "5,5"}.items():
        page.fill(f"[name={box}]", typed)
    press(page, say("How long will it take?"))
    expect(page.locator("#fit")).to_contain_text("7 h 50 min")
    expect(page.locator("#fit")).to_be_in_viewport()
    assert_accessible(page)
    page.fill("[name=tables]", "4")
    press(page, say("Create the tournament"))
    expect(page.locator("#names-question")).to_be_in_viewport()
    press(page, say("That is right: save it"))
    expect(page.locator("#messages")).to_contain_text("5 h 20 min")
    cup = Tournament.objects.get()

    page.goto(f"/t/{cup.pk}/desk/settings/")
    follow(page, say("Your regulations (PDF)"))
    pdf = {"name": "bases.pdf", "mimeType": "application/pdf"}
    page.set_input_files("[name=pdf]", pdf | {"buffer": b"Bases del torneo"})
    press(page, say("Add the PDF"))
    expect(page.locator(".error")).to_contain_text("PDF")
    # More than a request may usually hold.
    content = a_pdf().read().ljust(3 * 1024 * 1024)
    page.set_input_files("[name=pdf]", pdf | {"buffer": content})
    press(page, say("Add the PDF"))
    expect(page.get_by_role("button", name=say("Replace the PDF"))).to_be_visible()
    assert_accessible(page)
    page.goto(f"/t/{cup.pk}/about/")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name=say("The organizer's regulations")).click()
    assert Path(download.value.path()).read_bytes() == content

    page.goto(f"/t/{cup.pk}/desk/settings/")
    follow(page, say("Save as a template"))
    page.fill("[name=name]", "Sábados")
    page.fill("[name=sentence]", "Como todos los sábados en la Peña.")
    assert_accessible(page)
    press(page, say("Save the template"))
    expect(page.locator("#messages")).to_contain_text("Sábados")
    page.goto(f"/clubs/{club.pk}/tournaments/new/")
    page.locator("a.card").first.click()
    expect(page.locator("h1")).to_have_text("Sábados")
    assert_accessible(page)


def test_the_menus_open_with_the_template_and_what_was_typed(new_page, club, owner):
    page = new_page(360, "es")
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/tournaments/new/open/")
    page.fill("[name=name]", "Abierto")
    page.fill("[name=count]", "40")
    press(page, "Ver todos los ajustes")
    expect(page.locator("[name=advance]")).to_have_value("8")
    expect(page.locator("[name=name]")).to_be_in_viewport()
    assert_accessible(page)
    page.fill("[name=rounds]", "7")
    press(page, "Crear el torneo")
    expect(page.locator("#messages")).to_contain_text("Abierto")
    swiss, finals = (stage.plan for stage in Tournament.objects.get().stages.all())
    assert (swiss.rounds, swiss.advance, finals.target, finals.third_place) == (7, 8, 300, True)
