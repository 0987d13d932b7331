"""Games in tens and in a row, through the API, corrections, the secretary's sheet and files."""

import json

import pytest

from scoring.engine.codec import read_rules
from scoring.errors import Conflict
from scoring.models import Game
from scoring.services.hands import change_hand, delete_hand
from scoring.services.later_hands import Consent
from scoring.services.players import add_player
from scoring.sheets.games import score_file
from tests.pile import Typed
from tests.tables import ANYONE, FOUR, played, sit, won
from tests.tournaments.event import ok

FIVE_UP = {"preset": "jamaican", "in_a_row": False, "target": 5}
NAMES = {"seat_1": "Ana", "seat_3": "Luis", "seat_2": "Eva", "seat_4": "Raúl"}


def hands(winners):
    return [{"winner": int(side), "points": 1} for side in winners]


def jamaican(club, winners):
    return played(sit(club, "jamaican"), *(won(int(side), 1) for side in winners))


def test_every_regional_case_hand_by_hand_and_whole(api, club, shared):
    cases = json.loads((shared / "cases" / "games-regional.json").read_text("utf-8"))
    assert cases
    for case in cases:
        whole = ok(api.post(f"clubs/{club.pk}/games", {"sides": FOUR} | case["game"]))
        game = ok(api.post(f"clubs/{club.pk}/games", {"sides": FOUR, "rules": whole["rules"]}))
        for hand in case["game"]["hands"]:
            game = ok(api.post(f"games/{game['id']}/hands", hand))
        for answer in (whole, game, ok(api.get(f"games/{game['id']}"))):
            assert {key: answer[key] for key in case["expect"]} == case["expect"], case["name"]


def test_correcting_a_middle_hand_moves_the_break(club):
    game = jamaican(club, "11222")
    assert game.totals == [0, 2]
    game = change_hand(game=game, number=3, entry=won(1, 1), edit=ANYONE)
    assert game.totals == [0, 1]
    game = delete_hand(game=game, number=4, edit=ANYONE)
    assert game.totals == [0, 0]


def test_a_break_given_as_0_pays_1_once_the_run_is_gone(club):
    game = played(sit(club, "jamaican"), won(1, 1), won(2, 0), won(2, 1))
    with pytest.raises(Conflict, match="Hand 2: 1 for Eva / Raúl, instead of a broken run"):
        delete_hand(game=game, number=1, edit=ANYONE, consent=Consent())
    assert delete_hand(game=game, number=1, edit=ANYONE).totals == [0, 2]


def test_deleting_a_break_may_end_the_game_too_early(club):
    with pytest.raises(Conflict, match="would end at hand 7"):
        delete_hand(game=jamaican(club, "11112111"), number=5, edit=ANYONE)


def test_a_whole_sheet_scores_its_unchanged_hands_again_after_a_change(api, club):
    game = jamaican(club, "11222")
    sheet = {"hands": hands("22222"), "totals": [0, 5]}
    assert ok(api.put(f"games/{game.pk}/sheet", sheet))["totals"] == [0, 5]

    tie = {"ending": "tranque", "pips": [5, 3, 3, 9]}
    east = sit(club, "cuban-east")
    for side, totals in ((1, [5, 0]), (2, [0, 5])):
        sheet = {"hands": [{"winner": side, "points": 3}, tie]}
        assert ok(api.put(f"games/{east.pk}/sheet", sheet))["totals"] == totals


def test_the_plain_pad_takes_a_winner_alone_and_shows_the_break(client, club, secretary):
    client.force_login(secretary)
    game = jamaican(club, "11")
    sent = {"mode": "points", "winner": "2", "revision": game.revision}
    page = client.post(game.get_absolute_url(), sent, follow=True).text
    assert Game.objects.get().totals == [0, 0]
    assert "Hand 3 saved. Run broken by Eva / Raúl: back to 0." in page
    assert page.count('class="is-wiped"') == 2


@pytest.fixture
def copy(client, club, secretary):
    client.force_login(secretary)
    for name in NAMES.values():
        add_player(club=club, user=secretary, name=name)

    def type_in(winners, totals):
        rows = ",".join("1|" if side == "1" else "|1" for side in winners)
        return Typed(client, f"/clubs/{club.pk}/sheets/?rules=jamaican", rows, totals, **NAMES)

    return type_in


def test_the_secretary_copies_runs_and_two_six_loves_are_not_twins(copy, client, club):
    assert copy("112222222", (0, 6)).send().saved
    game = Game.objects.get()
    reopened = Typed(client, f"/clubs/{club.pk}/sheets/?game={game.pk}")
    assert reopened.boxes["points_2"][:4] == ["", "", "1", "1"]
    assert copy("12222222", (0, 6)).send().saved
    assert not copy("12222222", (0, 6)).send().saved


@pytest.mark.parametrize(
    ("rules", "sheet", "totals", "count"),
    [
        ("jamaican", "A,B / 1, / 1, / ,1" + " / ,1" * 6, (0, 6), 9),
        ("jamaican", "A,B / 1, / ,0" + " / ,1" * 6 + " / Total,0,6", (0, 6), 8),
        ("jamaican", "A,B / 1,0 / 2,0 / 0,0 / 0,1 / 0,2 / 0,3 / 0,4 / 0,5 / 0,6", (0, 6), 9),
        ("jamaican", "A,B / 1, / 2, / 0,0", (0, 0), 3),
        ("jamaican", "A,B" + " / 1," * 6 + " / 6,0", (6, 0), 6),
        ("jamaican", "Data,A,Total,B,Total / 1,1,1,, / 2,,0,1,0 / 3,,,1,1 / 4,,,,", (0, 1), 3),
        (FIVE_UP, "A,B / 1, / 1, / ,1 / 1, / 1, / ,1 / 1,", (5, 2), 7),
        (FIVE_UP, "A,B / 1,0 / 1,1 / 2,1 / 3,1 / 4,1 / 5,1", (5, 1), 6),
        (FIVE_UP, "A,B / 1, / ,1 / 2, / 3, / 4, / 5,", (5, 1), 6),
        ("cuban-east", "A,B / 4, / ,2 / 8,2 / 9,", (21, 4), 4),
    ],
)
def test_sheets_as_files(rules, sheet, totals, count):
    [game] = score_file(sheet.replace(" / ", "\n").encode(), read_rules(rules)).games
    assert (game.state.totals, len(game.state.awards)) == (totals, count)


@pytest.mark.parametrize(
    ("rules", "sheet", "words"),
    [
        ("jamaican", "A,B" + " / 1," * 7, "No hand can follow"),
        ("jamaican", "A,B / 1, / 1, / 1, / 2,", "a hand pays 1, not 2"),
        ("jamaican", "A,B / 1, / 1, / ,1 / Total,2,1", "add up to 0, and the sheet says 2"),
        ("cuban-east", "A,B / 4, / ,1", "pays from 2 to 17, not 1"),
    ],
)
def test_sheets_as_files_that_are_refused(rules, sheet, words):
    [game] = score_file(sheet.replace(" / ", "\n").encode(), read_rules(rules)).games
    assert words in game.message
