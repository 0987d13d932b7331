import datetime
import os
import re

import pytest
from django.conf import settings
from django.test import Client

from tests.tournaments.old_games import sheet_of
from tournaments.views import imports, progress, rounds

GAMES = [(datetime.date(2020, 1, 13), "Ana", "Luis", "Eva", "Raúl", 200, n) for n in range(3)]
WARNING = "This takes a while"


@pytest.fixture
def watch(client, owner, monkeypatch):
    """`watch(url)` gives a list of what that address answers after each note, in Spanish."""
    client.force_login(owner)
    other_tab = Client(headers={"Accept-Language": "es"})
    other_tab.force_login(owner)

    def start(url):
        told, write = [], progress.Path.write_text

        def write_and_ask(file, text):
            write(file, text)
            told.append(other_tab.get(url).json()["text"])

        monkeypatch.setattr(progress, "EVERY", 0)
        monkeypatch.setattr(progress.Path, "write_text", write_and_ask)
        return told

    return start


def test_an_import_tells_its_rows_and_its_games(client, club, watch):
    page = client.post(f"/clubs/{club.pk}/files/", {"pasted": sheet_of(GAMES)}, follow=True)
    url, shown = page.request["PATH_INFO"], re.search(r'name="import" value="(\w+)"', page.text)
    told = watch(f"{url}progress/")
    assert client.post(url, {"rules": "cuban", "import": shown[1]}).status_code == 302
    read = [f"Filas leídas: {n} de 3." for n in (1, 2, 3)]
    assert told == [*read, "Guardando los juegos: 3 de 3."]
    assert client.get(f"{url}progress/").json() == {}


def test_a_draw_tells_its_rounds(client, event, watch):
    url = f"/t/{event(4, {'format': 'round-robin', 'league': True}).id}/desk/draw/"
    seen = re.search(r'name="seen" value="(\w+)"', client.get(url).text)[1]
    told = watch(f"{url}progress/")
    assert client.post(url, {"round": 1, "seen": seen}).status_code == 302
    saved = [f"Guardando las rondas: {n} de 3." for n in (1, 2, 3)]
    assert told == ["Rondas sorteadas: 2 de 3.", "Rondas sorteadas: 3 de 3.", *saved]
    assert client.get(f"{url}progress/").json() == {}


def test_a_note_half_written_or_left_by_a_killed_worker_says_nothing(client, owner, event):
    client.force_login(owner)
    cup = event(4, "swiss")
    file, url = (
        settings.DATA_DIR / f"progress-{cup.id}-{owner.pk}",
        f"/t/{cup.id}/desk/draw/progress/",
    )
    file.write_text("rounds-saved 2")
    assert client.get(url).json() == {}
    file.write_text("rounds-saved 2 9")
    assert client.get(url).json()["done"] == 2
    os.utime(file, (0, 0))
    assert client.get(url).json() == {}


def test_with_no_script_only_long_work_is_announced(client, owner, club, event, monkeypatch):
    client.force_login(owner)
    draw = f"/t/{event(4, {'format': 'round-robin', 'league': True}).id}/desk/draw/"
    preview = client.post(f"/clubs/{club.pk}/files/", {"pasted": sheet_of(GAMES)}).url
    assert [WARNING in client.get(url).text for url in (draw, preview)] == [False, False]
    monkeypatch.setattr(rounds, "MANY_MATCHES", 6)
    monkeypatch.setattr(imports, "MANY_ROWS", 3)
    assert [WARNING in client.get(url).text for url in (draw, preview)] == [True, True]
