"""A state machine that mixes every action of the desk, over every format.

DAYS=500 runs more of them than the usual few.
"""

import datetime
import os
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count, product
from unittest import mock

import pytest
from django.db import transaction
from django.test import Client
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
from scoring.models import Change, Club, Game, Seat
from scoring.services import hands, results
from scoring.services.editing import Edit
from tests.factories import ClubFactory, MembershipFactory
from tests.tournaments.naive_table import naive_table
from tournaments.engine.discipline import Discipline
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Appearance, MatchGame, Penalty, Report, Tournament
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.queries.qualifiers import open_ties, standing_settlements
from tournaments.queries.rounds import match_cards
from tournaments.queries.schedule import unseated
from tournaments.queries.settings import settings_of
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing
from tournaments.services.entrants import amendments, attendance, penalties
from tournaments.services.entrants.entries import add_entrants
from tournaments.services.entrants.lineups import set_lineup
from tournaments.services.event.settings import (
    Settings,
    change_settings,
    create_tournament,
)
from tournaments.services.play import clock, length, reports, rounds, swaps, ties
from tournaments.services.play.restoring import restore_change
from tournaments.services.play.rounds import date_rounds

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
    "best-of-the-rest": (
        "pairs",
        Plan("round-robin", groups=2, advance=1, advance_extra=1, clubs_apart=True),
        Plan("knockout", consolation=True, consolation_size=2),
    ),
    "by-record": (
        "pairs",
        Plan("round-robin", league=True, groups=2, advance=2, advance_extra=1),
        Plan("knockout", seed_by="record", consolation=True, consolation_size=2),
    ),
    "top-cut": ("squads", Plan("swiss", rounds=2, advance=3), Plan("round-robin")),
    "league": ("pairs", Plan("round-robin", league=True)),
    "three-stages": (
        "pairs",
        Plan("round-robin", league=True, groups=2, advance=2),
        Plan("swiss", rounds=2, advance=2),
        Plan("knockout"),
    ),
}
CRITERIA = ("wins", "effectiveness", "points_for", "buchholz_adjusted")
FIGURES = ("played", "won", "drawn", "lost", "points_for", "points_against", "effectiveness")
EXPEL_AT = 4
PICK = st.integers(0, 40)


def public_facts(tournament):
    """As the public pages have them, with what they keep from one result to the next."""
    tournament.refresh_from_db()
    snapshot = public_snapshot(tournament)
    return [snapshot.facts(stage) for stage in snapshot.stages]


@contextmanager
def rehearsal():
    """Whatever is done inside is undone."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def another_day(days):
    day_of = Club.day_of
    return mock.patch.object(
        Club,
        "day_of",
        lambda club, *at: day_of(club, *at) + datetime.timedelta(days=0 if at else days),
    )


def outcome(tournament):
    """All that has been decided, without the ids and times that differ from run to run."""
    snapshot = Snapshot(now := Tournament.objects.get(pk=tournament.pk))
    names = {key: entrant.seed for key, entrant in snapshot.entrants.items()}
    in_play = snapshot.in_play
    return (
        [
            (b.round.number, [[names[e] for e in s] for s in b.meeting.sides], b.meeting.verdict)
            for b in snapshot.matches
        ],
        [
            [(names[row.entrant], row.place, row.tally.wins) for row in snapshot.table(stage)]
            for stage in snapshot.stages
        ],
        [penalty.round_number for penalty in snapshot.penalties],
        (in_play and in_play.number, now.finished, names.get(now.champion_id)),
    )


class BadDay(RuleBasedStateMachine):
    def __init__(self, kind, plans, done):
        super().__init__()
        self.kind, self.plans, self.done, self.names = kind, plans, done, count()

    def newcomer(self):
        size = {"individuals": 1, "pairs": 2, "squads": 4}[self.kind]
        players = tuple(f"P{next(self.names)}x" for _ in range(size))
        goes_by_players = self.kind != "squads" and next(self.names) % 4
        club = "Norte" if players[0][-2] < "4" else "Sur"
        return NewEntrant("" if goes_by_players else f"E{next(self.names)}", players, club)

    @initialize(size=st.integers(5, 7), tables=st.sampled_from([None, 2]), played=st.integers(0, 4))
    def begin(self, size, tables, played):
        system = PointSystem(CRITERIA)
        options = Settings("Copa", PRESETS["cuban"], self.plans, self.kind, system, True, tables)
        options = replace(options, discipline=Discipline((40, 80), 80, EXPEL_AT))
        field = tuple(self.newcomer() for _ in range(size))
        self.tournament = create_tournament(
            club=ClubFactory(), user=None, settings=options, entrants=field, seed=size
        )
        self.desk, self.was_in_play, self.sat = Client(), None, {}
        self.desk.force_login(MembershipFactory(club=self.tournament.club).user)
        for _ in range(played):
            self.move_on()
        self.date_the_rounds(days_ago=8)

    def attempt(self, service, **arguments):
        """A refusal says why, and changes nothing."""
        before = self.stored_rows()
        try:
            service(**arguments)
            self.done[service.__name__] += 1
        except (BadInput, Conflict) as problem:
            message, after = problem.message, self.stored_rows()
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
        # The last invariant renews the stamp, so the shared snapshot is read again here.
        public_facts(self.tournament)
        if games := self.games():
            edit = Edit(None, "A reason", void_later=void)
            self.attempt(service, game=games[pick % len(games)], edit=edit, **arguments)
            shown, snapshot = public_facts(self.tournament), Snapshot(self.tournament)
            assert shown == [snapshot.facts(stage) for stage in snapshot.stages]

    def games(self, **only):
        links = MatchGame.objects.filter(match__tournament=self.tournament, **only)
        order = "-match__round__number", "match__position", "board", "number"
        return [link.game for link in links.select_related("game__club").order_by(*order)]

    def stored_rows(self):
        tournament = self.tournament
        return [
            list(rows.order_by("pk").values_list())
            for rows in (
                Game.objects.filter(host=tournament.pk),
                Appearance.objects.filter(round__tournament=tournament),
                Change.objects.filter(host=tournament.pk).only("pk"),
                tournament.entrants,
                tournament.stages,
                Penalty.objects.filter(stage__tournament=tournament),
                MatchGame.objects.filter(match__tournament=tournament),
            )
        ]

    def latecomers(self):
        snapshot, size = Snapshot(self.tournament), 2 if self.kind == "individuals" else 1
        free = (
            [each.pk for each in unseated(snapshot, snapshot.rounds[-1])] if snapshot.rounds else []
        )
        return free and [tuple(free[:size]), tuple(free[-size:])]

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
                self.sat = {key: sat for key, sat in self.sat.items() if key[1] != place.match_id}
            return
        service, arguments = [
            (attendance.sit_out, {}),
            (amendments.set_players, {"players": players}),
            (amendments.edit_entrant, {"name": f"N{next(self.names)}", "club": "", "table": 1}),
            (penalties.penalise, {"points": 10 * pick, "reason": "Signals"}),
        ][how]
        self.about(pick, service, **arguments)

    @rule(
        pick=PICK,
        void=st.booleans(),
        given=st.lists(
            st.tuples(PICK, st.sampled_from([0, 40, 80, 80, 190])), min_size=1, max_size=4
        ),
    )
    def sanction(self, pick, void, given):
        """Several on one game, so that cards build up and both sides are given some."""
        for game in self.games()[pick % 8 :][:1]:
            places = list(Appearance.objects.filter(match__games__game=game))
            for who, points in given:
                terms = {"points": points, "reason": "Signals", "game": game.pk, "void_later": void}
                entrant = places[who % len(places)].entrant
                self.attempt(penalties.penalise, entrant=entrant, user=None, **terms)

    @rule(pick=PICK, void=st.booleans())
    def take_a_sanction_back(self, pick, void):
        if given := Penalty.objects.filter(stage__tournament=self.tournament):
            penalty = given[pick % len(given)]
            which = {"entrant": penalty.entrant, "penalty": penalty.pk}
            self.attempt(penalties.lift_penalty, user=None, void_later=void, **which)

    @rule(order=st.permutations(range(5)), how=st.integers(0, 6), void=st.booleans())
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
            (length.set_length, {"rounds": 1 + order[0]}),
            (length.close_tournament, {}),
            (rounds.add_match, {"number": last, "sides": self.latecomers() or sides}),
        ][how]
        if last or 1 < how < 6:
            self.run(service, **arguments)

    @rule(
        draws=st.booleans(), tables=st.sampled_from([None, 2, 3]), best_of=st.sampled_from([1, 3])
    )
    def change_the_settings(self, draws, tables, best_of):
        now = settings_of(self.tournament)
        plans = (*now.plans[:-1], replace(now.plans[-1], best_of=best_of))
        changed = replace(now, draws_allowed=draws, tables=tables, plans=plans)
        self.run(change_settings, settings=changed)
        for settled in standing_settlements(Snapshot(self.tournament))[:1]:
            self.run(ties.unsettle_tie, settlement=settled.pk, reason="Wrong", void_later=draws)

    @rule(days_ago=st.integers(-10, 60))
    def date_the_rounds(self, days_ago):
        first = self.tournament.club.day_of() - datetime.timedelta(days=days_ago)
        rounds = self.tournament.rounds.filter(stage__options__league=True)
        if dates := {r.number: first + datetime.timedelta(weeks=r.number - 1) for r in rounds}:
            self.run(date_rounds, dates=dates)

    @rule(pick=PICK, answer=st.integers(0, 5))
    def report_from_a_table(self, pick, answer):
        if not (games := self.games(game__finished=False)):
            return
        game = games[pick % len(games)]
        game.table_link = MatchGame.objects.get(game=game).match.link
        self.attempt(results.set_totals, game=game, totals=[200, pick], edit=Edit(None))
        seen = {"game": Game.objects.get(pk=game.pk)}
        seen["revision"] = seen["game"].revision
        if answer < 2:
            self.attempt(reports.dispute, objection="Not so", **seen)
        if answer == 1:
            hand = Entry(winner=2, points=20)
            self.attempt(hands.add_hand, game=seen["game"], entry=hand, edit=Edit(None))
        elif answer in (2, 3):
            self.attempt((reports.accept, reports.send_back)[answer - 2], user=None, **seen)

    @rule(pick=PICK, how=st.sampled_from(["start", "start", "pause", "stop"]))
    def work_the_clock(self, pick, how):
        if drawn := self.tournament.rounds.count():
            minutes = {"minutes": 40} if how == "start" else {}
            self.run(getattr(clock, f"{how}_clock"), number=1 + pick % drawn, **minutes)

    @rule(pick=PICK, void=st.booleans())
    def restore_from_the_history(self, pick, void):
        if changes := Change.objects.filter(host=self.tournament.pk, before__isnull=False):
            change = changes[pick % len(changes)]
            self.run(restore_change, change_id=change.pk, reason="Was right", void_later=void)

    @rule(void=st.booleans())
    def draw_a_lot(self, void):
        """Whether it is refused may not depend on how it would fall."""
        refused = set()
        for shuffle in (list.sort, lambda order: order.sort(reverse=True)):
            with rehearsal(), mock.patch("secrets.SystemRandom.shuffle", side_effect=shuffle):
                before = self.done["settle_tie"]
                self.run(ties.settle_tie, method="lot", void_later=void)
                refused.add(before == self.done["settle_tie"])
        assert len(refused) == 1
        with mock.patch("secrets.SystemRandom.shuffle", side_effect=list.reverse):
            self.run(ties.settle_tie, method="lot", void_later=void)

    @rule(picks=st.lists(PICK, min_size=3, max_size=3), days=st.sampled_from([-400, 400]))
    def the_same_facts_in_another_order_or_on_another_day(self, picks, days):
        games = [game for game in self.games(game__finished=False) if not game.started]
        entrants = list(self.tournament.entrants.filter(status="playing"))
        if not games or not entrants or self.tournament.closed:
            return
        edit, entrant = Edit(None, void_later=True), entrants[picks[0] % len(entrants)]
        facts = [
            partial(results.set_totals, game=game, totals=[200, 10 * at], edit=edit)
            for at, game in enumerate(dict.fromkeys(games[pick % len(games)] for pick in picks))
        ]
        penalty = {"points": 40, "reason": "Signals", "void_later": True}
        # In a league in play no match has a time of its own, so who left first does not matter.
        leaving = [
            partial(attendance.withdraw, entrant=place.entrant, user=None)
            for place in Appearance.objects.filter(
                match__games__game=games[0],
                round__stage__options__league=True,
                round__stage=Snapshot(self.tournament).current,
            )
        ]
        waiting = Report.standing().filter(match__tournament=self.tournament).exists()
        # Unless the first to leave ends the event: nobody who leaves after that changes it.
        theirs = [each.keywords["entrant"] for each in leaving]
        others = self.tournament.matches.filter(finished=False)
        goes_on = others.exclude(appearances__entrant__in=theirs).exists()
        for some in (facts, leaving if goes_on and not waiting else []):
            outcomes = []
            for order, shift in ((some, 0), (some[::-1], days)):
                with rehearsal(), another_day(shift):
                    with suppress(Conflict):
                        penalties.penalise(entrant=entrant, user=None, **penalty)
                    for fact in order:
                        fact()
                    outcomes.append(outcome(self.tournament))
            assert outcomes[0] == outcomes[1]
            self.done["reordered"] += len(some) > 1

    @rule(page=st.sampled_from(["desk/", "", "rounds/", "screen/", "desk/print/report/"]))
    def look(self, page):
        before = self.stored_rows(), outcome(self.tournament)
        assert self.desk.get(f"/t/{self.tournament.pk}/{page}").status_code == 200
        assert (self.stored_rows(), outcome(self.tournament)) == before

    @invariant()
    def the_round_in_play_never_goes_back_by_itself(self):
        snapshot = Snapshot(self.tournament)
        in_play, numbers = snapshot.in_play, {r.pk: r.number for r in snapshot.rounds}
        if self.was_in_play in numbers:
            assert in_play.number >= numbers[self.was_in_play]
        self.was_in_play = in_play and in_play.pk

    @invariant()
    def the_past_keeps_its_players(self):
        snapshot, seats = Snapshot(self.tournament), defaultdict(set)
        rows = Seat.objects.filter(game__host=self.tournament.pk)
        for game, side, name in rows.values_list("game", "side", "player__name"):
            seats[game, side].add(name)
        members = self.tournament.player_names()
        for match in (match for round in snapshot.rounds for match in match_cards(snapshot, round)):
            for game, side in product(match.games, (1, 2)):
                entrants, sat = match.meeting.sides[side - 1], seats[game.pk, side]
                key = game.pk, match.id, entrants
                if not (game.finished or game.corrected) or game.absent:
                    self.sat.pop(key, None)
                    continue
                assert self.sat.setdefault(key, sat) == sat
                named = [
                    snapshot.entrants[each] for each in entrants if snapshot.entrants[each].own_name
                ]
                implied = {name for entrant in named for name in members[entrant.pk]}
                assert all(name in match.names[side - 1] for name in sat - implied)

    @invariant()
    def no_report_leaves_the_desk_unanswered(self):
        said = Counter(
            Change.objects.filter(host=self.tournament.pk).values_list("action", flat=True)
        )
        waiting = Report.standing().filter(match__tournament=self.tournament).count()
        answered = said["result-accepted"] + said["report-withdrawn"] + said["report-set-aside"]
        assert said["result-reported"] == waiting + answered

    @invariant()
    def standings_are_what_the_facts_give(self):
        self.tournament.refresh_from_db()
        snapshot = Snapshot(self.tournament)
        for stage in (stage for stage in snapshot.stages if stage.started):
            rows, naive = snapshot.table(stage), naive_table(stage)
            for row in rows:
                assert [row.value(f) for f in FIGURES] == [naive[row.entrant][f] for f in FIGURES]
            facts = snapshot.facts(stage)
            if stage.format.is_bracket or facts.settlements:
                continue
            struck = facts.annulled | facts.disqualified
            key = {
                e: (e not in struck, 2 * n["won"] + n["drawn"], n["effectiveness"], n["points_for"])
                for e in facts.entrants
                for n in [naive[e]]
            }
            key = {row.entrant: (*key[row.entrant], row.tally.buchholz_adjusted) for row in rows}
            for row in rows:
                mates = facts.groups[row.group - 1]
                assert row.place == 1 + sum(key[mate] > key[row.entrant] for mate in mates)

    @invariant()
    def none_next_in_line_is_left_out_for_a_worse_record(self):
        snapshot = Snapshot(self.tournament)
        first, last = snapshot.stages[0], snapshot.stages[-1]
        if not (first.plan.advance_extra and last.started and all(last.groups[0])):
            return
        facts, naive, line = snapshot.facts(first), naive_table(first), first.plan.advance
        unequal = len({len(set(group) - facts.annulled) for group in facts.groups}) > 1
        staying = [row for row in snapshot.table(first) if row.entrant not in last.passed_over]
        through, left_out = [], []
        for rows in ([row for row in staying if row.group == n] for n in (1, 2)):
            for row in rows[line : line + 1]:
                n, went = naive[row.entrant], sum(r.entrant in last.groups[0] for r in rows) > line
                sums = n["won"] + n["drawn"] / 2, n["effectiveness"], n["points_for"]
                record = [each / ((unequal and n["played"]) or 1) for each in sums]
                (through if went else left_out).append(record)
        assert len(through) == min(1, len(through + left_out))
        assert all(record <= through[0] for record in left_out)

    @invariant()
    def fouls_expel_and_fall_on_the_offenders_own_games(self):
        given = Penalty.objects.filter(stage__tournament=self.tournament)
        fouls = Counter(given.values_list("entrant", flat=True))
        for entrant in self.tournament.entrants.all():
            assert entrant.gone if fouls[entrant.pk] >= EXPEL_AT else not entrant.expelled
        for entrant, game in given.exclude(game=None).values_list("entrant", "game"):
            assert Appearance.objects.filter(entrant=entrant, match__games__game=game).exists()

    @invariant()
    def nothing_is_left_for_the_next_action_to_set_off(self):
        self.tournament.refresh_from_db()
        before = self.stored_rows(), self.tournament.finished, self.tournament.champion_id
        with changing(self.tournament, None, void_later=True, even_closed=True):
            pass
        assert (self.stored_rows(), self.tournament.finished, self.tournament.champion_id) == before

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
            if tied := open_ties(Snapshot(tournament)):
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


@pytest.mark.slow
@pytest.mark.parametrize("name", EVENTS)
def test_whatever_happens_the_table_is_right_and_the_event_can_end(db, name):
    kind, *plans = EVENTS[name]
    done = Counter()
    days = int(os.environ.get("DAYS", 4))
    run_state_machine_as_test(
        lambda: BadDay(kind, tuple(plans), done),
        settings=settings(max_examples=days, stateful_step_count=30, phases=[Phase.generate]),
    )
    assert len(done) >= 5, done
