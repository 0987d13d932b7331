from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.computer import wait_until
from tournaments.queries import right_of_way
from tournaments.queries.right_of_way import giving_way, taking_way


@pytest.fixture
def reader():
    with ThreadPoolExecutor(1) as pool:
        yield lambda: pool.submit(sum, giving_way(range(10)))


def test_a_long_read_pauses_for_the_desk_but_the_desk_not_for_itself(reader, monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_PAUSE", 600)
    with taking_way():
        reading = reader()
        wait_until(lambda: right_of_way._changed._waiters)
        assert sum(giving_way(range(10))) == 45
        assert not reading.done()
    assert reading.result() == 45


def test_a_long_write_soon_loses_its_right_of_way(reader, monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_PAUSE", 0.01)
    with taking_way():
        assert reader().result(60) == 45
