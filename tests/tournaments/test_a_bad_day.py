"""A state machine that mixes every action of the desk, over every format.

DAYS=500 runs more of them than the usual few.
"""

import os
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from scoring.engine.hand import Entry
from scoring.engine.presets import PRESETS
from scoring.errors import BadInput, Conflict
from scoring.models import Change, Game, Seat
from scoring.services import hands, results
from scoring.services.editing import Edit
from tests.factories import ClubFactory
from tournaments.book import Book
from tournaments.engine.formats import BRACKETS
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.models import Appearance, MatchGame, Penalty
from tournaments.public_book import shared_book
from tournaments.services import amendments, attendance, length, penalties, rounds, swaps, ties
from tournaments.services.entering import NewEntrant
from tournaments.services.entrants import add_entrants
from tournaments.services.lineups import set_lineup
from tournaments.services.running import running
from tournaments.services.tournaments import (
    Settings,
    change_settings,
    create_tournament,
    settings_of,
)

EVENTS = {
    "round-robin": ("pairs", Plan("round-robin", best_of=3, rounds=3)),
    "swiss": ("pairs", Plan("swiss", rounds=3)),
    "rotating": ("individuals", Plan("rotating", rounds=3)),
    "schedule": ("individuals", Plan("rotating", games_each=4, pairing="schedule")),
    "byes-ahead": ("individuals", Plan("rotating", rounds=4, pairing="schedule")),
    "knockout": ("pairs", Plan("knockout", third_place=True, consolation=True)),
    "double": ("pairs", Plan("double-elimination")),
    "groups": (
        "pairs",
        Plan("round-robin", groups=2, advance=2),
        Plan("knockout", consolation=True),
    ),
    "top-cut": ("squads", Plan("swiss", rounds=2, advance=3), Plan("round-robin")),
}
CRITERIA = ("wins", "effectiveness", "points_for")
FIGURES = ("played", "won", "drawn", "lost", "points_for", "points_against", "effectiveness")
TARGET = 200
PICK = st.integers(0, 40)


def naive_table(stage):
    """Each entrant's figures, straight from the games' own rows."""
    table = defaultdict(Counter)
    annulled = set(stage.tournament.entrants.filter(annulled_in=stage).values_list("pk", flat=True))
    places = Appearance.objects.filter(round__stage=stage, round__play_off=None)
    sides, games = defaultdict(dict), defaultdict(list)
    for link in MatchGame.objects.filter(match__round__stage=stage).select_related("game"):
        games[link.match_id].append(link)

    def add(entrant, outcome, scores):
        table[entrant].update({"played": 1, outcome: 1})
        for mine, theirs in scores:
            table[entrant].update(points_for=mine, points_against=theirs)
            table[entrant].update(effectiveness=min(mine, TARGET) - min(theirs, TARGET))

    def reached(round):
        matches = stage.tournament.matches.filter(round__stage=stage, round__play_off=None)
        return (
            stage.plan.pairing != "schedule"
            or matches.filter(round=round, finished=True).exists()
            or not matches.filter(round__number__lt=round.number, finished=False).exists()
        )

    for place in places.select_related("round"):
        needed = (place.round.best_of + 1) // 2 * place.round.boards
        if place.match_id:
            sides[place.match_id, place.round][place.entrant_id] = place.side
        elif place.entrant_id in annulled or place.pause in ("rest", "absent"):
            continue
        elif reached(place.round):
            worth = {
                "bye": ("won", 200, 100),
                "half": ("drawn", 100, 100),
                "loss": ("lost", 0, 200),
            }
            outcome, *score = worth[place.pause]
            add(place.entrant_id, outcome, [score] * needed)
    for (match, round), entrants in sides.items():
        if annulled & set(entrants) or not games[match]:
            continue
        if any(not link.game.finished for link in games[match]):
            continue
        scores, won, deserted = {1: [], 2: []}, Counter(), 0
        for board in {link.board for link in games[match]}:
            played = [link.game for link in games[match] if link.board == board]
            last, wins = played[-1], Counter(game.winner for game in played if not game.absent)
            if len(last.absent) == 2:
                played, wins, deserted = [last], Counter(), deserted + 1
            for game in (game for game in played if not game.absent):
                scores[1].append(game.totals)
                scores[2].append(game.totals[::-1])
            if last.absent:
                to_win = (round.best_of + 1) // 2 if board <= round.boards else 1
                awarded = to_win - wins[last.winner]
                wins[last.winner] += awarded
                for side in scores:
                    scores[side] += [(0, 200) if side in last.absent else (200, 100)] * awarded
            won += wins
        strength = {
            side: (won[side], sum(mine for mine, _ in scores[side]) * (round.boards > 1))
            for side in scores
        }
        for entrant, side in entrants.items():
            outcome = "won" if strength[side] > strength[3 - side] else "lost"
            if strength[1] == strength[2] and round.draws_allowed and deserted < round.boards:
                outcome = "drawn"
            add(entrant, outcome, scores[side])
    for penalty in Penalty.objects.filter(stage=stage):
        table[penalty.entrant_id].subtract(points_for=penalty.points, effectiveness=penalty.points)
    return table


def public_facts(tournament):
    """As the public pages have them, with what they keep from one result to the next."""
    tournament.refresh_from_db()
    book = shared_book(tournament)
    return [book.facts(stage) for stage in book.stages]


class BadDay(RuleBasedStateMachine):
    def __init__(self, kind, plans, done):
        super().__init__()
        self.kind, self.plans, self.done, self.names = kind, plans, done, count()

    def newcomer(self):
        size = {"individuals": 1, "pairs": 2, "squads": 4}[self.kind]
        players = tuple(f"P{next(self.names)}" for _ in range(size))
        return NewEntrant(f"E{players[0]}", players)

    @initialize(size=st.integers(5, 7), tables=st.sampled_from([None, 2]), played=st.integers(0, 4))
    def begin(self, size, tables, played):
        system = PointSystem(CRITERIA)
        options = Settings("Copa", PRESETS["cuban"], self.plans, self.kind, system, True, tables)
        field = tuple(self.newcomer() for _ in range(size))
        self.tournament = create_tournament(
            club=ClubFactory(), user=None, settings=options, entrants=field, seed=size
        )
        for _ in range(played):
            self.move_on()

    def attempt(self, service, **arguments):
        """A refusal says why, and changes nothing."""
        before = self.snapshot()
        try:
            service(**arguments)
            self.done[service.__name__] += 1
        except (BadInput, Conflict) as problem:
            message, after = problem.message, self.snapshot()
        else:
            return
        assert message.endswith(".")
        assert after == before

    def run(self, service, **arguments):
        self.attempt(service, tournament=self.tournament, user=None, **arguments)

    def about(self, pick, service, **arguments):
        entrants = list(self.tournament.entrants.all())
        self.attempt(service, entrant=entrants[pick % len(entrants)], user=None, **arguments)

    def at_a_game(self, pick, void, service, **arguments):
        # The last invariant renews the stamp, so the shared book is read again here.
        public_facts(self.tournament)
        if games := self.games():
            edit = Edit(None, "A reason", void_later=void)
            self.attempt(service, game=games[pick % len(games)], edit=edit, **arguments)
            shown, book = public_facts(self.tournament), Book(self.tournament)
            assert shown == [book.facts(stage) for stage in book.stages]

    def games(self, **only):
        links = MatchGame.objects.filter(match__tournament=self.tournament, **only)
        order = "-match__round__number", "match__position", "board", "number"
        return [link.game for link in links.select_related("game__club").order_by(*order)]

    def snapshot(self):
        tournament = self.tournament
        return [
            list(rows.order_by("pk").values_list())
            for rows in (
                Game.objects.filter(host=tournament.pk),
                Appearance.objects.filter(round__tournament=tournament),
                Change.objects.filter(host=tournament.pk).only("pk"),
                tournament.entrants,
                tournament.stages,
            )
        ]

    def play_all(self):
        while games := self.games(game__finished=False):
            for index, game in enumerate(games):
                if Game.objects.filter(pk=game.pk, finished=False).exists():
                    totals = [205, 31 * index % 170 + 20][:: 1 if index % 3 else -1]
                    edit = Edit(None, "Played", void_later=True)
                    results.set_totals(game=game, totals=totals, edit=edit)

    @rule()
    def move_on(self):
        self.run(length.reopen_tournament)
        self.play_all()
        self.run(ties.settle_tie, method="play-off", void_later=True)
        self.run(rounds.publish_round)

    @rule(pick=PICK, void=st.booleans(), first_wins=st.booleans(), other=st.integers(0, 199))
    def result(self, pick, void, first_wins, other):
        totals = [200, other] if first_wins else [other, 230]
        self.at_a_game(pick, void, results.set_totals, totals=totals)

    @rule(pick=PICK, void=st.booleans(), how=st.integers(0, 5))
    def upset(self, pick, void, how):
        service, arguments = [
            (results.clear_result, {}),
            (results.set_forfeit, {"absent": [1 + pick % 2]}),
            (results.set_forfeit, {"absent": [1, 2]}),
            (results.set_totals, {"totals": [90, 90], "timed": True}),
            (hands.add_hand, {"entry": Entry(winner=1, points=110)}),
            (results.undo, {}),
        ][how]
        self.at_a_game(pick, void, service, **arguments)

    @rule(pick=PICK, played=st.sampled_from(["keep", "annul"]), disqualify=st.booleans())
    def leave(self, pick, played, disqualify):
        how = {"played": played, "disqualify": disqualify, "redraw": pick % 4 == 3}
        self.about(pick, attendance.withdraw, reason="Left", **how)

    @rule(missed=st.sampled_from(["loss", "half", "absent"]), late=st.booleans())
    def arrive(self, missed, late):
        gone = self.tournament.entrants.exclude(status="playing").first()
        if gone and not late:
            self.attempt(attendance.bring_back, entrant=gone, user=None, missed=missed)
        else:
            self.run(add_entrants, entrants=[self.newcomer()], missed=missed)

    @rule(pick=PICK, how=st.integers(0, 4))
    def amend(self, pick, how):
        players = self.newcomer().players
        if how == 4:
            places = Appearance.objects.filter(match__tournament=self.tournament)
            if place := places.filter(match__finished=False).first():
                who = {"entrant_id": place.entrant_id, "players": players}
                self.attempt(set_lineup, match=place.match, user=None, **who)
            return
        service, arguments = [
            (attendance.sit_out, {}),
            (amendments.set_players, {"players": players}),
            (amendments.edit_entrant, {"name": players[0], "club": "", "table": 1}),
            (penalties.penalise, {"points": 10 * pick, "reason": "Signals"}),
        ][how]
        self.about(pick, service, **arguments)

    @rule(order=st.permutations(range(5)), how=st.integers(0, 5), void=st.booleans())
    def rearrange(self, order, how, void):
        ids = list(self.tournament.entrants.values_list("pk", flat=True))
        a, b, c, d, e = (ids[index] for index in order)
        last = self.tournament.rounds.count()
        sides = [(a, b), (c, d)] if self.kind == "individuals" else [(a,), (b,)]
        service, arguments = [
            (swaps.swap_entrants, {"number": last, "first": a, "second": b, "void_later": void}),
            (rounds.take_back_round, {"number": last, "reason": "Wrong draw"}),
            (rounds.publish_round, {"manual": rounds.Manual([sides], [e])}),
            (rounds.publish_round, {}),
            (length.set_length, {"length": 1 + order[0]}),
            (length.close_tournament, {}),
        ][how]
        if last or how > 1:
            self.run(service, **arguments)

    @rule(
        draws=st.booleans(), tables=st.sampled_from([None, 2, 3]), best_of=st.sampled_from([1, 3])
    )
    def change_the_settings(self, draws, tables, best_of):
        now = settings_of(self.tournament)
        plans = (*now.plans[:-1], replace(now.plans[-1], best_of=best_of))
        changed = replace(now, draws_allowed=draws, tables=tables, plans=plans)
        self.run(change_settings, settings=changed)
        for settled in ties.standing_settlements(Book(self.tournament))[:1]:
            self.run(ties.unsettle_tie, settlement_id=settled.pk, reason="Wrong", void_later=draws)

    @invariant()
    def standings_are_what_the_facts_give(self):
        self.tournament.refresh_from_db()
        book = Book(self.tournament)
        for stage in (stage for stage in book.stages if stage.started):
            rows, naive = book.table(stage), naive_table(stage)
            for row in rows:
                assert [row.value(f) for f in FIGURES] == [naive[row.entrant][f] for f in FIGURES]
            facts = book.facts(stage)
            if stage.plan.format in BRACKETS or facts.settlements:
                continue
            struck = facts.annulled | facts.disqualified
            key = {
                e: (e not in struck, 2 * n["won"] + n["drawn"], n["effectiveness"], n["points_for"])
                for e in facts.entrants
                for n in [naive[e]]
            }
            for row in rows:
                mates = facts.groups[row.group - 1]
                assert row.place == 1 + sum(key[mate] > key[row.entrant] for mate in mates)

    @invariant()
    def nothing_is_left_for_the_next_action_to_set_off(self):
        self.tournament.refresh_from_db()
        before = self.snapshot(), self.tournament.finished, self.tournament.champion_id
        with running(self.tournament, None, void_later=True, even_closed=True):
            pass
        assert (self.snapshot(), self.tournament.finished, self.tournament.champion_id) == before

    @invariant()
    def nobody_sits_at_two_tables(self):
        seats = Counter()
        links = MatchGame.objects.filter(match__tournament=self.tournament, game__finished=False)
        where = {link.game_id: link for link in links.select_related("match")}
        sitting = {
            (where[game].match.round_id, player, where[game].match_id, where[game].board)
            for game, player in Seat.objects.filter(game__in=where).values_list("game", "player")
            if where[game].board <= 2
        }
        seats.update(place[:2] for place in sitting)
        open_matches = self.tournament.matches.filter(finished=False, table__isnull=False)
        seats.update(open_matches.values_list("round", "table"))
        assert set(seats.values()) <= {1}

    def teardown(self):
        """However the day went, the event can be finished."""
        if not hasattr(self, "tournament"):
            return None
        tournament = self.tournament
        length.reopen_tournament(tournament=tournament, user=None)
        for entrant in tournament.entrants.exclude(sits_out=None):
            attendance.sit_out(entrant=entrant, user=None, away=False)
        for _ in range(60):
            self.play_all()
            tournament.refresh_from_db()
            if tournament.finished:
                return self.standings_are_what_the_facts_give()
            if tied := ties.open_ties(Book(tournament)):
                order = {"entrants": tied[0][1].entrants, "in_order": True, "void_later": True}
                ties.settle_tie(tournament=tournament, user=None, method="lot", **order)
                continue
            try:
                rounds.publish_round(tournament=tournament, user=None)
            except Conflict:
                # Only a field that has dwindled may stop it short.
                if tournament.entrants.exclude(status="playing").exists() or not self.games():
                    return None
                raise
        raise AssertionError("The event never ends.")


@pytest.mark.parametrize("name", EVENTS)
def test_whatever_happens_the_table_is_right_and_the_event_can_end(db, name):
    kind, *plans = EVENTS[name]
    done = Counter()
    days = int(os.environ.get("DAYS", 4))
    run_state_machine_as_test(
        lambda: BadDay(kind, tuple(plans), done),
        settings=settings(max_examples=days, stateful_step_count=20, phases=[Phase.generate]),
    )
    assert len(done) >= 5, done
