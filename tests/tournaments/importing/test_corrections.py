"""A file that is mended and brought again."""

import hashlib
import re

import pytest

from scoring.models import Game, Player
from scoring.services.editing import Edit
from scoring.services.results import set_totals
from tests.no_script import successes
from tests.tournaments.importing.upload import Upload
from tournaments.models import Import
from tournaments.services.club.imports import undo_import

HEADER = "Fecha,Pareja A,Pareja B,Resultado\n"
ROW = "17/11/2025,Ana/Luis,Eva/Raúl,200-143\n"
OTHER = "18/11/2025,Ana/Eva,Luis/Raúl,88-212\n"
MENDED = ROW.replace("143", "134")


def games():
    return [
        (str(game.day), game.totals, [seat.player.name for seat in game.seats.all()])
        for game in Game.objects.order_by("day", "played_at")
    ]


def undo_latest():
    return undo_import(batch=Import.objects.latest("created_at"), user=None)


def test_the_page_offers_a_mended_score_as_a_correction(desk, club):
    url = f"/clubs/{club.pk}/files/"
    Upload(desk, url, HEADER + ROW).send()
    upload = Upload(desk, url, HEADER + MENDED)
    assert "Eva / Raúl 143 on Nov. 17, 2025. The file now says Ana / Luis 200" in upload.page.text
    [name] = set(re.findall(r'name="(correction:[^"]+)"', upload.page.text))
    assert [upload.send(), upload.send(**{name: "apply"})] == [422, 302]
    assert successes(desk.get(url)) == "Games corrected: 1."
    game = Game.objects.get()
    change = game.changes.get()
    assert (game.totals, game.corrected, change.before["totals"]) == ([200, 134], True, [200, 143])
    assert change.reason == "Corrected by the file “Pasted cells”."
    assert "nothing new" in Upload(desk, url, HEADER + MENDED).page.text
    undone = desk.post(f"{upload.url}undo/", follow=True)
    assert (successes(undone), games()[0][1]) == ("Corrections taken back: 1.", [200, 143])


@pytest.mark.parametrize(
    ("answer", "scores"), [("apply", [134]), ("add", [143, 134]), ("skip", [143])]
)
def test_the_command_needs_a_flag(run, answer, scores):
    run(HEADER + ROW)
    code, _table, said = run(HEADER + MENDED)
    assert (code, "--corrections apply" in said, len(games())) == (1, True, 1)
    assert run(HEADER + MENDED, "--corrections", answer)[0] == 0
    assert {totals[1] for _day, totals, _names in games()} == set(scores)


@pytest.mark.parametrize(
    ("row", "game"),
    [
        ("17/11/2025,Eva/Raúl,Luis/Ana,210-99\n", ("2025-11-17", [99, 210], "Raúl")),
        (ROW.replace("17/", "16/"), ("2025-11-16", [200, 143], "Raúl")),
        (ROW.replace("Raúl", "Zoe"), ("2025-11-17", [200, 143], "Zoe")),
    ],
)
def test_a_score_a_day_or_a_player_is_corrected_and_that_is_undone(run, row, game):
    run(HEADER + ROW + OTHER)
    before, later = games(), "25/11/2025,Ana/Eva,Luis/Raúl,200-1\n"
    assert run(HEADER + row + OTHER + later)[0] == 1
    assert run(HEADER + row + OTHER + later, "--corrections", "apply")[0] == 0
    assert games()[0] == (*game[:2], ["Ana", "Eva", "Luis", game[2]])
    assert len(games()) == 3
    undo_latest()
    assert (games(), Player.objects.count()) == (before, 4)
    assert run(HEADER + OTHER + ROW)[0] == 0
    assert games() == before


def test_undoing_leaves_a_game_that_has_changed_again(run):
    run(HEADER + ROW)
    run(HEADER + MENDED, "--corrections", "apply")
    set_totals(game=Game.objects.get(), totals=[200, 34], edit=Edit(None, "Misread"))
    assert (undo_latest()["left"], games()[0][1]) == (1, [200, 34])


def test_two_games_by_the_same_four_on_one_day_both_come_in(run):
    run(HEADER + ROW)
    assert run(HEADER + MENDED + ROW)[0] == 0
    code, _table, said = run(HEADER + ROW.replace("200-143", "60-215"))
    assert (code, "added as another game" in said, len(games())) == (0, True, 3)
    for hour, row in (("19:00", ROW), ("20:00", MENDED)):
        assert run(HEADER + row.replace("17/11/2025", f"20/11/2025 {hour}"))[0] == 0
    assert len(games()) == 5


def test_many_corrections_are_answered_at_once(desk, club):
    url = f"/clubs/{club.pk}/files/"
    rows = [ROW.replace("17/11/2025", f"2025-10-{day:02}") for day in range(1, 23)]
    Upload(desk, url, HEADER + "".join(rows)).send()
    upload = Upload(desk, url, HEADER + "".join(rows).replace("143", "134"))
    assert "22 rows differ" in upload.page.text
    assert upload.send(correction="apply") == 302
    assert [totals for _day, totals, _names in games()] == [[200, 134]] * 22


def test_a_sheet_gives_its_hands_to_a_game_that_had_only_totals(run):
    sheet = "Fecha,17/11/2025\nEva/Raúl,Ana/Luis\n,120\n143,\n,80"
    run(HEADER + ROW)
    assert "without these hands" in run(sheet)[2]
    run(sheet, "--corrections", "apply")
    game = Game.objects.get()
    assert [hand.award["points"] for hand in game.hands.all()] == [[120, 0], [0, 143], [80, 0]]
    assert run(sheet + "\n")[0] == 0
    undo_latest()
    assert (Game.objects.get().totals, game.hands.count()) == ([200, 143], 0)


@pytest.mark.parametrize(
    ("heading", "date", "stored"),
    [
        ("Fecha", "2025-10-31", "2025-10-31"),
        ("Fecha", "2025-11-01T03:30:00Z", "2025-11-01"),
        ("Marca temporal", "2025-10-31 23:30", None),
    ],
)
def test_the_rows_that_0_1_0_imported_are_known_again(run, heading, date, stored):
    text = f"{heading},Pareja A,Pareja B,Resultado\n{date},Ñico/Luis,Eva/Raúl,200-143\n"
    run(text)
    row = f"{stored} eva\nraul\n143\nluis\nnico\n200".encode()
    digest = hashlib.blake2b(row, digest_size=8).hexdigest()
    Game.objects.update(origin_row=digest, day=stored or "2025-12-01", totals=[200, 100])
    Import.objects.update(reader=1)
    code, _table, said = run(text + "\n")
    assert (code, len(games()), "--corrections" in said) == (0, 1, stored != "2025-10-31")
    run(text + "\n", "--corrections", "apply")
    assert games()[0][0] == "2025-10-31"
