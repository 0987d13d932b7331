"""Round 7 of rotating partners by standings, after six rounds of random results."""

import random

from tests.benchmarks.harness import Case, Matching
from tests.tournaments.playing import play_round, random_totals, stage
from tournaments.engine.formats import rotating
from tournaments.engine.formats.rotating.couples import choose_partners, partner_cost
from tournaments.engine.formats.rotating.history import History
from tournaments.engine.standings import standings


def cases():
    return [round_seven(2048)]


def round_seven(count):
    """We are timed for the whole draw, and networkx for the matching of partners alone."""
    rng = random.Random(count)
    facts = stage("rotating", count, rounds=9)
    for _ in range(6):
        facts, _ = play_round(facts, lambda sides: random_totals(rng))

    def matchings():
        history, partners = History(facts), facts.plan.partners
        order = history.players(row.entrant for row in standings(facts))
        chosen = [tuple(map(order.index, two)) for two in choose_partners(history, order, partners)]
        return [Matching(count, partner_cost(history, order, partners), chosen)]

    return Case(f"Rotating, {count:,} players", lambda: rotating.FORMAT.draw(facts), matchings)
