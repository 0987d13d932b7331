"""python -m tests.benchmarks.large_club

A club of 100,000 games beside one of 10,000. Each step runs in a process of its own, so that its
CPU time and peak memory are its alone, and no page is helped by a cache. A page of records is
then opened again, after one more game.
"""

import datetime
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

SIZES = (10_000, 100_000)
PLAYERS = 120
REPEATS = 3
STEPS = ("import", "club", "games", "records", "player", "pair", "season")
RECORDS = ("records", "player", "pair", "season")


def spreadsheet(count):
    rng, lines = Random(9), ["Date,Player 1,Player 2,Rival 1,Rival 2,Points,Rival points"]
    for number in range(count):
        day = datetime.date(2000, 1, 1) + datetime.timedelta(days=number * 9000 // count)
        names = [f"Player {each}" for each in rng.sample(range(PLAYERS), 4)]
        lines.append(",".join(map(str, [day, *names, rng.randint(200, 260), rng.randint(0, 199)])))
    return "\n".join(lines)


def prepare(step):
    from django.core.management import call_command
    from django.test import Client

    from scoring.models import Club
    from tournaments.management.data import open_data

    open_data()
    if step == "import":
        file, quiet = Path(os.environ["DOBLENUEVE_DATA"], "games.csv"), io.StringIO()
        return lambda: call_command("import", file, club="Large", stdout=quiet, stderr=quiet)
    club, client = Club.objects.get(), Client(HTTP_HOST="localhost")
    first, second = club.players.values_list("pk", flat=True)[:2]
    season, _new = club.seasons.get_or_create(name="All", start="2000-01-01", end="2100-01-01")
    path = {"club": "", "player": f"players/{first}/", "pair": f"pairs/{first}/{second}/"}.get(
        step, f"{step}/"
    )
    url = season.get_absolute_url() if step == "season" else club.get_absolute_url() + path
    client.get("/")

    def visit():
        assert client.get(url).status_code == 200

    return visit


def play_one_more():
    """Those whose pages are opened play it."""
    from scoring.models import Club
    from scoring.services.results import set_totals
    from tests.tables import ANYONE, sit

    club = Club.objects.get()
    names = list(club.players.values_list("name", flat=True)[:4])
    set_totals(game=sit(club, sides=[names[:2], names[2:]]), totals=[200, 120], edit=ANYONE)


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(step):
    import django
    from django.db import connection

    from tournaments.project import program

    program.prepare()
    django.setup()
    work, queries, again = prepare(step), [], []
    with connection.execute_wrapper(lambda execute, *args: queries.append(1) or execute(*args)):
        first = cpu_seconds(work)
    for _ in range(REPEATS if step in RECORDS else 0):
        play_one_more()
        again.append(cpu_seconds(work))
    peak = resource.getrusage(0).ru_maxrss / 1024
    print(json.dumps([first, peak, len(queries), again and median(again)]))


def main():
    figures = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "games.csv").write_text(spreadsheet(size))
            env = {**os.environ, "DOBLENUEVE_DATA": folder, "DATABASE_URL": ""}
            for step in STEPS:
                command = [sys.executable, "-m", __spec__.name, step]
                figures[step, size] = json.loads(subprocess.check_output(command, env=env))
    print("| step | seconds | ratio | peak MB | ratio | queries |\n|---|---|---|---|---|---|")
    for step in STEPS:
        (t1, m1, q1, _), (t2, m2, q2, _) = (figures[step, size] for size in SIZES)
        print(
            f"| {step} | {t1:.2f}, {t2:.2f} | {t2 / t1:.1f} | {m1:.0f}, {m2:.0f} | {m2 / m1:.1f} "
            f"| {q1}, {q2} |"
        )
    print("\n| after one more game | seconds | ÷ first build |\n|---|---|---|")
    for step in RECORDS:
        (t1, *_, a1), (t2, *_, a2) = (figures[step, size] for size in SIZES)
        print(f"| {step} | {a1:.2f}, {a2:.2f} | {a1 / t1:.2f}, {a2 / t2:.2f} |")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
