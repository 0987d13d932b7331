"""A correction on the pad asks before it changes the hands that follow."""

import re

import pytest

from scoring.engine.codec import read_entry
from scoring.services.hands import set_first_opener
from tests.no_script import boxes_of
from tests.tables import ANYONE, played, reread, sit, won

TIE = read_entry({"ending": "tranque", "pips": [5, 6, 7, 6]})


@pytest.fixture
def tied(club, client, secretary):
    """Ana opens, and then Eva, who takes the tie for having opened it."""
    client.force_login(secretary)
    game = set_first_opener(game=sit(club, "double-six"), seat=1, edit=ANYONE)
    return played(game, won(1, 10), TIE)


def delete(client, game, number, **sent):
    return client.post(
        f"/games/{game.pk}/hands/{number}/delete/", {"revision": game.revision, **sent}
    )


def agreeing(page):
    return {"agreed": re.search(r'name="agreed"\s+value="(\w+)"', page.text)[1]}


def test_deleting_a_hand_asks_before_it_gives_a_later_tie_to_others(client, tied):
    page = delete(client, tied, 1)
    assert (page.status_code, reread(tied).totals) == (409, [10, 24])
    assert "Hand 2: 24 for Ana / Luis, instead of 24 for Eva / Raúl." in page.text
    assert "To open next: Eva, instead of Luis." in page.text
    assert delete(client, tied, 1, **agreeing(page)).status_code == 302
    assert reread(tied).totals == [24, 0]


def test_later_hands_can_keep_who_really_opened_them(client, tied):
    assert "Eva did open" in delete(client, tied, 1).text
    assert delete(client, tied, 1, keep_opener="yes").status_code == 302
    assert (reread(tied).totals, tied.hands.get().entry["opener"]) == ([0, 24], 2)


def test_changing_a_hand_asks_too_and_an_answer_holds_only_for_its_question(
    client, club, secretary
):
    client.force_login(secretary)
    game = sit(club, {"preset": "double-six", "opening": "winner"})
    game = played(game, won(1, 10, opener=1), TIE)
    url = f"/games/{game.pk}/hands/1/"
    typed = boxes_of(client.get(url)) | {"winner": 2}
    assert client.post(url, typed | {"agreed": "other"}).status_code == 409
    client.post(url, typed | agreeing(client.post(url, typed)))
    assert reread(game).totals == [0, 34]


def test_nothing_is_asked_where_nothing_else_changes(client, tied, club):
    assert delete(client, tied, 2).status_code == 302
    plain = played(sit(club), won(1, 10), won(2, 20), won(1, 5))
    assert delete(client, plain, 2).status_code == 302
