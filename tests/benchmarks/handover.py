"""What sending results home costs a phone's data and the desk."""

import time
from itertools import count
from statistics import median, quantiles

from tests.air import Signal
from tests.benchmarks.measuring import ROUNDS, a_computer, megabytes, played_event, timed
from tests.computer import wait_until
from tests.remote import Remote
from tests.tournaments.event import ok

PAIRS, HOURS = 250, 12
# What the counting here cannot see: for each call, and for each new TLS connection.
PACKETS, HANDSHAKE = 400, 7000


def measure(title, **scoring):
    with a_computer() as web, a_computer() as laptop, Signal(web.port).running() as air:
        laptop.env.pop("DATABASE_URL", None)
        home, desk = Remote(web.port, web.token()), Remote(laptop.port, laptop.token())
        server = web.serve()
        cup = played_event(home, PAIRS, **scoring)
        changes = ok(home.get(f"{cup.url}/history"))["count"] * (ROUNDS + 1) // ROUNDS
        link = ok(cup.post("handover"))["link"].replace(str(web.port), air.url.rpartition(":")[2])
        assert laptop.run("take", link).returncode == 0
        taken, serving = air.carried, laptop.serve()

        def through_at():
            return ok(desk.get(f"{cup.url}/handover"))["through_at"]

        def until_through(act):
            """Bytes and seconds, from a sender at rest."""
            time.sleep(8)
            carried, before, start = air.carried, through_at(), time.monotonic()
            act()
            wait_until(lambda: through_at() != before)
            return air.carried - carried, time.monotonic() - start

        wait_until(through_at)
        whole, turn = air.carried - taken, count()

        def enter():
            at = next(turn)
            result = {"totals": [200, at % 200], "reason": "Again"}
            return timed(desk.put, f"games/{cup.games[at % len(cup.games)]}/result", result)

        one, delay = map(median, zip(*(until_through(enter) for _ in range(5)), strict=True))
        sign = until_through(lambda: None)[0]
        times = {"on": [], "off": []}
        for air.state in ["on", "off"] * 3:
            for _result in range(60):
                times[air.state].append(enter())
                time.sleep(0.2)
        day = taken + 3 * whole + changes * (one + PACKETS) + HOURS * 60 * (sign + HANDSHAKE)
        print(f"\n{title}: {changes} changes in the day")
        print(f"  taking {taken} B; whole {whole} B; one result {one} B; a sign of life {sign} B")
        print(f"  the day, each change sent alone and two restarts: {day / 1e6:.1f} MB")
        print(f"  from the desk to the server: {delay:.1f} s")
        for name, figure in (("median", median), ("95th", lambda all: quantiles(all, n=20)[-1])):
            on, off = figure(times["on"]), figure(times["off"])
            print(f"  a result, {name}: {on:.1f} ms sending, {off:.1f} ms offline, {on / off:.2f}")
        sender, worker = megabytes([serving.pid]), megabytes(web.workers_of(server))
        print(
            f"  memory: the sender {sender:.0f} MB, the server's worker {worker:.0f} MB", flush=True
        )


if __name__ == "__main__":
    measure("Totals")
    measure("Every hand", by_hands=True, every=1)
