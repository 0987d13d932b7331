"""The command as a user runs it."""

import gzip
import json
import os
import re
import signal

import pytest

from tests.computer import wait_until
from tournaments.project.program import VERSION

pytestmark = pytest.mark.slow

needs_signals = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def test_help_version_and_score_create_no_data(computer):
    (computer.home / "sheet.csv").write_text("Nosotros,Ellos\n35,\n,12\n")

    assert re.search(r"serve .*\n +score .*\n +token ", computer.run("--help").stdout)
    assert computer.run("--version").stdout == f"doblenueve {VERSION}\n"
    assert json.loads(computer.run("score", "sheet.csv", "--json").stdout)["totals"] == [35, 12]
    assert not computer.data.exists()


def test_a_fresh_install_serves_pages_files_and_the_api(computer):
    server = computer.start()
    # Asked for at once, so that both commands find no tables.
    token = computer.run("token", "ana").stdout.removesuffix("\n")
    computer.wait_for(server)

    assert computer.ask("/healthz").status == 200
    assert computer.ask(re.search(r"/setup/\w+/", computer.printed())[0]).status == 200
    front = computer.ask("/", Accept_Language="es").body.decode()
    assert "La libreta de tu mesa de dominó" in front
    docs = computer.ask("/api/v1/docs").body.decode()
    for path in re.findall(r'"(/static/[^"]+\.(?:css|js))"', front + docs):
        file = computer.ask(path, Accept_Encoding="gzip")
        assert gzip.decompress(file.body) == computer.ask(path).body
        assert "max-age=31536000" in file.headers["Cache-Control"]
    in_chunks = iter([b'{"name": ', b'"La Esquina"}'])
    club = computer.ask("/api/v1/clubs", in_chunks, Authorization=f"Bearer {token}")
    assert b"La Esquina" in computer.ask(f"/clubs/{json.loads(club.body)['id']}/").body
    assert computer.ask("/", Host="elsewhere.example").status == 400

    second = computer.run("serve", "--port", str(computer.port))
    assert second.returncode == 1
    assert f"Port {computer.port} is in use" in second.stderr


@needs_signals
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_the_server_stops_cleanly(computer, name):
    server = computer.serve("--workers", "2")
    assert computer.ask("/healthz").status == 200

    # Ctrl-C goes to every process of the terminal; a service manager tells only the first.
    (os.killpg if name == "SIGINT" else os.kill)(server.pid, getattr(signal, name))

    assert server.wait(60) == 0
    assert not computer.is_listening()


def test_a_killed_server_leaves_no_worker_and_starts_again_with_the_same_key(computer):
    server = computer.serve()
    key = (computer.data / "secret-key").read_text()

    server.kill()
    wait_until(lambda: not computer.is_listening())
    computer.serve()

    assert computer.ask("/healthz").status == 200
    assert len(key) >= 50
    assert (computer.data / "secret-key").read_text() == key


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        (["serve", "--port", "99999"], {}, "--port must be from 1 to 65535"),
        (["serve", "--workers", "0"], {"LC_ALL": "es_CU.UTF-8"}, "--workers debe estar entre"),
        (["token", "ana"], {"DOBLENUEVE_DATA": "a-file/data"}, "Cannot use the folder"),
        (["token", "ana"], {"DOBLENUEVE_URL": "example.org"}, "DOBLENUEVE_URL must be like"),
        (["backup", "copy"], {}, "There is no data in"),
        (["changepassword", "ana"], {}, "There is no data in"),
        (["token", "ana maría"], {}, "with no spaces"),
    ],
)
def test_a_mistake_gets_a_sentence_and_no_traceback(computer, arguments, env, words):
    (computer.home / "a-file").touch()

    result = computer.run(*arguments, **env)

    assert result.returncode == 1
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def test_the_deployment_check_is_clean_behind_https(computer):
    checked = computer.run(
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        DOBLENUEVE_URL="https://domino.example.org",
        DOBLENUEVE_MAIL="smtp+tls://ana:clave@example.org",
    )
    assert checked.returncode == 0, checked.stderr


def test_migrate_creates_the_data_folder(computer):
    assert computer.run("migrate").returncode == 0
    assert (computer.data / "doblenueve.sqlite3").exists()
