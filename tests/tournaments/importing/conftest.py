import io

import pytest
from django.core.management import call_command


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """`doblenueve import`: its exit code, its table by name, and what else it said."""
    monkeypatch.setattr("tournaments.management.data.call_command", lambda *args, **options: None)
    monkeypatch.setattr("tournaments.management.data._one_at_a_time", io.StringIO)

    def run(file, *options, club="Peña"):
        if isinstance(file, str | bytes):
            content, file = file.encode() if isinstance(file, str) else file, tmp_path / "file"
            file.write_bytes(content)
        out, said, code = io.StringIO(), io.StringIO(), 0
        try:
            call_command("import", file, "--club", club, *options, stdout=out, stderr=said)
        except SystemExit as exit:
            code = exit.code
        rows = [line.rsplit(maxsplit=5) for line in out.getvalue().splitlines()[1:]]
        return code, {name: tuple(map(int, figures)) for name, *figures in rows}, said.getvalue()

    return run


@pytest.fixture
def desk(client, owner):
    client.force_login(owner)
    return client
