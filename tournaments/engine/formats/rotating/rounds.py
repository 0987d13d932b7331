"""Draws the next round: from a whist schedule where one fits, else from the history."""

from collections.abc import Iterable, Sequence
from random import Random

from scoring.engine.notes import Note
from tournaments.engine.draw import Draw, Pairing
from tournaments.engine.facts import Facts
from tournaments.engine.formats.rotating import notes, whist
from tournaments.engine.formats.rotating.ahead import is_tight, way_on
from tournaments.engine.formats.rotating.couples import choose_partners, choose_tables
from tournaments.engine.formats.rotating.history import Couple, History, Table
from tournaments.engine.formats.rotating.limits import SEATS, length, pause, seats_for, waits
from tournaments.engine.formats.rotating.swaps import Room
from tournaments.engine.formats.rotating.turns import Turns
from tournaments.engine.plan import Plan
from tournaments.engine.standings import standings

# How often the remaining rounds are searched: before a round is given up, and then for another.
CHECKS = 2
ATTEMPTS = 8
# The fewer the seats, the more it matters who takes them, and the more choices are tried.
TRIAL_SEATS = 64


def exhausted(facts: Facts) -> bool:
    return Turns.of(facts, History(facts)).over


def draw(facts: Facts) -> Draw:
    """With fewer than four present who are still to play, it has no tables."""
    history = History(facts)
    turns = Turns.of(facts, history)
    if tables := _whist_round(facts, history, turns):
        remarks = [Note("whist")]
    else:
        tables, remarks = _searched_round(facts, history, turns)
    if not tables:
        return Draw(())
    seated = _players(couple for table in tables for couple in table)
    resting = history.named(sorted(set(history.present).difference(seated)))
    return Draw(
        tuple(Pairing((tuple(history.named(a)), tuple(history.named(b)))) for a, b in tables),
        tuple((entrant, pause(facts.plan)) for entrant in resting),
        (*notes.on_rests(history, turns, seated), *remarks),
    )


def _whist_round(facts: Facts, history: History, turns: Turns) -> list[Table] | None:
    """Only while everyone is there, and every round so far has followed the schedule."""
    plan, count = facts.plan, len(history.ids)
    rounds = length(plan, count)
    if (
        waits(plan)
        or len(history.present) < count
        or seats_for(count, turns.tables) < seats_for(count)
        # A short part of a whist schedule repeats more opponents than the search does.
        or 4 * rounds < 3 * (count - 1)
        # Of 4k+1 players, all have played as often only at its end.
        or (plan.games_each and count % SEATS and rounds != count)
    ):
        return None
    if not (schedule := whist.schedule(count)) or facts.rounds >= len(schedule):
        return None
    lots = facts.chance("whist").sample(range(count), count)
    *before, due = (
        [((lots[a], lots[b]), (lots[c], lots[d])) for (a, b), (c, d) in tables]
        for tables in schedule[: facts.rounds + 1]
    )
    planned = {frozenset(map(frozenset, table)) for tables in before for table in tables}
    played = {frozenset(frozenset(history.players(s)) for s in m.sides) for m in facts.meetings}
    return due if played == planned else None


def _searched_round(facts: Facts, history: History, turns: Turns) -> tuple[list[Table], list[Note]]:
    rng = facts.chance(f"rotating/{facts.rounds + 1}")
    if waits(facts.plan):
        present = set(facts.present)
        order = history.players(row.entrant for row in standings(facts) if row.entrant in present)
    else:
        order = rng.sample(history.present, len(history.present))
    if not turns.seated(order):
        return [], []
    tables = _best_tables(facts.plan, history, turns, order, rng)
    remarks = []
    if is_tight(history, turns) and (safer := _safer_couples(history, turns, order, tables, rng)):
        tables = choose_tables(history, order, safer)
        remarks.append(Note("looked-ahead"))
    elif waits(facts.plan):
        remarks += notes.on_moves(history, tables, order)
    return tables, [*notes.on_repeats(history, tables), *remarks]


def _best_tables(
    plan: Plan, history: History, turns: Turns, order: Sequence[int], rng: Random
) -> list[Table]:
    """The last in `order` rest, unless a repeat is spared by resting others who are as due."""

    def repeats(tables: list[Table]) -> tuple[int, int]:
        partners = sum(history.partnered(*couple) for table in tables for couple in table)
        # A bye is a win, so it does not change hands for the sake of opponents.
        return partners, sum(history.opposed(*table) for table in tables) if plan.games_each else 0

    tried: dict[tuple[int, ...], list[Table]] = {}
    seated = turns.seated(order)
    for _ in range(max(1, TRIAL_SEATS // len(seated))):
        if (key := tuple(seated)) not in tried:
            room = Room(history, seated, plan.partners if waits(plan) else None)
            couples = choose_partners(history, seated, plan.partners)
            tried[key] = room.improved(choose_tables(history, seated, couples), rng)
            if not any(repeats(tried[key])):
                break
        playing = set(turns.seated(rng.sample(order, len(order))))
        seated = [player for player in order if player in playing]
    return min(tried.values(), key=repeats)


def _safer_couples(
    history: History, turns: Turns, order: Sequence[int], tables: Sequence[Table], rng: Random
) -> list[Couple] | None:
    """If `tables` lead to a repeated partner, now or later, couples that do not."""
    couples = [couple for table in tables for couple in table]
    repeats = any(history.partnered(*couple) for couple in couples)
    later = turns.after(_players(couples))
    for _ in range(0 if repeats else CHECKS):
        if way_on(history, later, rng, taken=couples) is not None:
            return None
    place = {player: index for index, player in enumerate(order)}
    for attempt in range(ATTEMPTS):
        # After the first attempt, others who are as much due to rest may do so.
        first = turns.lap(rng.sample(order, len(order)) if attempt else order)
        if laps := way_on(history, turns, rng, first=first):
            nearest = min(
                (lap for lap in laps if set(_players(lap)) == set(first)),
                key=lambda lap: sum(abs(place[one] - place[other]) for one, other in lap),
            )
            nearest.sort(key=lambda couple: sum(turns.games[player] for player in couple))
            return nearest[: len(couples)]
    return None


def _players(couples: Iterable[Couple]) -> list[int]:
    return [player for couple in couples for player in couple]
