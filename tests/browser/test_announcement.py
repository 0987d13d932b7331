import zipfile

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.browser.pdf import Printout
from tests.lifelike import SECRETS, lifelike_club
from tests.tournaments.event import Event, ok
from tournaments.models import Match, Registration

PAIRS = [("Caridad", "Lázaro"), ("Ofelia", "Ramón"), ("Nieves", "Rogelio"), ("Zoila", "Arsenio")]


def test_from_the_announcement_to_the_report(new_page, api, club, owner):
    cup, desk, phone = (
        Event(api, club, 0, "round-robin"),
        new_page(width=1200, locale="en"),
        new_page(),
    )
    log_in(desk, owner)
    desk.goto(f"/t/{cup.id}/desk/")
    follow(desk, "Or announce it, and let them register")
    for label, value in {
        "Venue": "Peña del Vedado",
        "Fee for each entrant": "33.35",
        "Currency": "CUP",
        "Categories": "Veteranos",
        "Places": "3",
    }.items():
        desk.get_by_label(label, exact=True).fill(value)
    desk.get_by_label("Players can register themselves").check()
    assert_accessible(desk)
    press(desk, "Save")
    desk.wait_for_url("**/registrations/")

    links = []
    for number, (first, second) in enumerate(PAIRS):
        phone.goto(f"/t/{cup.id}/about/")
        follow(phone, "Inscribirme" if number < 3 else "Apuntarme en la lista de espera")
        for name, value in {
            "first": first,
            "second": second,
            "contact": f"555-010{number}",
        }.items():
            phone.fill(f"[name={name}]", value)
        phone.get_by_label("Veteranos").set_checked(number > 1)
        if number == 3:
            assert_accessible(phone)
        press(phone, "Inscribirme")
        links.append(phone.input_value("#own-link"))
    expect(phone.locator("#status")).to_contain_text("número 1")
    assert_accessible(phone)
    phone.goto(links[1])
    phone.get_by_text("Cambiar o cancelar", exact=True).click()
    phone.get_by_text("Cancelar la inscripción").click()
    assert_accessible(phone)
    press(phone, "Cancelar y ceder la plaza")
    phone.goto(f"/t/{cup.id}/about/")
    expect(phone.locator("#entered")).to_contain_text("Zoila / Arsenio")
    assert_accessible(phone)

    entered = [" / ".join(pair) for pair in PAIRS if pair != PAIRS[1]]
    desk.reload()
    for count, name in enumerate(entered, 1):
        press(desk, f"Mark paid: {name}")
        expect(desk.locator("#fees h2")).to_contain_text(f"{count} / 3")
    expect(desk.locator("#fees h2")).to_contain_text("100.05 CUP")
    assert_accessible(desk)
    follow(desk, "Prizes and categories")
    for name, value in {
        "0-share": "70",
        "1-share": "30",
        "2-place": "1",
        "2-thing": "Una botella",
    }.items():
        desk.fill(f"[name=prize-{name}]", value)
    desk.select_option("[name=prize-2-category]", "Veteranos")
    press(desk, "Save")
    follow(desk, "Desk")
    follow(desk, "Check-in")
    for count, name in enumerate(entered, 1):
        press(desk, f"Here: {name}")
        expect(desk.locator("#check-in h2")).to_contain_text(f"{count} / 3")
    press(desk, "Start with those who are here")

    cup.seeds = {each["id"]: seed for seed, each in enumerate(ok(api.get(f"{cup.url}/entrants")))}
    cup.ids = {seed: entrant for entrant, seed in cup.seeds.items()}
    cup.finish()
    cup.beat(0, 1, 200, 120, reason="Miscopied")
    ok(cup.about(2, "penalties", points=10, reason="Signals"))
    desk.goto(f"/t/{cup.id}/desk/")
    follow(desk, "Prizes")
    expect(desk.locator("#prizes .num")).to_have_text(["70.04 CUP", "30.01 CUP", ""])
    assert_accessible(desk)
    phone.goto(f"/t/{cup.id}/prizes/")
    expect(phone.locator("#prizes")).to_contain_text("Nieves / Rogelio Una botella")
    assert_accessible(phone)
    desk.goto(f"/t/{cup.id}/desk/print/report/")
    assert_accessible(desk)
    report = Printout(desk)
    report.assert_whole(desk, "tbody tr")
    for words in (
        "Podium1.Caridad/Lázaro",
        "70.04CUP",
        "Round3",
        "Signals",
        "Miscopied",
        "Referee",
    ):
        assert words in "".join(report.texts)


def test_the_static_site_opens_from_disk(browser, transactional_db, client, owner, tmp_path):
    club = lifelike_club(owner)
    client.force_login(owner)
    private = [
        *SECRETS,
        *Match.objects.values_list("link", flat=True),
        Registration.objects.get().link,
    ]
    for name, url in (
        ("season", f"/seasons/{club.seasons.get().pk}/site.zip"),
        ("event", f"/t/{club.tournaments.get().pk}/desk/site.zip"),
    ):
        (tmp_path / "site.zip").write_bytes(client.get(url).getvalue())
        folder = tmp_path / name
        zipfile.ZipFile(tmp_path / "site.zip").extractall(folder)
        files = {path.as_uri() for path in folder.iterdir()}
        page, asked = browser.new_page(viewport={"width": 360, "height": 740}), set()
        page.on("request", lambda request, asked=asked: asked.add(request.url))
        for path in folder.glob("*.html"):
            page.goto(path.as_uri())
            asked.update(page.eval_on_selector_all("[href]", "all => all.map((each) => each.href)"))
            assert not [secret for secret in [*private, "<b>Pepe"] if secret in path.read_text()]
        assert asked == files
        page.goto((folder / "index.html").as_uri())
        assert_accessible(page)
        page.close()
