"""python -m tests.benchmarks.speed [--quick]

Our pages beside bare Django views in one server, on SQLite or on DATABASE_URL. Needs wrk and Linux.
The two sides of each ratio take turns, and the median of each is used. --quick leaves out the
hall of phones and the large fields.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median

from tests.computer import Computer
from tests.remote import POLL_SECONDS, Remote, phones_polling
from tests.tournaments.event import ok
from tournaments.project.program import ROOT

ROUNDS, TURNS = 7, 31
GZIP = {"Accept_Encoding": "gzip"}


def played_event(api, pairs, rounds=ROUNDS):
    """With one more round drawn, to be scored."""
    rng, cup = Random(9), api.event(0, {"format": "swiss", "rounds": ROUNDS + 1})
    field = [
        {"players": [f"Caridad Fernández {n}", f"Lázaro Echevarría {n}"]} for n in range(pairs)
    ]
    cup.entrant = ok(cup.post("entrants", field))[0]["id"]
    for _round in range(rounds):
        for match in cup.draw()["matches"]:
            totals = rng.sample([rng.randint(200, 250), rng.randint(0, 199)], 2)
            ok(api.put(f"games/{match['games'][0]}/result", {"totals": totals}))
    cup.games = [match["games"][0] for match in cup.draw()["matches"]]
    return cup


def timed(request, *args, **options):
    start = time.perf_counter()
    assert request(*args, **options).status_code == 200
    return (time.perf_counter() - start) * 1000


def in_turns(*measures, turns=TURNS):
    return [
        median(each)
        for each in zip(*([measure() for measure in measures] for _ in range(turns)), strict=True)
    ]


def rate(port, path):
    command = [
        "wrk",
        "-t1",
        "-c32",
        "-d2s",
        "-H",
        "Accept-Encoding: gzip",
        f"http://127.0.0.1:{port}{path}",
    ]
    report = subprocess.check_output(command, text=True)
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])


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


def results_in_a_hall(api, port):
    """The desk's time for a result while 500 phones poll, and while none does."""
    cup = played_event(api, 128)
    games, entrants = iter(cup.games), [row["entrant"] for row in cup.rows()]

    def result():
        time.sleep(0.7)
        return timed(api.put, f"games/{next(games)}/result", {"totals": [200, 100]})

    [quiet] = in_turns(result, turns=15)
    with phones_polling(500, [port], cup, entrants) as statuses:
        time.sleep(1.5 * POLL_SECONDS)
        [busy] = in_turns(result)
    assert set(statuses) <= {200, 204, 304}, statuses
    return busy, quiet


def megabytes(children):
    peaks = (
        re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()) for pid in children
    )
    return max(int(peak[1]) for peak in peaks) / 1024


def measure_all(computer):
    token = computer.token()
    server, api = computer.serve(), Remote(computer.port, token)
    usual = played_event(api, 128)
    standings = f"/t/{usual.id}/"
    (computer.data / "page.gz").write_bytes(api.ask(standings, **GZIP).content)

    def row(what, ours, theirs, unit, target):
        print(
            f"| {what} | {ours:.1f} {unit} | {theirs:.1f} {unit} | {ours / theirs:.2f} | {target}"
            f" |",
            flush=True,
        )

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
    times = results_in_a_hall(api, computer.port)
    row("saving a result while 500 phones poll; with none", *times, "ms", "none")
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
    with tempfile.TemporaryDirectory() as folder:
        computer = Computer(Path(folder))
        computer.env |= {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.bare.settings",
            "PYTHONPATH": str(ROOT),
        }
        if url := os.environ.get("DATABASE_URL"):
            computer.use_postgresql(url)
        try:
            measure_all(computer)
        finally:
            computer.shut_down()


if __name__ == "__main__":
    main()
