"""python -m tests.benchmarks.large_club

A club of 100,000 games beside one of 10,000. Each step runs in a process of its own, so that its
CPU time and peak memory are its alone, and no page is helped by a cache.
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

SIZES = (10_000, 100_000)
PLAYERS = 120
STEPS = ("import", "club", "games", "records", "player", "pair", "season")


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
    season, _new = club.seasons.get_or_create(name="All", start="2000-01-01", end="2030-01-01")
    path = {"club": "", "player": f"players/{first}/", "pair": f"pairs/{first}/{second}/"}.get(
        step, f"{step}/"
    )
    url = season.get_absolute_url() if step == "season" else club.get_absolute_url() + path
    client.get("/")

    def visit():
        assert client.get(url).status_code == 200

    return visit


def measure(step):
    import django
    from django.db import connection

    from tournaments.project import program

    program.prepare()
    django.setup()
    work, queries = prepare(step), []
    start = time.process_time()
    with connection.execute_wrapper(lambda execute, *args: queries.append(1) or execute(*args)):
        work()
    print(
        json.dumps(
            [time.process_time() - start, resource.getrusage(0).ru_maxrss / 1024, len(queries)]
        )
    )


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
        (t1, m1, q1), (t2, m2, q2) = (figures[step, size] for size in SIZES)
        print(
            f"| {step} | {t1:.2f}, {t2:.2f} | {t2 / t1:.1f} | {m1:.0f}, {m2:.0f} | {m2 / m1:.1f} "
            f"| {q1}, {q2} |"
        )


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
