"""python -m tests.benchmarks.speed [--quick]

Our pages beside bare Django views in one server, on SQLite or on DATABASE_URL. Needs wrk and Linux.
The two sides of each ratio take turns, and the median of each is used. --quick leaves out the
large fields.
"""

import sys
from itertools import count, cycle

from tests.benchmarks.measuring import (
    GZIP,
    a_computer,
    in_turns,
    megabytes,
    played_event,
    rate,
    row,
    timed,
)
from tests.remote import Remote
from tests.tournaments.event import ok
from tournaments.project.program import ROOT


def first_view(api, cup, path=""):
    changes = count()

    def measure():
        result = {"totals": [200, next(changes) % 2], "reason": "benchmark"}
        ok(api.put(f"games/{cup.games[-1]}/result", result))
        return timed(api.ask, f"/t/{cup.id}/{path}", **GZIP)

    return measure


def saving_a_hand(api, cup):
    hands = count()

    def measure():
        hand = {"winner": 1, "points": 9, "key": str(number := next(hands))}
        return timed(api.post, f"games/{cup.games[number % 7]}/hands", hand)

    return measure


def measure_all(computer):
    token = computer.token()
    server, api = computer.serve(), Remote(computer.port, token)
    usual = played_event(api, 128)
    standings = f"/t/{usual.id}/"
    (computer.data / "page.gz").write_bytes(api.ask(standings, **GZIP).content)

    print("| measure | ours | beside | ratio | target |\n|---|---|---|---|---|")
    rates = in_turns(
        lambda: rate(computer.port, standings), lambda: rate(computer.port, "/bare/"), turns=5
    )
    row("unchanged standings; the same bytes from memory", *rates, "/s", "≥ 0.7")
    times = in_turns(first_view(api, usual), lambda: timed(api.ask, "/bare/table/", **GZIP))
    row("first view after a result; a plain template", *times, "ms", "≤ 4")
    times = in_turns(saving_a_hand(api, usual), lambda: timed(api.ask, "/bare/row/", "POST"))
    row("saving a hand; committing one row", *times, "ms", "≤ 8")
    if "--quick" in sys.argv:
        return
    pages = cycle(f"{standings}players/{each['entrant']}/" for each in usual.rows()[::2])
    first = first_view(api, usual, f"players/{usual.rows()[1]['entrant']}/")
    times = in_turns(first, lambda: timed(api.ask, next(pages), **GZIP))
    row("a later player's page after a result; the first", *reversed(times), "ms", "none")
    small, large, tenfold = (
        played_event(api, 16, 0),
        played_event(api, 1024, 0),
        played_event(api, 1280),
    )
    at_1024, at_16 = in_turns(saving_a_hand(api, large), saving_a_hand(api, small))
    row("saving a hand at 1,024 pairs; at 16", at_1024, at_16, "ms", "≤ 1.5")
    for name, path in (
        ("standings", ""),
        ("round", "rounds/"),
        ("big screen", "screen/"),
        ("player's page", "players/{}/"),
    ):
        views = (first_view(api, cup, path.format(cup.entrant)) for cup in (tenfold, usual))
        row(f"{name} at 1,280 pairs; at 128", *in_turns(*views, turns=7), "ms", "≤ 12")
    print(
        f"\nPeak memory of the worker: {megabytes(computer.workers_of(server)):.0f} MB (target: "
        f"under 200)."
    )


def main():
    with a_computer() as computer:
        computer.env |= {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.bare.settings",
            "PYTHONPATH": str(ROOT),
        }
        measure_all(computer)


if __name__ == "__main__":
    main()
