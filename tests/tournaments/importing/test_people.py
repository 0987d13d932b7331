"""Who the names and licences of a file are."""

import pytest

from scoring.models import Player
from scoring.services.players import build_player, save_players
from tests.tournaments.importing.upload import Upload
from tournaments.models import Import, Tournament
from tournaments.services.club.imports import undo_import

LIST = (
    "Nombre,Apodo,Nº de licencia,Club de origen\n"
    "José García,Cheo,101,Cerro\nJosé García,Pepe,102,\nAna,,103,\nEva,,CU-7,Vedado\n"
)
GAME = "Fecha,Pareja A,Pareja B,Resultado\n17/11/2025,José García y Ana,Eva y Luis,200-143\n"


def roster():
    return sorted(Player.objects.values_list("name", "licence", "home_club"))


def test_a_list_has_licences_and_namesakes_and_can_be_brought_again(run):
    for _again in "12":
        assert run(LIST + "\n" * int(_again))[0] == 0
        assert roster() == [
            ("Ana", "103", ""),
            ("Eva", "CU-7", "Vedado"),
            ("José García (Cheo)", "101", "Cerro"),
            ("José García (Pepe)", "102", ""),
        ]


@pytest.mark.parametrize(
    ("column", "marks", "count"),
    [("Apodo", ["Cheo", "Pepe"], 2), ("Licencia", ["1", "2"], 2), ("Club", ["Cerro", "Regla"], 2),
     ("Apodo", ["", "Cheo", "cheo"], 1), ("Licencia", ["pendiente", "-"], 1)],
)  # fmt: skip
def test_one_name_with_different_marks_is_two_people(run, column, marks, count):
    code, table, _said = run(f"Nombre,{column}\n" + "".join(f"José,{m}\n" for m in marks))
    assert (code, len(table)) == (0, count)


@pytest.mark.parametrize(
    "text",
    [
        "Jugador 1,Jugador 2,Rival 1,Rival 2,Puntos,Puntos rival\n102,103,101,cu-7,200,143",
        "Jugador 1,Jugador 2,Rival 1,Rival 2,Puntos,Puntos rival\n102,Ana,Cheo,Eva,200,143",
        "Licencia 1,Licencia 2,Licencia 3,Licencia 4,Resultado\n102,103,101,CU-7,200-143",
        "Pareja A,Pareja B,Resultado\n102 / 103,101 y CU-7,200-143",
        "J1,Lic,J2,Lic,J3,Lic,J4,Lic,Resultado\nJosé García,102,Ana,,J. García,101,Eva,,200-143",
    ],
)
def test_a_licence_finds_its_player_in_a_file_of_games(run, text):
    run(LIST)
    code, table, said = run(text)
    assert code == 0, said
    won = {name: figures[:2] for name, figures in table.items()}
    assert won == {
        "José García (Pepe)": (1, 1), "Ana": (1, 1), "José García (Cheo)": (1, 0), "Eva": (1, 0),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GAME.replace("José García", "CU-8"), "No player has the licence “CU-8”"),
        ("Nombre,Licencia\nEva,103", "Line 2: Licence 103 belongs to Ana."),
        ("Nombre,Licencia\nZoe,9\nLeo,9", "Line 3: Licence 9 belongs to Zoe."),
    ],
)
def test_a_licence_that_is_nobodys_or_anothers_is_refused(run, text, fault):
    run(LIST)
    code, _table, said = run(text)
    assert (code, fault in said) == (1, True), said


def test_a_name_that_fits_two_is_refused_with_the_choices_or_asked(run, desk, club):
    run(LIST, club=club.pk)
    code, _table, said = run(GAME, club=club.pk)
    assert (code, "may be: José García (Cheo), José García (Pepe)" in said) == (1, True)
    flags = "--player", "José García=Pepe", "--dry-run"
    assert run(GAME, *flags, club=club.pk)[1]["José García (Pepe)"][0] == 1
    upload = Upload(desk, f"/clubs/{club.pk}/files/", GAME)
    assert upload.send(**{"name:jose garcia": "same"}) == upload.send() == 422
    assert upload.send(**{"name:jose garcia": "José García (Cheo)"}) == 302
    assert club.players.get(licence="101").seats.count() == 1
    later = "24/11/2025,Pepe y Ana,Eva y Luis,200-1"
    assert run(GAME + later, club=club.pk)[1]["Ana"][0] == 2


def test_a_known_player_gains_a_licence_until_that_is_undone(run):
    run("Nombre\nJosé García\nAna")
    before = roster()
    code, _table, said = run(LIST)
    assert (code, "“José García (Cheo, 101, Cerro)” may be: José García" in said) == (1, True)
    both = [f"--player=José García ({m})=José García" for m in ("Pepe, 102", "Cheo, 101, Cerro")]
    assert "cannot have two licences" in run(LIST, *both)[2]
    assert run(LIST, both[0])[0] == 0
    assert Player.objects.get(licence="102").origin == Player.objects.get(licence="103").origin
    assert len(roster()) == 4
    undo_import(batch=Import.objects.latest("created_at"), user=None)
    assert roster() == before


@pytest.mark.parametrize(("known", "written"), [("Ñico", "Nico"), ("Pena", "Peña")])
def test_n_is_not_enye(run, desk, club, known, written):
    run(f"Nombre\n{known}", club=club.pk)
    text = GAME.replace("José García", written)
    page = Upload(desk, f"/clubs/{club.pk}/files/", text).page.text
    assert f"Is “{written}” the same person as “{known}”?" in page
    assert written not in run(text, "--player", f"{written}={known}", "--dry-run", club=club.pk)[1]
    _code, table, said = run(text, club=club.pk)
    assert (table[written][0], table[known][0], f"{written}={known}" in said) == (1, 0, True)


@pytest.mark.parametrize(
    "text",
    [
        "Jugador 1,Licencia,Jugador 2,Licencia\nJ. García,101,José García,102",
        "Licencia 2,Licencia 1,Jugador 1,Jugador 2\n102,101,,José García",
        "Pareja,Licencias\nJosé García y José García,101 / 102",
    ],
)
def test_entrants_are_found_and_made_by_their_licences(desk, club, event, text):
    cup = event(0, "swiss")
    save_players(club, [build_player(club, "José García", licence="101")])
    assert Upload(desk, f"/t/{cup.id}/desk/entrants/import/", text).send() == 302
    assert Tournament.objects.get().entrants.get().name == "José García (101) / José García (102)"
