"""Choosing a Swiss round that leaves the rounds after it possible."""

from itertools import islice, takewhile

from tournaments.engine.facts import Facts
from tournaments.engine.formats.matching import Pair, cheapest_first
from tournaments.engine.formats.swiss.costs import Field
from tournaments.engine.formats.swiss.spare_rounds import Open, Search, without

# Divided by the square of the field, the draws to try: more than ten entrants have at all.
TRIES = 256_000
# Steps of search after which a round that is known to be safe is taken, cheapest or not.
PATIENCE = 150_000


def keep_open(facts: Facts, field: Field, best: list[Pair], ahead: int) -> list[Pair]:
    """The cheapest round, with no more faults than `best`, that keeps most of `ahead` rounds."""
    active = [entrant for entrant in facts.entrants if entrant not in facts.gone]
    staying = set(active)
    busiest = max(len(staying.intersection(field.opponents[entrant])) for entrant in active)
    unmet = len(active) - 1 - busiest
    # While everyone can still meet half the field there is a round (Dirac's theorem).
    if not ahead or not best or 2 * (unmet - ahead) >= len(active):
        return best
    outlook = _Outlook(field, active, best)
    for rounds in range(min(ahead, unmet + len(active) % 2), 0, -1):
        if pairs := outlook.keeping(rounds):
            return pairs
    return best


class _Outlook:
    """Numbers the entrants by seed, so that what was found for one round is found for the next."""

    def __init__(self, field: Field, active: list[str], best: list[Pair]) -> None:
        self.field = field
        self.active = active
        self.best = best
        self.search = Search()
        self.numbers = {entrant: number for number, entrant in enumerate(active)}
        everyone = (1 << len(active)) - 1
        self.unmet = [
            everyone - sum(1 << self.numbers[e] for e in self.numbers.keys() & {entrant, *met})
            for entrant, met in ((entrant, field.opponents[entrant]) for entrant in active)
        ]

    def keeping(self, rounds: int) -> list[Pair] | None:
        field = self.field
        if self.leaves(self.best, rounds):
            return self.best
        faults = field.faults(self.best)
        # A faultless round of everyone is like those after it, so one search can find them all.
        alike = not any(faults) and len(field.line) == len(self.active)
        whole = self.search.rounds(self.graph([], rounds + alike), rounds + alike)
        if whole is None:
            return None
        costs = field.all_costs()
        draws = takewhile(lambda p: field.faults(p) == faults, cheapest_first(field.size, costs))
        for pairs in islice(draws, TRIES // field.size**2):
            if self.search.steps > PATIENCE:
                break
            if self.leaves(pairs, rounds):
                return pairs
        if not alike:
            return None
        places = {self.numbers[entrant]: place for place, entrant in enumerate(field.line)}
        places[len(self.active)] = field.bye
        safe = [
            sorted((min(places[a], places[b]), max(places[a], places[b])) for a, b in pairs)
            for pairs in whole
        ]
        faultless = [pairs for pairs in safe if field.faults(pairs) == faults]
        return min(faultless, key=lambda pairs: sum(costs[pair] for pair in pairs), default=None)

    def leaves(self, pairs: list[Pair], rounds: int) -> bool:
        return self.search.rounds(self.graph(pairs, rounds), rounds) is not None

    def graph(self, pairs: list[Pair], rounds: int) -> Open:
        """What is open after these pairs have met. The bye is one more opponent."""
        field = self.field
        numbers = [self.numbers[entrant] for entrant in field.line]
        graph = without(self.unmet, [(numbers[a], numbers[b]) for a, b in pairs if b != field.bye])
        if len(graph) % 2:
            resting = field.resting(pairs)
            byes = [field.byes[entrant] + (entrant == resting) for entrant in self.active]
            due = sorted(byes)[min(rounds, len(byes)) - 1]
            owed = [number for number, had in enumerate(byes) if had <= due]
            for number in owed:
                graph[number] |= 1 << len(byes)
            graph.append(sum(1 << number for number in owed))
        return graph
