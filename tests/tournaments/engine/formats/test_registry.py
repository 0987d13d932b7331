"""A format is one declaration: this file adds one, and nothing else has to know of it."""

import ast
import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.pasting import paste
from tests.tournaments.event import ok, refused
from tests.tournaments.views.secretary import Secretary
from tournaments.engine.draw import Draw, Format, one_on_one
from tournaments.engine.facts import Pause
from tournaments.engine.formats.registry import FORMATS, register
from tournaments.engine.standings import standings
from tournaments.project.program import ROOT


def draw_a_ladder(facts):
    """Neighbours in the table meet, however often they have before."""
    order = [row.entrant for row in standings(facts) if row.entrant in facts.present]
    pairings = tuple(map(one_on_one, order[::2], order[1::2]))
    return Draw(pairings, tuple((last, Pause.REST) for last in order[2 * len(pairings) :]))


LADDER = Format(
    name="ladder",
    label="Ladder",
    options=("rounds",),
    length=lambda plan, count: plan.rounds or 3,
    exhausted=lambda facts: facts.rounds >= (facts.plan.rounds or 3),
    draw=draw_a_ladder,
)


@pytest.fixture
def ladder():
    register(LADDER)
    yield
    del FORMATS["ladder"]


def test_it_is_played_to_a_champion_through_the_api(ladder, event):
    cup = event(5, {"format": "ladder", "rounds": 2, "advance": 2}, "knockout")
    cup.draw()
    assert (cup.pairs(), refused(cup.post("rounds"), 409)["needs"]) == ([(1, 2), (3, 4)], "results")
    cup.play_round()
    ok(cup.enter())
    refused(cup.about(6, "withdraw", played="annul"), 409)
    cup.play(1)
    assert (cup.pairs()[0], cup.row(6)["lost"]) == ((1, 3), 2)
    ok(cup.post("ties", {"method": "lot"}))
    cup.finish()
    assert cup.champion == 1


@pytest.mark.slow
def test_it_is_made_and_played_to_a_champion_at_the_desk(ladder, club, owner, client):
    client.force_login(owner)
    new = reverse("tournament-new", args=[club.pk])
    assert '<option value="ladder" data-boxes="rounds finals">Ladder' in client.get(new).text
    form = {"name": "Escalera", "kind": "pairs", "rules": "cuban", "format": "ladder", "rounds": 2}
    paste(client, new, form | {"pasted": "Ana y Luis\nEva y Raúl\nZoe y Beto\nInés y Hugo"})
    cup = club.tournaments.get()
    for number in (1, 2):
        draft = client.get(draw := reverse("draw", args=[cup.pk]))
        assert "Ladder" in draft.text
        client.post(draw, {"round": number, "seen": draft.context["seen"]})
        desk = Secretary(owner, cup)
        for table in (1, 2):
            assert "Saved" in desk.types(table, 200, 50 * table + number)
    cup.refresh_from_db()
    assert (cup.finished, cup.champion.name) == (True, "Ana / Luis")
    for page in ("", "about/", "screen/", "desk/print/cross/", "desk/print/report/"):
        words = strip_tags(client.get(f"/t/{cup.pk}/{page}").text).split()
        assert "Ana / Luis" in " ".join(words), page


def test_nothing_outside_the_formats_knows_their_names():
    """Except to make a plan, as the planner and the demo do."""
    for path in (ROOT / "tournaments").rglob("*.py"):
        if {"formats", "migrations"} & set(path.parts):
            continue
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        plans = [
            n.args[0]
            for n in nodes
            if getattr(getattr(n, "func", 0), "id", "") == "Plan" and n.args
        ]
        named = [n for n in nodes if isinstance(n, ast.Constant) and n.value in FORMATS]
        assert [f"{path}:{node.lineno}" for node in named if node not in plans] == []
    quoted = re.compile(rf"""["'=]({"|".join(FORMATS)})\b""")
    for path in (*(ROOT / "templates").rglob("*.html"), *(ROOT / "static").glob("*.*s")):
        assert not quoted.search(path.read_text("utf-8")), path
