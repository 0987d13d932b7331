import io
import json
import re

import pytest
from django.db import transaction
from openpyxl import load_workbook

from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game, Player
from scoring.sheets.cells import read_tables
from tests.conftest import Api
from tests.factories import ClubFactory, MembershipFactory, PlayerFactory, UserFactory
from tests.lifelike import AWKWARD, ids_in, whole_club
from tests.no_script import successes
from tests.sweeps import slow
from tests.tables import sit
from tests.tournaments.event import ok
from tests.tournaments.importing.upload import Upload
from tournaments.exports import archive
from tournaments.models import Import, Report
from tournaments.queries.records.snapshot import ClubSnapshot


def test_a_lookalike_and_a_doubtful_date_are_asked_about_and_all_can_be_undone(desk, club):
    jose = PlayerFactory(club=club, name="José Pérez")
    cells = "Date\tPair A\tPair B\tResult\n03/11/2026\tJose Peres y Mario\tMaría y Eva\t200-90\n"
    upload = Upload(desk, f"/clubs/{club.pk}/files/", cells)
    assert upload.page.text.count("the same person as") == 1
    assert upload.send(date_order="mdy") == upload.send(**{"name:jose peres": "same"}) == 422
    assert not Game.objects.exists()
    assert upload.send(date_order="mdy", **{"name:jose peres": "same"}) == 302
    assert upload.send(date_order="mdy", **{"name:jose peres": "other"}) == 302
    assert (jose.seats.get().game.played_at.month, club.players.count()) == (3, 4)
    desk.post(f"{upload.url}undo/")
    assert (Game.objects.count(), list(club.players.all())) == (0, [jose])


def test_columns_with_no_header_are_named_by_hand_and_shown_before_they_go_in(desk, club):
    upload = Upload(desk, f"/clubs/{club.pk}/files/", "Ana,Eva,100,43\n")
    assert "No header was found" in upload.page.text
    choices = {"role": ["a1", "b1", "score_a", "score_b"], "header": 0, "target": 100}
    assert upload.send(**choices) == 422
    assert upload.send(**choices) == 302
    assert Game.objects.get().totals == [100, 43]


def test_entrants_are_imported_once(desk, event):
    cup = event(1, "swiss")
    url, cells = (
        f"/t/{cup.id}/desk/entrants/import/",
        "Pareja;Jugador 1;Jugador 2;Club\nTigres;Ana;Luis;Vedado\n;Eva;Raúl\n",
    )
    assert "Line 4: Ana already plays" in Upload(desk, url, cells + ";Ana;Zoe\n").page.text
    assert [Upload(desk, url, cells).send() for _twice in range(2)] == [302, 422]
    assert [row["name"] for row in cup.rows()] == ["E1", "Tigres", "Eva / Raúl"]
    desk.post(f"/imports/{Import.objects.get(added__entrants=2).pk}/undo/")
    assert len(cup.rows()) == 1


GAMES = "Date,Pair A,Pair B,Result\n2025-01-13,Ana/Luis,Eva/Zoe,200-0\n"


def test_a_repeated_file_is_not_offered_said_or_listed(desk, club):
    url = f"/clubs/{club.pk}/files/"
    first, in_another_tab = Upload(desk, url, GAMES), Upload(desk, url, GAMES)
    first.send()
    assert successes(desk.get(url)) == "Imported: 1 game and 4 players."
    page = Upload(desk, url, GAMES).page.text
    assert ('name="import"' in page, "nothing new" in page) == (False, True)
    in_another_tab.send()
    page = desk.get(url)
    assert (successes(page), len(page.context["done"])) == ("", 1)
    assert club.changes.filter(action="imported").count() == 1


def test_an_import_is_undone_from_its_message_which_counts_what_went(desk, club):
    url = f"/clubs/{club.pk}/files/"
    Upload(desk, url, GAMES).send()
    [message] = desk.get(url).context["messages"]
    sit(club, sides=[["Ana", "Luis"], ["Eva", "Raúl"]])
    said = [successes(desk.post(message.extra_tags, follow=True)) for _ in "12"]
    assert said == ["The import was undone. Removed: 1 game and 1 player.", ""]


def test_a_file_past_the_limit_is_refused_unread(desk, club):
    answer = desk.post(f"/clubs/{club.pk}/files/", CONTENT_LENGTH=str(21 * 2**20))
    assert (answer.status_code, "20 MB" in answer.text) == (413, True)


@pytest.mark.parametrize(
    ("format", "language", "words"),
    [slow("csv", "es", ""), ("csv", "en", ""), slow("xlsx", "es", "mano tantos partida")],
)
def test_awkward_names_survive_export_and_import(desk, owner, format, language, words):
    club, other = whole_club(owner), ClubFactory()
    club.words = words
    club.save(update_fields=["words"])
    MembershipFactory(club=other, user=owner)
    for table in ("roster", "games"):
        file = desk.get(
            f"/clubs/{club.pk}/tables/{table}.{format}", headers={"Accept-Language": language}
        ).getvalue()
        if format == "xlsx":
            cells = [cell for row in load_workbook(io.BytesIO(file)).active for cell in row]
            assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
        else:
            assert not re.search(r'(^|[,;])"?=', file.decode("utf-8-sig"), re.M)
        upload = Upload(desk, f"/clubs/{other.pk}/files/", file)
        keys = re.findall(r'name="(name:[^"]+)"', upload.page.text)
        assert upload.send(**dict.fromkeys(keys, "other")) == 302

    def content(club):
        snapshot = ClubSnapshot(club)
        names = {pk: player.name for pk, player in snapshot.players.items()}
        games = [
            (g.day, g.totals, [[names[p] for p in side] for side in g.sides])
            for g in snapshot.results
        ]
        return sorted(names.values()), games

    assert content(other) == content(club)
    assert set(AWKWARD) <= set(content(other)[0])


def exported(club):
    archive.write_club(club, file := io.BytesIO())
    return file.getvalue()


def export_by(owner):
    """Of a club that is then gone."""
    with transaction.atomic():
        file = exported(whole_club(owner))
        transaction.set_rollback(True)
    return file


@pytest.fixture(scope="module")
def export(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        file = export_by(UserFactory())
        transaction.set_rollback(True)
    return file


def test_export_import_and_export_again_gives_the_same_file(owner):
    export = export_by(owner)
    assert all(table["rows"] for table in json.loads(export)["tables"].values())
    whole_club(owner)
    club = archive.read_club(io.BytesIO(export), owner=None)
    assert exported(club) == export
    assert owner.username in {change.who for change in club.changes.all()}
    with pytest.raises(Conflict, match="here already"):
        archive.read_club(io.BytesIO(export), owner=None)


def test_every_model_is_exported_or_belongs_to_the_install():
    models = {
        m._meta.label
        for app in ("scoring", "tournaments")
        for m in archive.apps.get_app_config(app).get_models()
    }
    left_out = {
        label.split(".")[1] for label in models - {part.label for part in archive.PARTS.values()}
    }
    assert left_out == {
        "User",
        "ApiToken",
        "Membership",
        "Install",
        "Hall",
        "Handover",
        "Loan",
        "Captain",
        "Photo",
        "Attempt",
        "Invitation",
        "SentForm",
    }


@pytest.mark.parametrize(
    ("table", "field"),
    [("seats", "player"), ("stages", "options"), ("club", "time_zone"), ("games", "played_at")],
)
def test_a_damaged_export_imports_nothing(export, club, table, field):
    content, stranger = json.loads(export), PlayerFactory(club=club)
    part = content["tables"][table]
    part["rows"][0][part["fields"].index(field)] = stranger.pk
    with pytest.raises(BadInput, match="damaged"):
        archive.read_club(io.BytesIO(json.dumps(content).encode()), owner=None)
    assert (Club.objects.count(), Player.objects.count()) == (1, 1)


def test_every_download_keeps_text_as_text(desk, owner):
    club = whole_club(owner)
    cup, season, ids = club.tournaments.get(league=None), club.seasons.get(), ids_in(club)
    cup.entrants.update(club="=Vedado", tags=["<b>Damas</b>"])

    report = Report.standing().get()
    ok(Api(owner).post(f"games/{report.game_id}/report", {"revision": report.revision}))
    tables = {
        f"/clubs/{club.pk}/tables/": "roster teams games hands ratings players pairs",
        f"/clubs/{club.pk}/players/{ids['first']}/": "table",
        f"/seasons/{season.pk}/tables/": "players pairs places",
        f"/nights/{ids['night_id']}/tables/": "players",
        f"/t/{cup.pk}/tables/": "standings matches entrants clubs prizes categories",
        f"/t/{cup.pk}/desk/": "registrations",
    }
    for url in (folder + name for folder, names in tables.items() for name in names.split()):
        sheet = load_workbook(io.BytesIO(desk.get(f"{url}.xlsx").getvalue())).active
        [table] = read_tables(desk.get(f"{url}.csv", headers={"Accept-Language": "es"}).getvalue())
        assert len(table.rows) == len(list(sheet.rows)) > 1, url
        assert "f" not in {cell.data_type for row in sheet for cell in row}, url
        texts = {cell.value for row in list(sheet)[1:] for cell in row if cell.data_type == "s"}
        assert {text for text in texts if "=" in text} <= {
            cell for row in table.rows for cell in row.cells
        }
