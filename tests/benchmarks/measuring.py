"""What the benchmarks of a running server share."""

import os
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from tests.computer import Computer
from tests.tournaments.event import ok

ROUNDS, TURNS = 7, 31
GZIP = {"Accept_Encoding": "gzip"}


@contextmanager
def a_computer():
    with tempfile.TemporaryDirectory() as folder:
        computer = Computer(Path(folder))
        if url := os.environ.get("DATABASE_URL"):
            computer.use_postgresql(url)
        try:
            yield computer
        finally:
            computer.shut_down()


def played_event(api, pairs, rounds=ROUNDS, *, by_hands=False, drawn=True, every=4):
    """A Swiss with one round to go. `by_hands` scores one table in `every` hand by hand."""
    rng, cup = Random(9), api.event(0, {"format": "swiss", "rounds": ROUNDS + 1})
    field = [
        {"players": [f"Caridad Fernández {n}", f"Lázaro Echevarría {n}"]} for n in range(pairs)
    ]
    cup.entrant = ok(cup.post("entrants", field))[0]["id"]
    for _round in range(rounds):
        for match in cup.draw()["matches"]:
            url = f"games/{match['games'][0]}"
            if by_hands and match["table"] % every == 0:
                game = {"finished": False}
                while not game["finished"]:
                    hand = {"winner": rng.randint(1, 2), "points": rng.randint(10, 70)}
                    game = ok(api.post(f"{url}/hands", hand))
            else:
                totals = rng.sample([rng.randint(200, 250), rng.randint(0, 199)], 2)
                ok(api.put(f"{url}/result", {"totals": totals}))
    if drawn:
        cup.games = [match["games"][0] for match in cup.draw()["matches"]]
    return cup


def row(what, ours, theirs, unit, target):
    figures = f"{ours:.1f} {unit} | {theirs:.1f} {unit} | {ours / theirs:.2f}"
    print(f"| {what} | {figures} | {target} |", flush=True)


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


def megabytes(children):
    peaks = (
        re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()) for pid in children
    )
    return max(int(peak[1]) for peak in peaks) / 1024
