from scoring.models import Game
from scoring.services.players import add_player
from tests.browser.helpers import assert_accessible, log_in, press

JOSE = "José García"


def test_namesakes_are_seated_by_licence_by_tap_and_by_answering(new_page, club, owner):
    for said in (
        {"name": JOSE, "home_club": "Cerro", "licence": "CU 41"},
        {"name": JOSE, "home_club": "Regla"},
        {"name": "Ñico"},
    ):
        add_player(club=club, user=owner, namesake=True, **said)
    log_in(page := new_page(locale="en"), owner)
    page.goto(f"/clubs/{club.pk}/games/new/")
    page.fill("[name=seat_1]", "cu 4")
    page.locator("#completions").get_by_text(f"{JOSE} (Cerro)").click()
    for seat, name in ((2, "jose garcia"), (3, "Nico"), (4, "Eva")):
        page.fill(f"[name=seat_{seat}]", name)
    press(page, "Start")
    assert_accessible(page)

    page.get_by_role("radio", name=f"{JOSE} (Regla)").check()
    page.get_by_role("radio", name="Ñico").check()
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press("Enter")
    assert not club.players.filter(name="Eva").exists()
    page.wait_for_selector("button[aria-busy]", state="detached")
    press(page, "Go on as marked")
    page.wait_for_selector("[data-key]")

    seated = [seat.player.name for seat in Game.objects.get().seats.all()]
    assert seated == [f"{JOSE} (Cerro)", f"{JOSE} (Regla)", "Ñico", "Eva"]
