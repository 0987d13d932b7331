import csv
import datetime
import io

import pytest
from openpyxl import Workbook

from scoring.models import Club, Game, Player
from scoring.services.editing import Edit
from scoring.services.players import rename_player
from scoring.services.results import set_totals
from tests.factories import MembershipFactory, PlayerFactory
from tournaments.importing.dates import readings
from tournaments.models import Import, Season
from tournaments.queries.records.seasons import SeasonTables
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.imports import undo_import
from tournaments.services.club.merging import merge_players

HEADER = "Fecha,Jugador 1,Jugador 2,Rival 1,Rival 2,Puntos,Puntos rival\n"
ROW = "17/11/2026,Ana,Luis,Eva,Raúl,200,143\n"
WON, LOST = (1, 1, 0, 200, 143), (1, 0, 1, 143, 200)
ONE_GAME = {"Ana": WON, "Luis": WON, "Eva": LOST, "Raúl": LOST}


def days():
    return [str(game.club.day_of(game.played_at)) for game in Game.objects.order_by("played_at")]


@pytest.mark.parametrize(
    "name", ["clean.csv", "excel-es.csv", "pairs-in-one-cell.csv", "unicode-text.txt"]
)
def test_the_same_three_games_however_they_were_saved(run, shared, name):
    code, table, _said = run(shared / "cases/files" / f"games-{name}")
    assert code == 0
    assert {name: row[1:4] for name, row in table.items()} == {
        "Ana": (2, 1, 493), "Luis": (2, 1, 412), "Raúl": (2, 1, 560), "Eva": (0, 3, 231),
    }  # fmt: skip
    assert days() == ["2026-11-03", "2026-11-03", "2026-11-17"]
    assert Game.objects.latest("played_at").pollona


def test_each_bad_row_is_named_and_nothing_goes_in(run, shared):
    code, _table, said = run(shared / "cases/files/games-bad-rows.csv")
    assert code == 1
    lines = said.splitlines()[1:]
    assert lines[:2] == ["Line 3: Ana is on both sides.", "Line 4: “2O5” is not a number."]
    assert lines[2].startswith("Line 5: ")
    assert not Club.objects.exists()


def test_players_keep_their_commas_and_quotes(run, shared):
    assert run(shared / "cases/files/players-commas.csv")[0] == 0
    assert set(Player.objects.values_list("name", "nickname")) == {
        ("Pérez, José", "Cheo"), ('Núñez, María "Cuca"', ""), ("O'Neill", "=El Zurdo"),
    }  # fmt: skip


def test_a_real_summer_gives_its_published_table(run, shared):
    assert run(shared / "outside/rotating-games.csv")[0] == 0
    year = {"start": datetime.date(2026, 1, 1), "end": datetime.date(2026, 12, 31)}
    season = SeasonTables(Season(club=Club.objects.get(), min_games=7, **year))
    ours = {
        frozenset(season.snapshot.name((player,)) for player in line.who): line
        for line in season.players + season.pairs
        if line.place
    }
    with (shared / "outside/rotating-table.csv").open(encoding="utf-8") as file:
        published = list(csv.DictReader(file))
    assert len(ours) == len(published) == 21
    for row in published:
        line = ours[frozenset(row["name"].split(" + "))]
        tally = line.row.tally
        figures = (
            tally.points_for,
            tally.average,
            tally.played,
            tally.won,
            tally.lost,
            tally.win_rate,
        )
        theirs = [float(value or 0) for value in list(row.values())[2:10]]
        assert [*figures, line.win_average or 0, line.loss_average or 0] == pytest.approx(theirs)


def test_a_real_night_skips_its_unplayed_game_and_a_league_names_only_pairs(run, shared):
    code, table, said = run(shared / "outside/rotating-night.csv")
    assert (code, len(table), Game.objects.count()) == (0, 23, 22)
    assert "Line 23: Skipped" in said
    code, table, _said = run(shared / "outside/pairs-games.csv", "--target", "100", club="Liga")
    assert (code, len(table), sum(row[1] for row in table.values())) == (0, 15, 164)


@pytest.mark.parametrize(
    "text",
    [
        "Score 2;Player 2B;Player 1A;Player 1B;Player 2A;Score 1\n143;Raúl;Ana;Eva;Luis;200",
        HEADER + ROW.replace("200", "2.00E+02") + "```",
        "Seat 1,Seat 2,Seat 3,Seat 4,Result\nAna,Eva,Luis,Raúl,200:143",
        "Mesa,Pareja A,Puntos,Pareja B,Puntos,Ganador\n3,Ana y Luis,200.0,Eva y Raúl,143,A",
        "Perdedores,Ganadores,En contra,A favor\nEva/Raúl,Ana/Luis,143,200",
        "J1,J2,J3,J4,Nosotros,Ellos,Tiempo\nAna,Luis,Eva,Raúl,200,143,0:45",
        f"Jugadores\n\n{HEADER}{ROW}{HEADER}Total,,,,,200,143\nHecho por Ana\n",
        "Jugador 1,Jugador 2,Puntos,Jugador 1,Jugador 2,Puntos\nAna,Luis,200,Eva,Raúl,143",
        "Pareja A,,,Pareja B\nJ 1,J 2,Puntos,J 1,J 2,Puntos\nAna,Luis,200,Eva,Raúl,143",
        "Rival,Compañero,Jugador,Compañero,Puntos,Puntos rival\nEva,Raúl,Ana,Luis,200,143",
        "Jugador 1,Compañero,Jugador 2,Compañero,Resultado\nAna,Luis,Eva,Raúl,200-143",
        "Pareja A,,Pareja B,,Puntos\nAna,Luis,Eva,Raúl,200,143",
        "Pareja A,,,Pareja B\nAna,Luis,200,Eva,Raúl,143",
        "Pareja A,Pareja B,,Puntos A,Puntos B\nAna y Luis,Eva y Raúl,llovió,200,143",
        "Name,Partner,Opponents,Us,Them\nAna,Luis,Eva & Raúl,200,143",
        "Nosotros,Rival 1,Rival 2,Resultado\nAna y Luis,Eva,Raúl,200-143",
        "Equipo A,J1,J2,Equipo B,J3,J4,Resultado\nTigres,Ana,Luis,Leones,Eva,Raúl,200-143",
        "Visitante,Puntos,Local,Puntos\nEva y Raúl,143,Ana y Luis,200",
        "Ganadores,Perdedores,Resultado\nAna y Luis,Eva y Raúl,143-200",
        "Pareja A,Pareja B,Resultado\nAna-Luis,Eva-Raúl,200-143",
        "Pareja A,Pareja B,Resultado,Ganador\nAna y Luis,Eva y Raúl,200-143,luis / ana",
    ],
)
def test_columns_are_known_by_their_headers(run, text):
    assert run(text)[:2] == (0, ONE_GAME)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "Ganadores,Puntos,Perdedores,Puntos\nAna y Luis,143,Eva y Raúl,200",
            "Line 2: The file gives the game to Ana / Luis, but the score does not.",
        ),
        (
            "Pareja A,Pareja B,Resultado,Ganador\nAna y Luis,Eva y Raúl,200-143,Eva y Raúl",
            "gives the game to Eva / Raúl",
        ),
        ("Pareja A,Pareja B,Resultado\nAna y Luis,Tigres,200-143", "“Tigres” is one name"),
        ("Jugador,Rival 1,Rival 2,Rival 3,Resultado\nAna,Luis,Eva,Raúl,200-143", "not read"),
    ],
)
def test_a_file_at_odds_with_itself_adds_no_game(run, text, fault):
    assert fault in run(text)[2]
    assert not Game.objects.exists()


def test_the_command_says_what_it_read_and_what_it_left(run):
    said = run("Pareja A,Pareja B,Resultado,Notas\nTigres,Leones,200-143,llovió,x")[2]
    assert said.splitlines()[:2] == [
        "Line 2: The first game is read as: Tigres 200 – Leones 143.",
        "Columns not read: Notas, 5.",
    ]
    assert "Line 2: A side with one name is kept as one player." in said


def test_three_or_four_play_alone(run):
    header = ",".join(f"Jugador {seat},Puntos {seat}" for seat in (1, 2, 3, 4))
    rows = "\nAna,104,Luis,20,Eva,30,Raúl,40\nLuis,0,Eva,100,Ana,0,,"
    for _again in range(2):
        code, table, _said = run(header + rows, "--rules", "double-six-solo")
    assert code == 0
    assert (table["Ana"], table["Raúl"]) == ((2, 1, 1, 104, 140), (1, 0, 1, 40, 104))
    games = Game.objects.order_by("played_at")
    assert [(g.rules["players"], g.winner, g.pollona) for g in games] == [
        (4, 1, False),
        (3, 2, True),
    ]
    assert [(seat.number, seat.side) for seat in games[1].seats.all()] == [(1, 1), (2, 2), (3, 3)]


@pytest.mark.parametrize(
    "text",
    [
        "2026-11-17",
        "17.11.26",
        "11/17/2026",
        "17 de noviembre de 2026",
        "Nov 17th, 2026",
        "46343",
        "mar., 17 nov 2026",
        "Tuesday, November 17, 2026",
        "2026-11-17T23:30:00Z",
        "17/11/2026 9:05 p. m.",
    ],
)
def test_a_date_in_any_spelling(text):
    assert set(readings(text).values()) == {datetime.date(2026, 11, 17)}


def test_day_or_month_is_settled_by_other_rows_or_asked_about(run):
    doubtful = HEADER + ROW.replace("17/11", "03/11")
    code, _table, said = run(doubtful)
    assert (code, "“03/11/2026” could be day or month first" in said) == (1, True)
    assert (
        "Line 4: “11/18/2026” has day and month in another"
        in run(
            HEADER
            + ROW * 2
            + ROW.replace("17/11", "11/18").replace("Ana", "Ada")
            + ROW.replace("17", "19")
        )[2]
    )
    assert run(doubtful + ROW.replace("17/11", "11/17"))[0] == 0
    assert run(doubtful, "--dates", "dmy")[0] == 0
    assert days() == ["2026-03-11", "2026-11-03", "2026-11-17"]


def test_like_rows_are_two_games_and_the_same_rows_again_are_none(run):
    assert run(HEADER + ROW, "--dry-run")[1] == ONE_GAME
    assert not Club.objects.exists()
    for text, games in (
        (ROW * 2, 2),
        (ROW * 2, 2),
        (ROW.upper() * 2 + ROW.replace("Ana", "Ana."), 3),
    ):
        assert run(HEADER + text, club="peña")[1]["Ana"][0] == games
    Player.objects.filter(name="Ana").update(name="Anita", key="anita")
    assert run(HEADER + ROW * 2)[1]["Anita"][0] == Game.objects.count() == 3


def test_every_worksheet_of_games_is_read(run):
    snapshot = Workbook()
    snapshot.active.append(["Notas"])
    for month in (10, 11):
        sheet = snapshot.create_sheet(f"Mes {month}")
        sheet.append(HEADER.strip().split(","))
        sheet.append([datetime.date(2026, month, 3), "Ana", "Luis", "Eva", "Raúl", 200, 143])
    snapshot.save(file := io.BytesIO())
    assert "Sheet: This worksheet is not read." in run(file.getvalue())[2]
    assert days() == ["2026-10-03", "2026-11-03"]


def test_an_exponent_is_read_only_if_it_has_every_digit(run):
    assert "“1.4E+02” is not a number" in run(HEADER + ROW.replace("143", "1.4E+02"))[2]
    assert run(HEADER + ROW.replace("143", "8.8E+01"))[1]["Eva"][3] == 88


LATER = "24/11/2026,Marta,Luis,Eva,Raúl,200,10\n"


def test_rows_lost_with_another_import_come_back_with_their_own_file(run):
    run(HEADER + ROW)
    run(HEADER + ROW + LATER)
    undo_import(batch=Import.objects.earliest("created_at"), user=None)
    run(HEADER + ROW + LATER)
    assert days() == ["2026-11-17", "2026-11-24"]


@pytest.mark.parametrize("since", ["merged", "renamed", "anonymized", "corrected"])
@pytest.mark.parametrize("scored_here", [False, True])
def test_a_sheet_that_has_grown_adds_only_its_new_rows(run, since, scored_here):
    run(HEADER + ROW)
    if scored_here:
        Game.objects.update(origin="", origin_row="")
        Import.objects.all().delete()
        run(HEADER + ROW)
    club, ana = Club.objects.get(), Player.objects.get(name="Ana").pk
    who = {"club": club, "user": None, "player_id": ana}
    if since == "merged":
        merge_players(**who, into_id=PlayerFactory(club=club, name="Juana Díaz").pk)
    elif since == "renamed":
        rename_player(**who, name="Juana Díaz", nickname="")
    elif since == "anonymized":
        anonymize_player(**who)
    else:
        set_totals(game=Game.objects.get(), totals=[200, 134], edit=Edit(None, "Misread"))
    before = {*Player.objects.values_list("name", flat=True)}
    run(HEADER + ROW + LATER)
    assert days() == ["2026-11-17", "2026-11-24"]
    assert {*Player.objects.values_list("name", flat=True)} == before | {"Marta"}


def test_a_merged_name_still_finds_its_player(run):
    run(HEADER + ROW)
    club = Club.objects.get()
    kept, ana = PlayerFactory(club=club, name="Juana"), Player.objects.get(name="Ana")
    merge_players(club=club, user=None, player_id=ana.pk, into_id=kept.pk)
    rename_player(club=club, user=None, player_id=kept.pk, name="Juana Díaz", nickname="")
    _code, table, _said = run(HEADER + ROW.replace("17/", "24/"))
    assert (table["Juana Díaz"][0], len(table)) == (2, 4)


@pytest.mark.parametrize("language", ["es", "en"])
def test_games_played_alone_download_and_import_again(run, client, language):
    header = ",".join(f"Jugador {seat},Puntos {seat}" for seat in (1, 2, 3, 4))
    rows = "\nAna,104,Luis,20,Eva,30,Raúl,40\nLuis,0,Eva,100,Ana,0,,"
    _code, table, _said = run(header + rows, "--rules", "double-six-solo")
    club = Club.objects.get()
    client.force_login(MembershipFactory(club=club).user)
    url = f"/clubs/{club.pk}/tables/games-alone.csv"
    file = client.get(url, headers={"Accept-Language": language}).getvalue()
    assert run(file, "--rules", "double-six-solo", club="Otra")[:2] == (0, table)
