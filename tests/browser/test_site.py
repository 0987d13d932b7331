"""What the site's own scripts do on any page."""

from django.template import engines
from playwright.sync_api import expect

from scoring.models import Club
from scoring.services.clubs import change_club
from tests.browser.helpers import assert_accessible, log_in, press
from tests.factories import PASSWORD

LONG_PAGE = """{% extends "public.html" %}{% block content %}<h1>{{ club }}</h1>
{% for row in rows %}
<details class="more"><summary>Row {{ row }}</summary><p>Why {{ row }}</p></details>
{% endfor %}{% endblock %}"""


def log_in_again(page, user):
    page.get_by_label("Usuario").fill(user.username)
    page.get_by_label("Contraseña").fill(PASSWORD)
    press(page, "Entrar")


def test_a_public_page_catches_up_by_itself_after_the_wifi_drops(page, club, owner):
    page.clock.install()
    page.goto(club.get_absolute_url())
    assert_accessible(page)
    link = page.get_by_role("link", name="Para los miembros del club")
    link.focus()

    page.context.set_offline(True)
    expect(page.get_by_text("Sin conexión")).to_be_visible(timeout=30_000)
    change_club(club=club, user=owner, name="La Esquina", time_zone="UTC", is_public=True)
    page.context.set_offline(False)

    expect(page.get_by_role("heading", name="La Esquina")).to_be_visible()
    expect(page.get_by_text("Sin conexión")).to_be_hidden()
    expect(link).to_be_focused()


def test_what_was_typed_outlives_an_expired_login(page, club, owner):
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/players/")
    page.get_by_text("Pegar una lista").click()
    page.get_by_label("Un jugador en cada línea").fill("Ana\nLuis")
    page.context.clear_cookies(name="sessionid")

    press(page, "Añadirlos todos")
    log_in_again(page, owner)
    expect(page.get_by_label("Un jugador en cada línea")).to_have_value("Ana\nLuis")
    press(page, "Añadirlos todos")
    press(page, "Está bien: guardar")

    expect(page.get_by_text("2 jugadores añadidos.")).to_be_visible()
    expect(page.get_by_label("Un jugador en cada línea")).to_have_value("")


def test_the_apis_page_works_under_the_strict_policy(page):
    page.goto("/api/v1/docs")

    page.get_by_text("Create Club").click()

    expect(page.get_by_text("The caller becomes its owner.")).to_be_visible()


def test_a_row_that_was_opened_stays_open_and_in_view_when_rows_move(page, club, monkeypatch):
    rows = list(range(40))
    template = engines["django"].from_string(LONG_PAGE)
    monkeypatch.setattr(
        "scoring.views.public.render_to_string",
        lambda name, context: template.render(context | {"rows": rows}),
    )
    page.goto(club.get_absolute_url())
    page.get_by_text("Row 30").click()

    rows[30], rows[31] = rows[31], rows[30]
    Club.objects.update(name="La Esquina", stamp="new")

    expect(page.get_by_role("heading")).to_have_text("La Esquina")
    expect(page.get_by_text("Why 30")).to_be_in_viewport()
    expect(page.get_by_text("Why 31")).to_be_hidden()
