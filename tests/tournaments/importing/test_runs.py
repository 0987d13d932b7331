"""A game whose hands must be won in a row, once it is in the club."""

from django.urls import reverse

from scoring.models import Game
from scoring.queries.sheet import rules_of, sheet_of
from tests.tournaments.event import Event, ok
from tournaments.queries.records.hands import hand_figures
from tournaments.queries.records.snapshot import ClubSnapshot

# Ana leads by 3, and then Eva breaks the run and wins six.
WINNERS = [1, 1, 1, *[2] * 7]


def test_an_imported_sheet_keeps_its_broken_run_and_comes_in_once(run):
    rows = "\n".join("1;" if side == 1 else ";1" for side in WINNERS)
    sheet = f"Fecha;17/11/2025\nAna y Luis;Eva y Raúl\n{rows}"
    for _again in range(2):
        code, table, _said = run(sheet, "--rules", "jamaican")
        assert (code, table["Eva"]) == (0, (1, 1, 0, 6, 0))
    game = Game.objects.get()
    state = sheet_of(game).state(rules_of(game))
    assert ([award.winner for award in state.awards], state.totals) == (WINNERS, (0, 6))
    assert not game.corrected
    figures = hand_figures(ClubSnapshot(game.club))
    assert (figures.comeback.points, figures.biggest) == (3, None)


def test_a_tournament_shows_the_break_and_prints_how_to_write_it(api, desk, client, club):
    event = Event(api, club, 4, "round-robin", rules="jamaican")
    match = event.draw()["matches"][0]
    hands = [{"winner": side, "points": 1} for side in WINNERS]
    ok(api.put(f"games/{match['games'][0]}/sheet", {"hands": hands}))
    assert (event.rows()[0]["points_for"], event.rows()[0]["points_against"]) == (6, 0)

    page = client.get(reverse("player", args=[event.id, match["sides"][0][0]]), follow=True).text
    assert page.count("Run broken: back to 0") == 1
    assert '<span class="muted">6</span>' in page
    sheets = client.get(reverse("print", args=[event.id, "sheets"])).text
    assert "Write 1 under the winner of each hand. A win against the lead" in sheets
    rules = client.get(reverse("print", args=[event.id, "rules"])).text
    assert "Hands must be won in a row" in rules
    assert "every pip left" not in rules
