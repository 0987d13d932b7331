"""A club's pile of paper sheets."""

import datetime

import pytest
from django.test import Client

from scoring.engine.hand import Claim, Entry
from scoring.models import Game
from scoring.queries.sheet import sheet_of
from scoring.services.players import add_player
from tests.moments import clock_at
from tests.no_script import boxes_of, buttons_of
from tests.pile import SHEET, Typed
from tests.tables import played, sit, won
from tests.tournaments.event import ok

NAMES = {"seat_1": "Ana", "seat_3": "Luis", "seat_2": "Eva", "seat_4": "Raúl"}


@pytest.fixture
def url(client, club, secretary):
    client.force_login(secretary)
    for name in NAMES.values():
        add_player(club=club, user=secretary, name=name)
    return f"/clubs/{club.pk}/sheets/"


@pytest.fixture
def typed(client, url):
    def type_in(hands=SHEET, totals=(203, 53), query="", **boxes):
        return Typed(client, url + query, hands, totals, **NAMES | boxes)

    return type_in


def points(game=None):
    return [line.award["points"] for line in sheet_of(game or Game.objects.get()).lines]


def test_fridays_sheets_copied_on_saturday_count_on_friday_and_the_day_can_change(
    typed, client, club, url
):
    week = club.seasons.create(name="Week", start="2026-10-12", end="2026-10-16")
    with clock_at("2026-10-17T15:00Z"):
        assert typed().boxes["day"] == ["2026-10-17"]
        assert (
            typed(day="2026-10-16").send().saved
            == "Saved: Ana / Luis 203–53 Eva / Raúl. Friday 16 Oct"
        )
        game = Game.objects.get()
        assert (game.day, len(points())) == (datetime.date(2026, 10, 16), 5)
        assert "Ana" in client.get(week.get_absolute_url()).text

        assert Typed(client, f"{url}?game={game.pk}", day="2026-10-17").send().saved
        assert "Ana" not in client.get(week.get_absolute_url()).text
        client.post(f"/games/{game.pk}/day/", {"date": "2026-10-15"})
        assert "Ana" in client.get(week.get_absolute_url()).text


def test_a_new_games_form_takes_a_day_and_asks_about_an_odd_one(client, club, url):
    new, boxes = f"/clubs/{club.pk}/games/new/", NAMES | {"shape": "4/2", "rules": "cuban"}
    asked = client.post(new, boxes | {"date": "2062-01-05"})
    assert "Jan. 5, 2062 has not come yet" in asked.text
    assert not club.games.exists()
    client.post(new, boxes | {"date": "2062-01-05", "on_2062-01-05": "on", "hour": "21:30"})
    game = club.games.get()
    assert (game.day, game.hour) == (datetime.date(2062, 1, 5), datetime.time(21, 30))


def test_sent_again_it_is_saved_once_and_typed_again_it_asks(typed):
    sheet = typed()
    assert sheet.send("same").saved == sheet.send("same").saved != ""
    assert "looks like a sheet already entered: Ana / Luis – Eva / Raúl" in sheet.send().question
    assert Game.objects.count() == 1
    assert sheet.choose("another game").saved
    assert Game.objects.count() == 2


@pytest.mark.parametrize(
    ("hands", "totals", "boxes", "asks"),
    [
        ("|35, 12|, |98, 41|, |70", (53, 203), {}, True),
        (None, (203, 53), {}, True),
        ("35|, |12, 98|, |41, 77|", (210, 53), {}, True),
        (SHEET, (203, 53), {"seat_1": "Luis", "seat_3": "Ana", "day": "yesterday"}, True),
        ("36|, |13, 99|, |42, 71|", (206, 55), {}, False),
    ],
)
def test_what_looks_like_a_sheet_already_entered(typed, club, hands, totals, boxes, asks):
    assert typed().send().saved
    if "day" in boxes:
        boxes = boxes | {"day": club.day_of() - datetime.timedelta(1)}
    assert ("already entered" in typed(hands, totals, **boxes).send().question) == asks


@pytest.mark.parametrize(
    ("boxes", "words", "marked"),
    [
        ({"points_2.2": "1x"}, "Hand 2: Write the points in figures", "points_2.2"),
        ({"points_2.2": "-12"}, "Hand 2: Ensure this value", "points_2.2"),
        ({"points_2.1": "7", "way": "points"}, "Hand 1: Only one side can score", "points_1.1"),
        ({"points_1.3": "980"}, "Hand 3: A hand cannot pay 980", "points_1.3"),
        ({"points_2.6": "9", "total_2": "62"}, "Hand 6: The game ended with hand 5", "points_2.6"),
        ({"total_1": "2o3"}, "Total: Write a whole number", "total_1"),
        ({"seat_2": ""}, "Player 2: This field is required", "seat_2"),
        ({"seat_2": "ana"}, "ana is named twice", "seat_2"),
        ({"day": ""}, "Day: This field is required", "day"),
        ({"day": "2062-01-05"}, "Jan. 5, 2062 has not come yet", "day"),
        ({"hour": "25:00"}, "Hour (optional): Enter a valid time", "hour"),
        ({"pips_1.6": "4"}, "Hand 6: Say how the hand ended", "ending.6"),
        ({"ending.6": "1", "pips_2.6": "4"}, "Hand 6: Type the pips", "pips_4.6"),
    ],
)
def test_a_fault_names_its_box_and_saves_nothing(typed, boxes, words, marked):
    sheet = typed(**boxes).send()
    assert words in sheet.question
    assert sheet.marked[0] == marked
    assert not Game.objects.exists()


def test_a_new_player_is_made_only_by_saying_so(typed, club, secretary):
    add_player(club=club, user=secretary, name="Arsenio")
    sheet = typed(seat_1="Ars", seat_2="Zoe").send()
    assert "“Ars” and “Zoe” are not in the club." in sheet.question
    assert "“Zoe” is not in the club." in sheet.choose("“Ars” is Arsenio").question
    assert "the hands add up" in sheet.write({"total_2": 35}).choose("Add this player").question
    assert club.players.count() == 5
    assert "Arsenio / Luis 203–53 Zoe / Raúl." in sheet.choose("swapped in the total").saved
    assert club.players.count() == 6


def test_a_slip_in_one_word_of_a_name_is_offered_its_player(typed, club, secretary):
    add_player(club=club, user=secretary, name="Osvaldo Ruiz Peña")
    assert "“osvlado” is Osvaldo Ruiz Peña" in typed(seat_1="osvlado").send().choices


def test_a_name_that_fits_two_is_asked_and_a_licence_finds_its_player(typed, api, club):
    for more in ({"nickname": "Cheo"}, {"licence": "77", "namesake": True}):
        ok(api.post(f"clubs/{club.pk}/players", {"name": "José García"} | more))
    sheet = typed(seat_1="jose garcia", seat_3="77").send()
    assert sheet.choose("Cheo").saved
    seats = Game.objects.get().seats.filter(side=1)
    assert [seat.player.licence for seat in seats] == ["", "77"]


def test_a_slip_is_measured_pointed_to_and_mended(typed):
    sheet = typed("35|, 12|, 98|, |41, 70|").send()
    assert "Ana / Luis: the hands add up to 215, and the total says 203: 12 less" in sheet.question
    assert sheet.marked == ["points_1.2", "points_2.2"]
    assert sheet.choose("Hand 2 is in the wrong column").saved
    assert points()[1] == [0, 12]


def test_what_was_signed_is_kept_with_its_note_and_reopens_with_its_hands(typed, client, url):
    # The table lost a carry, and so played a hand too many.
    sheet = typed(f"{SHEET}, 20|", (213, 53)).send()
    assert (
        "Write a note"
        in sheet.write(list(sheet.choices.values())[-1] | {"note": ""}).send().question
    )
    assert sheet.write({"note": "Both pairs signed"}).send().saved
    game = Game.objects.get()
    assert (game.totals, game.winner, points()) == ([213, 53], 1, [])
    history = client.get(game.get_absolute_url()).text
    assert "kept as signed, 213–53. Its hands add up to 223–53." in history
    assert "Both pairs signed" in history
    assert "As signed" in client.get(url).text

    again = Typed(client, f"{url}?game={game.pk}")
    assert again.boxes["points_1"][:6] == ["35", "", "98", "", "70", "20"]
    assert again.write({"day": game.day - datetime.timedelta(1)}).send().saved
    assert game.changes.filter(action="sheet-signed").count() == 1
    assert "<li>20 – 0</li>" in Client().get(game.get_absolute_url()).text
    again = Typed(client, f"{url}?game={game.pk}")
    assert again.write({"points_1.6": "", "total_1": 203}).send().saved
    assert len(points()) == 5
    assert "As signed" not in client.get(url).text


def test_running_totals_are_taken_and_asked_about_where_both_ways_fit(typed):
    assert typed("35|, |12, 133|, |53, 203|").send().saved
    assert points() == [[35, 0], [0, 12], [98, 0], [0, 41], [70, 0]]
    sheet = typed("90|, |20, 210|", ()).send()
    assert list(sheet.choices) == [
        "Each hand's points: it ends 300–20",
        "Running totals: it ends 210–20",
    ]
    assert "210–20" in sheet.choose("Running").saved


def test_pips_are_scored_as_she_types_and_a_pollona_is_seen(typed):
    pips = {"ending.2": 0, "pips_1.2": 4, "pips_2.2": 40, "pips_3.2": 60, "pips_4.2": 50}
    sheet = typed("120|", (), **pips)
    told = sheet.check()
    assert told["counted"]["2"]["points"] == [90, 0]
    assert "Ana has the fewest pips (4)" in told["counted"]["2"]["told"]
    assert told["verdict"] == "Pollona! Won by Ana / Luis, 210–0."
    assert (
        "The pips give 90–0, and 95–0 is written" in sheet.write({"points_1.2": 95}).send().question
    )
    assert sheet.choose("Take what the pips give").saved.endswith("A pollona!")
    assert Game.objects.get().hands.last().entry == {"ending": "tranque", "pips": [4, 40, 60, 50]}


def test_a_sheet_that_stops_short_or_has_a_rare_hand_asks(typed):
    sheet = typed("160|, |12", ()).send()
    assert "Hand 1: 160 points is very rare" in sheet.question
    assert "Nobody has reached 200" in sheet.choose("Yes").question
    assert "Stopped by the clock" in sheet.choose("clock").saved


def test_a_game_from_the_pad_keeps_what_the_grid_has_no_box_for(client, club, url):
    capicua = Entry("domino", 1, (0, 10, 20, 30), bonuses=(Claim("capicua", 1),))
    game = played(sit(club, "dominican"), won(2, 9), capicua, won(None, 0), won(1, 120))
    before, sheet = sheet_of(game), Typed(client, f"{url}?game={game.pk}")
    assert sheet.send().saved
    assert Game.objects.get().revision == game.revision
    assert sheet.write({"points_2.1": "", "total_2": 0}).send().saved
    assert sheet_of(Game.objects.get()).lines == before.lines[1:]


def test_a_correction_over_someone_elses_asks_first(typed, client, url):
    typed().send()
    mine, theirs = (Typed(client, f"{url}?game={Game.objects.get().pk}") for _ in "ab")
    assert theirs.write({"points_2.2": 13, "total_2": 54}).send().saved
    assert "now stands at 203–54" in mine.write({"seat_1": "Eva", "seat_2": "Ana"}).send().question
    assert "Eva / Luis 203–53" in mine.choose("Replace it").saved


def test_other_rules_lay_the_sheet_out_otherwise(typed):
    sheet = typed("60|||, ||45|, 40|||", (100, 0, 45, 0), query="?rules=double-six-solo").send()
    assert "Saved: Ana, Eva, Luis, Raúl, 100–0–45–0." in sheet.saved


def test_with_no_script_it_asks_saves_once_and_keeps_the_day(typed, client, url, club):
    day = str(club.day_of() - datetime.timedelta(1))
    asked = client.post(url, typed(totals=(230, 53), day=day).boxes)
    mend = next(button for button in buttons_of(asked) if "swapped" in button.label)
    pages = [client.post(mend.to, mend.sends, follow=True) for _ in "ab"]
    assert Game.objects.get().totals == [203, 53]
    assert [boxes_of(page)["day"] for page in pages] == [day, day]


def test_too_many_rows_are_refused(typed, client, url):
    assert client.post(url, typed().boxes | {"points_1": ["1"] * 301}).status_code == 422


def test_the_page_makes_as_many_queries_whatever_the_pile(
    typed, client, url, django_assert_max_num_queries
):
    for n in range(8):
        assert typed(None, (200 + n, n)).send().saved
    with django_assert_max_num_queries(14):
        page = client.get(url).text
    assert (page.count("?game="), "8 today" in page) == (8, True)
