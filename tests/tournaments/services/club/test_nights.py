from collections import Counter
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.engine.presets import PRESETS
from scoring.errors import Conflict
from scoring.services.editing import Edit
from scoring.services.games import play_again
from scoring.services.results import set_totals
from tests.tables import ANYONE
from tests.tournaments.fair_queue import STEPS, Referee
from tournaments.engine.night import Room, seat
from tournaments.queries.records.nights import NightSnapshot
from tournaments.services.club import nights


@pytest.fixture
def night(club):
    return nights.start_night(club=club, user=None, rules=PRESETS["cuban"], method="lot", tables=1)


def seated(night, method):
    nights.seat_tables(night=night, method=method)
    night.refresh_from_db()
    game = night.games.get(finished=False)
    return game, "".join(
        game.seats.order_by("side", "number").values_list("player__name", flat=True)
    )


def queue(night):
    return "".join(player.name for player in NightSnapshot(night).queue)


def test_winners_stay_while_people_come_and_go(night):
    nights.arrive(night=night, names=list("ABCDEF"))
    game, names = seated(night, "winners")
    assert (names, queue(night)) == ("ABCD", "EF")
    with pytest.raises(Conflict, match="Every table is taken"):
        nights.seat_tables(night=night, method="winners")
    nights.arrive(night=night, names=["G"])
    set_totals(game=game, totals=[90, 200], edit=ANYONE)
    game, names = seated(night, "winners")
    assert (names, queue(night)) == ("CDEF", "GAB")
    nights.leave(night=night, player_id=night.club.players.get(name="F").pk, drop_game=True)
    assert seated(night, "winners")[1] == "CDEG"
    assert [line.place for line in NightSnapshot(night).table] == [1, 1, 3, 3]


def test_by_lot_everyone_rests_in_turn(night):
    nights.arrive(night=night, names=list("ABCDE"))
    resting = []
    for _game in range(5):
        game, _names = seated(night, "lot")
        resting.append(queue(night))
        set_totals(game=game, totals=[200, 90], edit=ANYONE)
    assert sorted(resting) == list("ABCDE")


def test_another_game_from_the_pad_is_the_nights_until_it_ends(night):
    nights.arrive(night=night, names=list("ABCD"))
    game = set_totals(game=seated(night, "lot")[0], totals=[200, 90], edit=ANYONE)
    game = set_totals(game=play_again(game=game), totals=[200, 90], edit=ANYONE)
    nights.close_night(night=night, user=None)
    play_again(game=game)
    night.refresh_from_db()
    assert night.games.count() == 2
    with pytest.raises(Conflict, match="is over"):
        nights.arrive(night=night, names=["E"])


@pytest.mark.parametrize(
    ("button", "kept"),
    [({"close": ""}, True), ({"close": "drop"}, False), ("leave", True), ("leave_now", False)],
)
def test_a_game_kept_on_paper_is_dropped_only_if_asked(night, client, owner, button, kept):
    nights.arrive(night=night, names=list("ABCD"))
    game, _names = seated(night, "lot")
    client.force_login(owner)
    pressed = {button: game.seats.first().player_id} if isinstance(button, str) else button
    client.post(reverse("night-desk", args=[night.pk]), pressed)
    assert night.games.exists() == kept


@pytest.mark.parametrize("since", ["seated", "left"])
def test_there_is_no_other_game_once_the_night_has_moved_on(night, since):
    nights.arrive(night=night, names=list("ABCDEFGH"))
    game = set_totals(game=seated(night, "lot")[0], totals=[200, 90], edit=ANYONE)
    if since == "seated":
        seated(night, "lot")
    else:
        nights.leave(night=night, player_id=game.seats.first().player_id)
    with pytest.raises(Conflict, match="club night"):
        play_again(game=game)


def test_where_winners_stay_another_game_does_not_jump_the_queue(night):
    nights.arrive(night=night, names=list("ABCD"))
    game = set_totals(game=seated(night, "winners")[0], totals=[200, 90], edit=ANYONE)
    game = set_totals(game=play_again(game=game), totals=[200, 90], edit=ANYONE)
    nights.arrive(night=night, names=["E"])
    with pytest.raises(Conflict, match="Others are waiting"):
        play_again(game=game)


def test_a_correction_leaves_the_queue_as_it_was(night):
    nights.arrive(night=night, names=list("ABCDEFGHIJ"))
    first, _second = (
        set_totals(game=seated(night, "lot")[0], totals=[200, 100], edit=ANYONE) for _ in "12"
    )
    set_totals(game=first, totals=[200, 110], edit=Edit(None, "Misread"))
    assert queue(night) == "IJABCDEFGH"


def test_balanced_tables_put_the_strongest_with_the_weakest_of_four_neighbours():
    ratings = dict(zip("ABCDEFGH", (1900, 1800, 1700, 1600, 1400, 1300, 1200, 1100), strict=True))
    room = Room(list("HBFDCEGA"), {1: (), 2: ()}, Counter(), ratings)
    assert seat(room, "balanced", Random(1)) == {
        1: (("A", "D"), ("B", "C")),
        2: (("E", "H"), ("F", "G")),
    }


class ServedHall:
    """A night of winners-stay, run through the services."""

    def __init__(self, club):
        self.club, self.games = club, {}
        rules = PRESETS["cuban"]
        self.night = nights.start_night(
            club=club, user=None, rules=rules, method="winners", tables=1
        )

    def arrive(self, *players):
        nights.arrive(night=self.night, names=players)

    def leave(self, *players):
        for player in self.club.players.filter(name__in=players):
            nights.leave(night=self.night, player_id=player.pk)

    def set_tables(self, count):
        nights.change_night(night=self.night, user=None, day=self.night.day, tables=count)

    def finish(self, table, winner):
        set_totals(game=self.games[table], totals=[200, 90][:: 1 - 2 * winner], edit=ANYONE)

    def seat(self):
        self.night.refresh_from_db()
        if not NightSnapshot(self.night).can_seat:
            with pytest.raises(Conflict):
                nights.seat_tables(night=self.night, method="winners")
            return {}
        filled = nights.seat_tables(night=self.night, method="winners")
        self.night.refresh_from_db()
        snapshot, seated = NightSnapshot(self.night), {}
        for game in snapshot.games:
            if not game.finished and (table := snapshot.table_of(game)) in filled:
                names = [seat.player.name for seat in game.seats.all()]
                self.games[table], seated[table] = game, (names[::2], names[1::2])
        return seated

    def seat_by_letter(self):
        return {table: "".join(one + other) for table, (one, other) in self.seat().items()}


@pytest.fixture
def three_tables(club):
    """ABCD, EFGH and IJKL have played, and the first two of each have won."""
    hall = ServedHall(club)
    hall.set_tables(3)
    hall.arrive(*"ABCDEFGHIJKL")
    hall.seat()
    for table in (1, 2, 3):
        hall.finish(table, 0)
    return hall


def test_winners_whose_losers_have_left_are_the_next_to_play(three_tables):
    three_tables.leave(*"KL")
    assert three_tables.seat_by_letter() == {1: "ABCD", 2: "EFGH"}
    for table in (1, 2):
        three_tables.finish(table, 0)
    assert three_tables.seat_by_letter() == {3: "IJCD", 1: "ABEF"}


def test_six_winners_do_not_all_wait(three_tables):
    three_tables.leave(*"CDGHKL")
    assert three_tables.seat_by_letter() == {1: "ABEF"}
    three_tables.finish(1, 1)
    assert three_tables.seat_by_letter() == {3: "IJEF"}


def test_a_winner_whose_partner_leaves_stays_with_the_next_in_line(club, client):
    hall = ServedHall(club)
    hall.arrive(*"ABCDEFGH")
    hall.seat()
    hall.finish(1, 0)
    hall.leave("B")
    assert client.get(f"/nights/{hall.night.pk}/").text.count("won at table 1") == 1
    assert hall.seat_by_letter() == {1: "AEFG"}


def test_a_winner_who_left_and_came_back_goes_last(club):
    hall = ServedHall(club)
    hall.arrive(*"ABCDEFGH")
    hall.seat()
    hall.finish(1, 0)
    hall.leave("A")
    hall.arrive("A")
    assert (hall.seat_by_letter(), queue(hall.night)) == ({1: "BEFG"}, "HCDA")


@settings(max_examples=8)
@given(
    people=st.integers(6, 14),
    tables=st.integers(1, 3),
    steps=st.lists(STEPS, min_size=12, max_size=20),
)
def test_a_served_night_is_a_fair_queue(club, people, tables, steps):
    with transaction.atomic():
        Referee(ServedHall(club), people, tables).watch(steps)
        transaction.set_rollback(True)
