"""python -m tests.benchmarks.hall [--pairs 250] [--phones 500] [--games 100000]

One worker and a hall of phones, each on a player's own page, beside a bare Django view. On SQLite
or on DATABASE_URL. Needs wrk and Linux. --games 0 leaves out the records.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.benchmarks.large_club import spreadsheet
from tests.benchmarks.measuring import (
    GZIP,
    ROUNDS,
    a_computer,
    in_turns,
    megabytes,
    rate,
    row,
    timed,
)
from tests.benchmarks.measuring import played_event as played
from tests.computer import Computer
from tests.phones import HOLD_SECONDS, Phone, hall_of
from tests.remote import Remote
from tests.tournaments.event import ok
from tournaments.project.program import ROOT

RESULTS, QUIET_RESULTS = 50, 10


@contextmanager
def bare_server(home, page):
    bare = Computer(home)
    (home / "page.gz").write_bytes(page)
    options = ["--interface", "wsgi", "--blocking-threads", "1", "--port", str(bare.port)]
    command = [sys.executable, "-m", "granian", *options, "tests.benchmarks.bare.stock:application"]
    env = bare.env | {"BARE_PAGE": str(home / "page.gz")}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            bare.wait_for(server)
            yield bare.port
        finally:
            server.terminate()


def cpu_seconds(pids):
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def saves(api, games, count):
    """A result each second. Gives each one's time, and when it was sent."""
    for game in islice(games, count):
        time.sleep(1 - time.monotonic() % 1)
        sent = time.monotonic()
        yield timed(api.put, f"games/{game}/result", {"totals": [200, 100]}), sent


def caught_up(api, hall, since):
    """Seconds until the last phone had the page that it is to keep. Each is checked."""
    hall.wait_for_news(since)
    earlier = None
    while (latest := max(phone.changed_at for phone in hall.phones)) != earlier:
        earlier = latest
        time.sleep(3)
    for phone in hall.phones:
        assert api.ask(phone.path, Accept_Language="es", **GZIP).content == phone.body
    return latest - since


def check_tables(hall, round, entrant_of):
    table_of = {side[0]: match["table"] for match in round["matches"] for side in match["sides"]}
    for phone in hall.phones:
        assert f'id="my-table">{table_of[entrant_of[phone.path]]}<' in phone.text
        assert f"Ronda {round['number']}" in phone.text


def players_pages(api, cup):
    """Each player's address, and their entrant."""
    entrants = {re.search(r"\d+", each["name"])[0]: each["entrant"] for each in cup.rows()}
    return {
        f"/t/{cup.id}/players/{player['id']}/": entrants[player["name"].split()[-1]]
        for player in ok(api.get(f"clubs/{cup.club}/players"))
    }


def beside_the_records(computer, api, cup, games, count):
    """The desk's times while four people open records that no worker has read."""
    (file := computer.home / "games.csv").write_text(spreadsheet(count))
    command = [*computer.command, "import", str(file), "--club", "Peña"]
    subprocess.run(command, env=computer.env, capture_output=True, check=True)
    first, second = (
        each["id"] for each in ok(api.get(f"clubs/{cup.club}/players?search=Player"))[:2]
    )
    paths = ["records/", "records/", f"players/{first}/", f"pairs/{first}/{second}/"]
    with ThreadPoolExecutor(len(paths)) as pool:
        ask = (Remote(computer.port).ask for _ in paths)
        readers = [pool.submit(timed, next(ask), f"/clubs/{cup.club}/{path}") for path in paths]
        times = []
        for took, _sent in saves(api, games, 40):
            if all(reader.done() for reader in readers):
                break
            times.append(took)
        return times, max(reader.result() for reader in readers) / 1000


def new_round(api, hall, cup, entrant_of):
    """Milliseconds from the desk's hearing that it is drawn until the last phone has its table."""
    if cup.state["rounds"] > ROUNDS:
        asked = time.monotonic()
        ok(api.delete(f"{cup.url}/rounds/{ROUNDS + 1}"))
        caught_up(api, hall, asked)
    asked, round, published = time.monotonic(), cup.draw(), time.monotonic()
    took = caught_up(api, hall, asked) - (published - asked)
    check_tables(hall, round, entrant_of)
    return took * 1000


def measure_all(computer, pairs, count, games_in_records):
    token = computer.token()
    server, api = computer.serve(), Remote(computer.port, token)
    processes = [server.pid, *computer.workers_of(server)]
    cup = played(api, pairs, by_hands=True, drawn=False)
    entrant_of, standings = players_pages(api, cup), f"/t/{cup.id}/"
    phones = [Phone(computer.port, path) for path in islice(cycle(entrant_of), count)]

    print("| measure | ours | beside | ratio | target |\n|---|---|---|---|---|")
    with bare_server(computer.home, api.ask(standings, **GZIP).content) as bare:
        rates = in_turns(lambda: rate(computer.port, standings), lambda: rate(bare, "/"), turns=5)
        row("unchanged standings; bare", *rates, "/s", "≥ 2")

        def as_many_bare():
            return count / rate(bare, "/") * 1000

        with hall_of(phones) as hall:
            time.sleep(2)
            before = cpu_seconds(processes)
            time.sleep(3 * HOLD_SECONDS)
            idle = (cpu_seconds(processes) - before) / (3 * HOLD_SECONDS)
            times = in_turns(lambda: new_round(api, hall, cup, entrant_of), as_many_bare, turns=3)
            row(f"a new round on {count} phones; as many bare", *times, "ms", "≤ 15")
        games = iter([match["games"][0] for match in cup.round(ROUNDS + 1)["matches"]])
        # Before and after, since the machine's own pace drifts.
        quiet = [took for took, _sent in saves(api, games, QUIET_RESULTS)]
        with hall_of(phones) as hall:
            busy, sent = zip(*saves(api, games, RESULTS), strict=True)
            times = caught_up(api, hall, sent[-1]) * 1000, *in_turns(as_many_bare, turns=3)
            row(f"the last of {RESULTS} results on them; the same", *times, "ms", "≤ 15")
            assert set(hall.statuses) <= {200, 304}, hall.statuses
    peak = megabytes(processes)
    quiet += [took for took, _sent in saves(api, games, QUIET_RESULTS)]
    row("the desk's save with them open; with none", median(busy), median(quiet), "ms", "≤ 2")
    if games_in_records:
        times, readers = beside_the_records(computer, api, cup, games, games_in_records)
        quiet = [took for took, _sent in saves(api, games, QUIET_RESULTS)]
        what = "the same while four open the records; with none"
        row(what, median(times), median(quiet), "ms", "≤ 3")
        print(f"\nThe records took {readers:.0f} s; the slowest save, {max(times):.0f} ms.")
    print(f"The slowest save with the phones open took {max(busy):.0f} ms.")
    print(f"CPU with the phones open and nothing changing: {idle:.1%} (target: under 3%).")
    print(f"Peak memory of the worker with them: {peak:.0f} MB (target: under 200).")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    for name, default in (("--pairs", 250), ("--phones", 500), ("--games", 100_000)):
        parser.add_argument(name, type=int, default=default)
    asked = parser.parse_args()
    with a_computer() as computer:
        measure_all(computer, asked.pairs, asked.phones, asked.games)


if __name__ == "__main__":
    main()
