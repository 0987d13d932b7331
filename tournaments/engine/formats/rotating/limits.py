"""What follows from the plan and the size of the field, before anything is drawn."""

from dataclasses import replace
from math import gcd

from scoring.engine.notes import refusal
from tournaments.engine.draw import need_entrants
from tournaments.engine.facts import Pause
from tournaments.engine.plan import MAX_ROUNDS, Plan

SEATS = 4
USUAL_ROUNDS = 5
# Up to this many players, a fixed schedule runs by default until partners run out.
SMALL_FIELD = 12


def check(plan: Plan, count: int) -> None:
    need_entrants(count, SEATS)
    if plan.rounds and plan.rounds > (most := most_rounds(count)):
        raise refusal("rounds-past-partners", "rounds", count=count, most=most)
    if not (games := plan.games_each):
        return
    step = SEATS // gcd(count, SEATS)
    most = min(count - 1, MAX_ROUNDS * seats_for(count) // count) // step * step
    if games > most:
        raise refusal("games-past-partners", "games_each", count=count, most=most)
    if games % step:
        fewer = games - games % step
        values = {"count": count, "games": games, "more": fewer + step}
        if fewer:
            raise refusal("games-uneven", "games_each", fewer=fewer, **values)
        raise refusal("games-too-few", "games_each", **values)


def length(plan: Plan, count: int, tables: int | None = None) -> int:
    """Only so many games each can be spread over fewer `tables` than the field would fill."""
    if plan.games_each:
        return -(-count * plan.games_each // max(SEATS, seats_for(count, tables)))
    if plan.rounds:
        return plan.rounds
    if not waits(plan) and count <= SMALL_FIELD:
        return most_rounds(count)
    return min(most_rounds(count), max(USUAL_ROUNDS, (count - 1).bit_length()))


def resized(plan: Plan, count: int, length: int) -> Plan:
    return replace(plan, games_each=length) if plan.games_each else replace(plan, rounds=length)


def waits(plan: Plan) -> bool:
    return plan.pairing == "standings"


def pause(plan: Plan) -> Pause:
    return Pause.REST if plan.games_each else Pause.BYE


def most_rounds(count: int) -> int:
    """One for each partner; and where one player is left over, one more to rest in."""
    return count if count % SEATS == 1 else count - 1


def seats_for(count: int, tables: int | None = None) -> int:
    return SEATS * min(count // SEATS, tables or count)
