"""Cards, sheets, captains and withdrawals in any order leave a league or a cup whole."""

import os
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from scoring.engine.presets import PRESETS
from scoring.errors import Problem
from scoring.services.editing import Edit
from scoring.services.results import set_totals
from tournaments.engine.cards import Card, Line
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Match
from tournaments.queries.cards import card_of, sent_card
from tournaments.queries.settings import Settings
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants import attendance
from tournaments.services.event.settings import create_tournament
from tournaments.services.play import cards, rounds, sent_cards

LINES = st.sampled_from([Line(), Line(1), Line(2), Line(None, (200, 90)), Line(2, (0, 200))])
CARDS = st.one_of(
    st.sampled_from([(2, 0), (1, 1), (0, 2), (2, 1), (1, 2)]).map(Card),
    st.lists(LINES, min_size=2, max_size=3).map(lambda lines: Card(lines=tuple(lines))),
    st.sampled_from([(), (1,), (2,), (1, 2)]).map(lambda sides: Card(absent=sides)),
)
ACTS = ["enter", "enter", "enter", "send", "sheet", "leave", "return", "draw"]
STEPS = st.lists(
    st.tuples(st.sampled_from(ACTS), st.integers(0, 11), CARDS), min_size=8, max_size=25
)


def act(tournament, what, pick, card):
    matches = list(tournament.matches.order_by("round", "position"))
    match, team = matches[pick % len(matches)], tournament.entrants.all()[pick % 4]
    why = {"reason": "x", "void_later": True}
    if what == "enter":
        cards.enter_card(match, None, card=card, **why)
        return match
    if what == "send":
        sent_cards.send_card(match, side=1, card=card)
        sent_cards.confirm_card(match, None, report_id=sent_card(match).pk, side=2)
        return match
    if what == "sheet" and (links := list(match.games.all())):
        set_totals(game=links[pick % len(links)].game, totals=[200, pick], edit=Edit(None, **why))
    elif what == "leave":
        attendance.withdraw(team, None)
    elif what == "return":
        attendance.bring_back(team, None)
    elif what == "draw":
        rounds.publish_round(tournament, None)
    return None


def check(tournament):
    tournament.refresh_from_db()
    for each in Snapshot(tournament).matches:
        match, verdict = Match.objects.get(pk=each.id), each.meeting.verdict
        sheets = {link.board: link.game for link in match.games.all()}
        assert match.finished == verdict.finished
        assert sheets.keys().isdisjoint(score[0] for score in match.card)
        if all(each.meeting.sides):
            assert all(not sheets[board].finished for board, _number in verdict.due)
        if verdict.finished:
            assert all(game.finished for game in sheets.values())
            assert verdict.winner or verdict.deserted or each.round.card["may_be_level"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "plan", [{"format": "round-robin", "league": True}, {"format": "knockout", "legs": 2}]
)
@settings(max_examples=int(os.environ.get("DAYS", "12")), phases=[Phase.generate])
@given(steps=STEPS)
def test_a_bad_season(club, plan, steps):
    with transaction.atomic():
        plans = (Plan(games_per_match=2, singles=1, **plan),)
        rules = Settings("L", PRESETS["cuban"], plans, "squads", PointSystem(forfeit_games=(1, 0)))
        tournament = create_tournament(club, None, rules, [NewEntrant(name) for name in "ABCD"])
        rounds.publish_round(tournament, None)
        for what, pick, card in steps:
            with suppress(Problem):
                match = act(tournament, what, pick, card)
                if match and (card.total or card.absent):
                    saved = card_of(Match.objects.get(pk=match.pk))
                    if not match.appearances.exclude(entrant__status="playing").exists():
                        assert (saved.absent, card.total and saved.games_won) == (
                            card.absent,
                            card.total,
                        )
            check(tournament)
        transaction.set_rollback(True)
