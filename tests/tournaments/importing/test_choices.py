"""Choosing a file's columns and worksheets."""

import io

from scoring.models import Club, Game
from tests.tournaments.importing.upload import Upload, workbook
from tournaments.exports import archive

ODD = "Cuándo fue,Unos,Otros,Hicieron,Les hicieron\n2025-01-13,Ana/Luis,Eva/Zoe,200,90"
ROLES = ["date", "side_a", "side_b", "score_a", "score_b"]
GAMES = "Date,Pair A,Pair B,Result\n2025-01-13,Ana/Luis,Eva/Zoe,200-0"


def test_the_page_offers_the_columns_and_the_club_remembers_them(run, desk, club):
    url = f"/clubs/{club.pk}/files/"
    upload = Upload(desk, url, ODD)
    [chooser] = upload.page.context["choosers"]
    assert [role for *_cells, role in chooser["columns"]] == ROLES
    assert "What does each column hold?" in upload.page.text
    assert [upload.send(role=ROLES, header=1) for _twice in "12"] == [422, 302]
    assert Upload(desk, url, "Enero\n" + ODD.replace("-13", "-20")).send() == 302
    turned = "LES HICIERON;HICIERON;OTROS;UNOS;CUANDO FUE\n50;200;Eva/Zoe;Ana/Luis;2025-01-27"
    assert run(turned, club=club.pk)[1]["Ana"] == (3, 3, 0, 600, 230)
    assert run(turned, club="Otra")[0] == 1


def test_the_command_names_the_flag_and_the_choice_goes_in_the_export(run):
    flag = "--columns=" + ",".join(ROLES)
    code, _table, said = run(ODD)
    assert (code, flag in said) == (1, True)
    assert run(ODD, flag)[0] == 0
    archive.write_club(Club.objects.get(), file := io.BytesIO())
    Club.objects.get().delete()
    archive.read_club(io.BytesIO(file.getvalue()), owner=None)
    assert run(ODD.replace("-13", "-20"))[1]["Ana"] == (2, 2, 0, 400, 180)


def test_a_later_choice_replaces_an_earlier_and_a_dry_run_makes_none(run):
    run(GAMES)
    run(ODD, "--columns", ",".join(ROLES), "--dry-run")
    assert run(ODD)[0] == 1
    run(ODD.replace("-13", "-14"), "--columns", "date,side_a,side_b,score_b,score_a")
    run(ODD.replace("-13", "-15"), "--columns", ",".join(ROLES))
    run(ODD.replace("-13", "-16"))
    assert [game.winner for game in Game.objects.order_by("day")] == [1, 2, 1, 1]


def test_bad_flags_are_refused_by_name(run):
    assert "--columns has no role “fecha”" in run(ODD, "--columns", "fecha")[2]
    assert "--day: “ayer” is not a date" in run(GAMES, "--day", "ayer")[2]
    assert "It has: Enero." in run(workbook(Enero=GAMES), "--sheet", "Mayo")[2]
    assert "--player takes" in run(GAMES, "--player", "Ana")[2]


def test_games_count_as_today_beside_a_column_of_dates_only_if_asked(run):
    flags = "--columns=-,side_a,side_b,result", "--header", "1"
    code, _table, said = run(GAMES, *flags)
    assert (code, "“Date” holds dates" in said, "--day today" in said) == (1, True, True)
    assert run(GAMES, *flags, "--day", "today")[0] == 0
    assert Game.objects.get().day == Club.objects.get().day_of()


def test_games_with_no_date_are_given_their_day(run, desk, club):
    text = "Pair A,Pair B,Result\nAna/Luis,Eva/Zoe,200-0"
    run(text, "--day", "2025-01-13")
    upload = Upload(desk, f"/clubs/{club.pk}/files/", text)
    assert upload.send(day="1025-01-14") == 422
    assert "The date must be from" in upload.page.text
    assert [upload.send(day="2025-01-14") for _twice in "12"] == [422, 302]
    assert [game.day.day for game in Game.objects.order_by("day")] == [13, 14]


BOOK = {
    "Socios": "Nombre,Licencia\nAna,1001\nMarta,1002",
    "Enero": GAMES,
    "Febrero": GAMES.replace("-01-", "-02-").replace("Ana", "1002"),
    "Marzo": ODD.replace("-01-", "-03-"),
}


def test_the_command_takes_worksheets_by_name_or_number(run):
    book = workbook(**BOOK)
    code, _table, said = run(book, "--sheet", "enero")
    assert (code, "Marzo: This worksheet is not read." in said, "--sheet" in said) == (0, 1, 1)
    assert run(book, "--sheet", "4", "--columns", ",".join(ROLES))[0] == 0
    table = run(book, "--sheet", "all")[1]
    assert (table["Ana"][0], table["Marta"][0], len(table)) == (2, 1, 5)


def test_the_page_offers_every_worksheet(desk, club):
    upload = Upload(desk, f"/clubs/{club.pk}/files/", workbook(**BOOK))
    offered = [(sheet.table.name, read) for sheet, read in upload.page.context["worksheets"]]
    assert offered == [("Socios", False), ("Enero", True), ("Febrero", True), ("Marzo", False)]
    chosen = {"worksheet": ["#1", "#3", "#4"]}
    upload.send(**chosen)
    assert 'name="role:4"' in upload.page.text
    chosen |= {"role:4": ROLES, "header:4": 1}
    assert [upload.send(**chosen) for _twice in "12"] == [422, 302]
    assert [game.day.month for game in club.games.order_by("day")] == [2, 3]
    assert club.players.get(licence="1002").seats.count() == 1
