"""Odd input is answered, never crashed on. PROOFS=full tries many more examples."""

import io
import json
import os
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.api.reading import read_json
from scoring.engine.presets import PRESETS
from scoring.errors import Problem
from scoring.sheets.cells import read_tables
from scoring.sheets.games import score_file
from tests.conftest import Api
from tests.lifelike import ids_in, whole_club
from tests.project.test_access import undone
from tests.project.url_table import fill, pages
from tests.sweeps import slow, sweep
from tests.tournaments.event import Event, ok
from tournaments.engine.formats.registry import FORMATS
from tournaments.exports.archive import read_club
from tournaments.importing.dates import readings
from tournaments.importing.pasted import read_entrants
from tournaments.importing.reading import Options
from tournaments.models import Tournament
from tournaments.services.club import imports
from tournaments.views.paper import PAPERS

SCALE = 20 if os.environ.get("PROOFS") == "full" else 1
ODD = [
    "",
    " ",
    "0",
    "-1",
    "200",
    "1e9",
    "9" * 30,
    "²",
    "٣",
    "nan",
    "\0",
    "Ana",
    "Ana y Eva",
    "=1",
    "200-3",
    "0001-01-01",
    "31/12/99",
    "x" * 300,
]
WORDS = st.sampled_from(ODD) | st.text(max_size=12)
HEADERS = [
    "Fecha,J1,J2,J3,J4,Puntos,Puntos,Meta",
    "Pair A,Pair B,Result,Timed",
    "Nombre,Apodo",
    "Nosotros,Ellos",
    "Pareja,Jugador 1,Club",
]
TABLES = st.builds(
    lambda header, rows: "\n".join([header, *map(",".join, rows)]).encode(),
    st.sampled_from(HEADERS),
    st.lists(st.lists(WORDS, max_size=9), max_size=4),
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(
            st.sampled_from(
                ["rules", "hands", "winner", "points", "pips", "format", "version", "tables"]
            ),
            inner,
        )
    ),
)
FILES = (
    TABLES
    | st.binary()
    | st.binary().map(b"PK\x03\x04".__add__)
    | JSON.map(lambda value: json.dumps(value).encode())
)


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(owner):
    # Here, because it takes a second to import.
    import schemathesis

    ids, api = ids_in(whole_club(owner)), Api(owner)
    schema = schemathesis.openapi.from_dict(api.get("openapi.json").json())
    for operation in (result.ok() for result in schema.get_all_operations()):
        modes = schemathesis.GenerationMode
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)

        @settings(max_examples=6 * SCALE)
        @given(cases, st.booleans())
        def send(case, real_numbers):
            made_up = (
                {}
                if real_numbers
                else {k: v for k, v in case.path_parameters.items() if k == "number"}
            )
            body = json.dumps(case.body) if isinstance(case.body, dict | list | str | int) else ""
            query = {name: str(value) for name, value in (case.query or {}).items()}
            with undone():
                answer = api.client.generic(
                    case.method,
                    case.path.format(**ids | made_up),
                    body,
                    "application/json",
                    query_params=query,
                )
            assert answer.status_code < 500

        send()


@pytest.mark.slow
def test_no_form_crashes_on_odd_words(owner, client):
    ids = ids_in(whole_club(owner))
    client.force_login(owner)
    for name, pattern in pages():
        path = fill(pattern, ids)
        page = client.get(path)
        if name == "logout" or page.streaming:
            continue
        fields = sorted(
            set(
                re.findall(
                    r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"',
                    page.content.decode(errors="replace"),
                )
            )
        )
        usual = dict(
            re.findall(
                r'<input[^>]* name="([^"]+)"[^>]* value="([^"]*)"',
                page.content.decode(errors="replace"),
            )
        )
        actions = {
            path,
            *re.findall(r'action="(/[^"#?]+)"', page.content.decode(errors="replace")),
        } - {"/logout/"}

        @settings(max_examples=5 * SCALE)
        @given(
            st.sampled_from(sorted(actions)),
            st.dictionaries(st.sampled_from(fields or ["x"]), WORDS, max_size=6),
            st.just(usual),
        )
        def send(action, odd, usual):
            with undone():
                assert client.post(action, usual | odd).status_code < 500

        if fields:
            send()


@pytest.mark.slow
def test_no_file_crashes_a_reader(club, api):
    cup = Tournament.objects.get(pk=Event(api, club, 0, "swiss").id)

    @settings(max_examples=150 * SCALE)
    @given(FILES, st.sampled_from([None, cup]))
    def read(data, tournament):
        for reader in (
            read_tables,
            read_json,
            lambda data: score_file(data, PRESETS["cuban"]),
            lambda data: read_club(io.BytesIO(data), owner=None),
        ):
            with suppress(Problem):
                reader(data)
        with suppress(Problem), undone():
            batch = imports.new_import(club, "file", data, tournament)
            imports.run_import(
                batch=batch,
                user=None,
                reading=imports.read(batch, Options(PRESETS["cuban"], "dmy")),
            )

    read()


@pytest.mark.slow
@settings(max_examples=200 * SCALE)
@given(st.lists(WORDS | st.sampled_from(["/", "-", " ", "nov", ":", "@", "\t", "\n"])).map("".join))
def test_any_text_is_a_date_or_none_and_any_list_is_read(text):
    assert all(1900 <= day.year < 2200 for day in readings(text).values())
    for kind in Tournament.Kind.values:
        assert len(read_entrants(text, kind)) <= len(text.splitlines())


@pytest.mark.parametrize("later", sweep(FORMATS, daily=["knockout"]))
@pytest.mark.parametrize(("count", "rounds"), [(0, 0), slow(1, 0), slow(8, 0), (8, 1)])
def test_every_page_of_an_event_opens_before_its_stage_has_begun(
    api, club, owner, client, later, count, rounds
):
    kind = "individuals" if later == "rotating" else "pairs"
    cup = Event(api, club, count, {"format": "round-robin", "advance": 4}, later, entrants=kind)
    cup.play(rounds)
    client.force_login(owner)
    event = f"/t/{cup.id}/"
    paths = [
        event + pattern.partition(">/")[2]
        for _name, pattern in pages()
        if pattern.lstrip("/").startswith("t/") and pattern.count("<") == 1
    ]
    paths += [f"{event}stages/2/", *(f"{event}desk/print/{paper}/" for paper in PAPERS)]
    paths += [f"{event}tables/{table}.csv" for table in ("standings", "clubs", "prizes")]
    assert len(paths) > 40
    for path in paths:
        assert client.get(path, {"stage": 2}).status_code < 500
    for table in ("standings", "clubs"):
        assert ok(api.get(f"{cup.url}/{table}?stage=2")) == []
