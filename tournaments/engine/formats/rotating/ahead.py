"""Looks for new partners for everyone in all the rounds that are left."""

from collections.abc import Sequence
from random import Random

from tournaments.engine.formats.rotating.history import Couple, History
from tournaments.engine.formats.rotating.turns import Turns

# With more new partners than this to choose from, no one round closes the way.
FEW_PARTNERS = 12
MODEST_FIELD = 64
STEPS_A_COUPLE = 150
MOST_STEPS = 15_000


def is_tight(history: History, turns: Turns) -> bool:
    """Whether a careless round could force a repeated partner, now or later."""
    field = set(turns.field)
    # Towards so many games each, a round may come down to four players.
    if turns.games_each and len(field) <= MODEST_FIELD:
        return True
    for player in turns.owed(turns.field):
        had = len(field.intersection(history.partners[player]))
        # Players who may each partner half of the others can always be paired (Dirac).
        past_half = 2 * (had + turns.most_games_left(player)) > len(field) - 3
        if past_half and len(field) - 1 - had <= FEW_PARTNERS:
            return True
    return False


def way_on(
    history: History,
    turns: Turns,
    rng: Random,
    *,
    first: Sequence[int] = (),
    taken: Sequence[Couple] = (),
) -> list[list[Couple]] | None:
    """The couples of each remaining lap, none of them old or `taken`. None if none is found.

    `first` are the players of the first of those laps, where that is settled.
    """
    rounds = []
    while not turns.over:
        rounds.append(first or turns.lap(rng.sample(turns.field, len(turns.field))))
        turns, first = turns.after(rounds[-1]), ()
    barred = [{player, *partners} for player, partners in enumerate(history.partners)]
    for one, other in taken:
        barred[one].add(other)
        barred[other].add(one)
    choices = [
        {player: [other for other in seated if other not in barred[player]] for player in seated}
        for seated in rounds
    ]
    return _climb(choices, rng) if _enough(choices, turns.field) else None


def _enough(choices: list[dict[int, list[int]]], field: Sequence[int]) -> bool:
    """Spares the search where someone plainly has more games left than new partners."""
    for player in field:
        own = [each[player] for each in choices if player in each]
        if not all(own) or len(set().union(*own)) < len(own):
            return False
    return True


def _climb(choices: list[dict[int, list[int]]], rng: Random) -> list[list[Couple]] | None:
    """Gives a lone player a partner, undoing the couples in the way: seldom more than one."""
    partner: list[dict[int, int]] = [{} for _ in choices]
    round_of: dict[Couple, int] = {}
    lone = [(number, player) for number, each in enumerate(choices) for player in each]

    def undo(number: int, one: int) -> None:
        other = partner[number].pop(one)
        del partner[number][other], round_of[one, other], round_of[other, one]
        lone.extend(((number, one), (number, other)))

    seats = len(lone)
    for _ in range(min(MOST_STEPS, STEPS_A_COUPLE * seats // 2) + 1):
        if len(round_of) == seats:
            return [[(a, b) for a, b in sorted(each.items()) if a < b] for each in partner]
        while True:
            index = rng.randrange(len(lone))
            lone[index], lone[-1] = lone[-1], lone[index]
            number, one = lone.pop()
            if one not in partner[number]:
                break
        options = choices[number][one]
        easy = [o for o in options if o not in partner[number] or (one, o) not in round_of]
        # Now and then a step back, to get out of a corner.
        other = rng.choice(easy if easy and rng.random() > 0.002 else options)
        if (one, other) in round_of:
            undo(round_of[one, other], one)
        if other in partner[number]:
            undo(number, other)
        partner[number].update({one: other, other: one})
        round_of[one, other] = round_of[other, one] = number
    return None
