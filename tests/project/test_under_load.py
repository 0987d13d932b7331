"""Real servers, crowded and killed. PROOFS=full runs them at full size, which takes minutes."""

import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from random import Random
from threading import Barrier

import pytest

from tests.computer import wait_until
from tests.phones import Phone, hall_of
from tests.remote import Remote
from tests.tournaments.event import ok

pytestmark = pytest.mark.slow

FULL = os.environ.get("PROOFS") == "full"
CLIENTS, HANDS, PHONES, KILLS = (32, 5000, 500, 50) if FULL else (8, 160, 20, 3)
TO_10_000 = {"preset": "cuban", "target": 10_000}


def stored_hands(api, games):
    """Each hand is known by its game and its points, which the tests never repeat."""
    return Counter(
        (game, hand["entry"]["points"])
        for game in games
        for hand in ok(api.get(f"games/{game}"))["hands"]
    )


def test_two_servers_store_each_hand_once_and_draw_one_round(host):
    token, ports = host.token(), []
    for _server in range(2):
        host.take_another_port()
        host.serve()
        ports.append(host.port)
    api = Remote(ports[0], token)
    cup = api.event(128, "swiss", rules=TO_10_000)
    together = Barrier(10)

    def draw(number):
        together.wait()
        return Remote(ports[number % 2], token).post(
            f"{cup.url}/rounds", {"number": 1} if number % 3 else {}
        )

    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(draw, range(10)))
    assert {answer.status_code for answer in answers} <= {201, 409}
    assert cup.state["rounds"] == 1
    games = [match["games"][0] for match in cup.round()["matches"]]
    # Neighbours in this list go to different clients at once, and mostly to the same game.
    each = -(-HANDS // len(games))
    hands = [(game, points) for game in games for points in range(1, each + 1)][:HANDS]

    def write(client):
        rng, servers, statuses = Random(client), [Remote(port, token) for port in ports], Counter()
        for game, points in hands[client::CLIENTS]:
            hand = {"winner": 1 + points % 2, "points": points, "key": str(points)}
            tries = [hand] * rng.choice([1, 1, 1, 2])
            if rng.random() < 0.2:
                tries.insert(
                    0, hand | {"revision": ok(servers[0].get(f"games/{game}"))["revision"]}
                )
            codes = [
                rng.choice(servers).post(f"games/{game}/hands", body).status_code for body in tries
            ]
            statuses.update(codes)
            assert codes[-1] == 200
        return statuses

    pages = cycle(path for entrant in cup.seeds for path in ("", "rounds/", f"players/{entrant}/"))
    phones = [Phone(ports[n % 2], f"/t/{cup.id}/{next(pages)}") for n in range(PHONES)]
    with hall_of(phones) as hall, ThreadPoolExecutor(CLIENTS) as pool:
        statuses = sum(pool.map(write, range(CLIENTS)), Counter())
        # Whichever server took the last hand, every phone ends with the present page.
        servers = {port: Remote(port) for port in ports}
        present = [
            servers[p.port].ask(p.path, Accept_Language="es").headers["ETag"] for p in phones
        ]
        wait_until(lambda: [phone.etag for phone in hall.phones] == present)
        polls = hall.statuses
    print(f"writes: {dict(statuses)}; phones: {dict(polls)}")
    assert set(statuses) <= {200, 409}
    assert set(polls) <= {200, 304}
    assert stored_hands(Remote(ports[1], token), games) == Counter(hands)


@pytest.mark.skipif(os.name != "posix", reason="kills a group of processes")
def test_a_killed_server_keeps_what_it_acknowledged_and_no_half_round(host):
    token, rng, numbers = host.token(), Random(9), count()
    server, api = host.serve(), Remote(host.port, token)
    scored, drawn = (
        api.event(200, "swiss", rules=TO_10_000),
        api.event(200, "round-robin"),
    )
    games = [match["games"][0] for match in scored.draw()["matches"]]
    hands, rounds = [], [0]

    def until_killed(write):
        client = Remote(host.port, token)
        with pytest.raises(ConnectionError):  # noqa: PT012
            while True:
                write(client)

    def add_hand(client):
        points, at = divmod(next(numbers), len(games))
        ok(
            client.post(
                f"games/{games[at]}/hands", {"winner": 1 + points % 2, "points": points + 1}
            )
        )
        hands.append((games[at], points + 1))

    def draw(client):
        rounds.append(ok(client.post(f"{drawn.url}/rounds", {}))["number"])

    for kill in range(KILLS):
        with ThreadPoolExecutor(3) as pool:
            before = len(hands)
            writers = [pool.submit(until_killed, write) for write in (add_hand, add_hand, draw)]
            wait_until(lambda: len(hands) > before)  # noqa: B023
            time.sleep(rng.uniform(0, 0.8))
            os.killpg(server.pid, signal.SIGKILL)
        for writer in writers:
            writer.result()
        wait_until(lambda: not host.is_listening())
        # With its copy first, a draw is mostly killed before it has begun.
        host.env["DOBLENUEVE_BACKUPS"] = "off" if kill % 4 < 3 else ""
        server = host.serve()

    api.connection.close()
    stored = stored_hands(api, games)
    assert set(hands) <= stored.keys()
    assert set(stored.values()) == {1}
    assert drawn.state["rounds"] >= max(rounds)
    for number in range(1, drawn.state["rounds"] + 1):
        matches = drawn.round(number)["matches"]
        assert len({seed for match in matches for seed in drawn.sides(match)}) == 200
        assert all(match["table"] and len(match["games"]) == 1 for match in matches)
    print(f"{len(hands)} hands and {max(rounds)} rounds acknowledged")


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="caps memory as Linux does")
def test_input_past_each_limit_is_refused_under_a_memory_cap(host):
    import resource

    api = Remote(host.port, host.token())
    server = host.serve()
    cup = api.event(2, "swiss")
    for pid in host.workers_of(server):
        resource.prlimit(pid, resource.RLIMIT_DATA, (400 * 2**20,) * 2)
    bearer, entrants = {"Authorization": f"Bearer {api.token}"}, f"{cup.url}/entrants"
    tournaments = f"clubs/{ok(api.get('clubs'))[0]['id']}/tournaments"
    huge = Remote(host.port).ask(
        "/api/v1/clubs", "POST", b"{", Content_Length=str(10**10), **bearer
    )
    assert huge.status_code == 413
    assert api.ask("/api/v1/clubs", "POST", b"[" * 1_000_000, **bearer).status_code == 422
    for path, body in (
        ("clubs", {"name": "x" * 1_900_000}),
        (entrants, [{"name": str(number)} for number in range(90_000)]),
        (entrants, [{"name": "x", "players": ["y"] * 300_000}]),
        (tournaments, {"name": "x", "stages": [{"format": "swiss", "rounds": 10**9}]}),
        (tournaments, {"name": "x", "stages": [{"format": "swiss"}] * 50_000}),
    ):
        assert api.post(path, body).status_code == 422
    assert len(cup.rows()) == 2
