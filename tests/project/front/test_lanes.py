from threading import Event as Flag

import pytest

from scoring.services.tokens import issue_token
from scoring.services.writing import writing
from tests.computer import wait_until
from tests.factories import ClubFactory
from tests.remote import Remote
from tournaments.presenters import records
from tournaments.project.environment import POOL
from tournaments.project.front.lanes import THREADS


@pytest.fixture
def desk(site, owner):
    token = issue_token(user=owner)
    return lambda game: Remote(site.port, token).put(f"games/{game}/result", {"totals": [200, 9]})


def test_those_who_open_a_clubs_records_hold_nobody_else_up(
    site, cup, club, desk, ask, meanwhile, monkeypatch
):
    go_on, context_of, other = Flag(), records.club_context, ClubFactory()

    def slowly(its_club, shown):
        if its_club == club:
            go_on.wait(60)
        return context_of(its_club, shown)

    monkeypatch.setattr(records, "club_context", slowly)
    readers = [meanwhile(ask, f"/clubs/{club.pk}/records/") for _ in range(20)]
    wait_until(lambda: site.inside == len(readers))

    assert desk(cup.round()["matches"][0]["games"][0]).status_code == 200
    assert ask(f"/t/{cup.id}/").status_code == 200
    assert ask(f"/clubs/{other.pk}/records/").status_code == 200
    assert not any(reader.done() for reader in readers)
    go_on.set()
    assert {reader.result().status_code for reader in readers} == {200}


def test_readers_go_on_while_writers_wait_for_a_long_one(site, cup, club, desk, ask, meanwhile):
    game = cup.round()["matches"][0]["games"][0]
    with writing(club):
        writers = [meanwhile(desk, game) for _ in range(12)]
        wait_until(lambda: site.inside == len(writers))

        assert ask(f"/t/{cup.id}/rounds/").status_code == 200
        assert ask("/", Cookie="sessionid=abc").status_code == 200
        assert not any(writer.done() for writer in writers)
    assert 200 in {writer.result().status_code for writer in writers}


def test_no_thread_can_lack_a_connection():
    assert POOL["max_size"] == sum(THREADS.values()) + 1
