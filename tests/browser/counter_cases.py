"""Seeded games for the counter to play, each with what the Python engine makes of it."""

from dataclasses import replace
from random import Random

from scoring.engine.codec import write_award, write_entry, write_rules
from scoring.engine.game import play, points_as_written, start
from scoring.engine.hand import Claim, Entry
from scoring.engine.notes import Refused
from scoring.engine.presets import PRESETS
from scoring.engine.rules import CHOICES, TABLES, Bonus, Foul
from scoring.engine.tiles import full_set
from scoring.engine.unusual import rare_count, unusual
from scoring.errors import Problem
from scoring.models import Game
from scoring.presenters.counter import game_data
from scoring.queries.sheet import Line, Sheet
from scoring.services.hands import _corrected

BONUSES = Bonus("capicua", 25), Bonus("salida", 10), Bonus("double", 0, 2), Bonus("triple", 0, 3)
FOULS = Foul("pass", 20), Foul("signal", 15, "take")
# That separate tiles have the sums is the server's alone to check.
LEFT_TO_THE_SERVER = {"no-such-tiles", "too-heavy-together"}
TARGETS = {"pips": [25, 50, 100], "tens": [5, 10, 20], "one": [2, 3, 5]}
# A run of six can be long in coming, and fouls can take more than hands pay.
MOST_HANDS = 14


def some(rng, choices):
    return tuple(each for each in choices if rng.random() < 0.5)


def random_rules(rng):
    preset = rng.choice(list(PRESETS.values()))
    if rng.random() < 0.2:
        return preset.at_table(rng.choice(TABLES)) if rng.random() < 0.5 else preset
    options = {option: rng.choice(values) for option, values in CHOICES.items()}
    options["players"] = 4 if options["partners"] else options["players"]
    return replace(
        preset,
        **options,
        tiles=rng.choice([5, 7, 10] if options["set"] == 9 else [5, 7]),
        target=rng.choice(TARGETS[options["pays"]]),
        bonuses=some(rng, BONUSES),
        fouls=some(rng, FOULS),
        premiums=some(rng, (30, 0, 10)),
    )


def random_pips(rules, rng, out):
    # Light tiles tie often.
    tiles = full_set(rules.set)[-12:] if rng.random() < 0.4 else full_set(rules.set)
    dealt = iter(rng.sample(tiles, 12))
    pips = [sum(sum(next(dealt)) for _ in range(rng.randint(1, 3))) for _seat in rules.seats]
    if rng.random() < 0.03:
        pips[rng.randrange(rules.players)] = rng.choice([None, 500])
    if out and rng.random() < 0.98:
        spared = set(rules.seats) - set(rules.seats_to_count(out))
        pips = [None if n in spared and rng.random() < 0.5 else p for n, p in enumerate(pips, 1)]
        pips[out - 1] = 0
    return tuple(pips)


def random_entry(rules, rng):
    """Mostly possible, and with round points, so that totals often land on the target or level."""

    def claims(extras):
        count = rng.choice([0, 0, 0, 1, 1, 2]) if extras else 0
        return tuple(
            Claim(rng.choice(extras).name, rng.randint(1, rules.sides)) for _ in range(count)
        )

    seat, kind = rng.choice(rules.seats), rng.random()
    if kind < 0.05:
        entry = Entry()
    elif kind < 0.35:
        edge = rng.choice([rules.most_points, rare_count(rules)])
        usual = rules.worth(5 * rng.randint(0, 12))
        odd = rng.choice([edge, edge + 1, edge, edge + 1, 0, 1])
        points = odd if rng.random() < 0.15 else usual
        entry = Entry(winner=rules.side_of(seat), points=points)
    elif kind < 0.6:
        entry = Entry("domino", seat, random_pips(rules, rng, seat))
    else:
        entry = Entry("tranque", None, random_pips(rules, rng, None))
    return replace(
        entry,
        opener=rng.choice(rules.seats) if rng.random() < 0.15 else None,
        closer=rng.choice(rules.seats) if rng.random() < 0.7 else None,
        bonuses=claims(rules.bonuses),
        fouls=claims(rules.fouls),
    )


def standing(state):
    return [
        [[award.winner, list(award.points), award.breaks_run] for award in state.awards],
        list(state.totals),
        list(state.needs),
        state.opening_side,
        state.opening_seat,
        state.finished,
        state.winner,
        state.pollona,
    ]


def _try(state, entry):
    """The game after the hand, and the verdict on it; None for one that the counter cannot know."""
    try:
        after = play(state, entry)
    except Refused as refused:
        code = refused.note.code
        ask = refused.field if refused.field in ("opener", "closer") else ""
        written = points_as_written(state, entry)
        verdict = [code, ask, written and write_entry(written)]
        return state, None if code in LEFT_TO_THE_SERVER else verdict
    award = after.awards[-1]
    doubt = unusual(state, award)
    return after, [award.counted, doubt.code if doubt else "", after.finished, standing(after)]


def _correction(rules, rng, sheet):
    """A hand changed or deleted, and how the server's own service leaves the game."""
    number = rng.randint(1, len(sheet.lines))
    entry = random_entry(rules, rng) if rng.random() < 0.7 else None
    if entry and _try(sheet.state(rules, number - 1), entry)[1] is None:
        entry = None
    game = Game(rules=write_rules(rules), totals=sheet.totals)
    try:
        expected = standing(_corrected(game, sheet, number, [entry] if entry else []).state(rules))
    except (Problem, Refused):
        expected = "stuck"
    return [number, entry and write_entry(entry)], expected


def case(seed):
    """What the counter is given, and what it must answer."""
    rng = Random(seed)
    rules = random_rules(rng)
    first = rng.choice(rules.seats) if rng.random() < 0.5 else None
    state, lines, entries, verdicts = start(rules, first), [], [], []
    over = False
    while not over and len(lines) < MOST_HANDS:
        # Now and then a hand is tried after the end.
        over, entry = state.finished, random_entry(rules, rng)
        if over and rng.random() < 0.9:
            break
        after, verdict = _try(state, entry)
        if verdict:
            entries.append(write_entry(entry))
            verdicts.append(verdict)
        if after is not state:
            lines.append(Line(write_entry(entry), write_award(after.awards[-1])))
        state = after
    sheet = Sheet(state.totals, tuple(lines), first)
    correction, corrected = _correction(rules, rng, sheet)
    given = {"saved": game_data(rules, sheet), "entries": entries, "correction": correction}
    seats = [list(rules.seats_to_count(out)) for out in (None, *rules.seats)]
    return given, [seats, verdicts, standing(state), corrected]
