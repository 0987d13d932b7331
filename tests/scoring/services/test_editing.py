"""Several phones saving at the very same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from scoring.errors import Stale
from scoring.models import Game
from scoring.services.editing import Edit
from scoring.services.games import play_again
from scoring.services.hands import add_hand
from scoring.services.quick import start_quick_game
from tests.tables import played, reread, sit, won

pytestmark = pytest.mark.django_db(transaction=True)
PHONES = 4


def at_once(game, save):
    """How many were told that someone else was first."""
    ready = Barrier(PHONES)

    def phone(number):
        try:
            own_copy = reread(game)
            ready.wait(timeout=30)
            save(own_copy, number)
        except Stale:
            return 1
        finally:
            connection.close()
        return 0

    with ThreadPoolExecutor(PHONES) as pool:
        return sum(pool.map(phone, range(1, PHONES + 1)))


@pytest.fixture(params=["in a club", "with no club"])
def table(request, club):
    return sit(club) if request.param == "in a club" else start_quick_game(browser="b")


def test_one_hand_goes_in_and_the_others_are_told(table):
    told = at_once(
        table, lambda g, n: add_hand(game=g, entry=won(1, n), edit=Edit(None, revision=0))
    )
    assert (told, table.hands.count()) == (PHONES - 1, 1)


def test_hands_sent_without_a_revision_all_count(table):
    at_once(table, lambda g, n: add_hand(game=g, entry=won(1, n), edit=Edit(None)))
    assert reread(table).totals == [1 + 2 + 3 + 4, 0]


def test_otra_on_every_phone_starts_one_game(club):
    at_once(played(sit(club), won(1, 200)), lambda game, _number: play_again(game=game))
    assert Game.objects.count() == 2
