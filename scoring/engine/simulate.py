"""Random legal play with real tiles, for the demo and for tests."""

from dataclasses import dataclass
from random import Random

from scoring.engine.game import GameState, play, start
from scoring.engine.hand import Claim, Entry
from scoring.engine.rules import GOING_OUT, Rules
from scoring.engine.tiles import Tile, full_set

# Two names for making the first player after the opener pass.
FIRST_PASS = ("salida", "primer-pase")


def simulate_game(rules: Rules, rng: Random) -> list[Entry]:
    state = start(rules)
    entries = []
    while not state.finished:
        entries.append(simulate_hand(state, rng))
        state = play(state, entries[-1])
    return entries


def simulate_hand(state: GameState, rng: Random) -> Entry:
    """The next hand, as pips. It states its opener, and any bonus of the rules that it earned."""
    rules = state.rules
    table = _deal(rules, rng)
    opener, first_tile = _opening(state, table, rng)
    table.held[opener].remove(first_tile)
    table.ends = first_tile
    earned = []
    last, seat, passes, laid = opener, opener, 0, 1
    last_tile, ends_before = first_tile, None
    while table.held[last] and passes < rules.players:
        seat = rules.seat_after(seat)
        ends = table.ends
        if (tile := table.take_turn(seat, rng)) is None:
            passes += 1
            if laid == passes == 1:
                earned += [Claim(name, rules.side_of(opener)) for name in FIRST_PASS]
            continue
        if seat == last:
            earned.append(Claim("pase-corrido", rules.side_of(seat)))
        last, last_tile, ends_before, passes, laid = seat, tile, ends, 0, laid + 1
    out = None if table.held[last] else last
    if out and last_tile == (0, 0):
        earned.append(Claim("chuchazo", rules.side_of(out)))
    elif out and ends_before and last_tile[0] != last_tile[1] and {*last_tile} == {*ends_before}:
        earned.append(Claim("capicua", rules.side_of(out)))
    # A multiplier is only for the winner, who is sure only when someone is out.
    paid = {bonus.name for bonus in rules.bonuses if bonus.points or bonus.name in GOING_OUT}
    return Entry(
        ending="domino" if out else "tranque",
        out=out,
        pips=tuple(sum(map(sum, tiles)) for tiles in table.held.values()),
        opener=opener,
        closer=None if out else last,
        bonuses=tuple(claim for claim in earned if claim.name in paid),
    )


@dataclass
class _Table:
    held: dict[int, list[Tile]]
    boneyard: list[Tile]
    ends: Tile = (0, 0)

    def take_turn(self, seat: int, rng: Random) -> Tile | None:
        """Lays a tile, drawing for it if need be. None is a pass."""
        tiles = self.held[seat]
        left, right = self.ends
        playable = [tile for tile in tiles if left in tile or right in tile]
        while not playable and self.boneyard:
            tiles.append(drawn := self.boneyard.pop())
            if left in drawn or right in drawn:
                playable.append(drawn)
        if not playable:
            return None
        tile = rng.choice(playable)
        tiles.remove(tile)
        if left in tile and (right not in tile or rng.random() < 0.5):
            self.ends = (sum(tile) - left, right)
        else:
            self.ends = (left, sum(tile) - right)
        return tile


def _deal(rules: Rules, rng: Random) -> _Table:
    tiles = list(full_set(rules.set))
    rng.shuffle(tiles)
    held = {seat: [tiles.pop() for _ in range(rules.tiles)] for seat in rules.seats}
    return _Table(held, tiles if rules.drawing else [])


def _opening(state: GameState, table: _Table, rng: Random) -> tuple[int, Tile]:
    if state.rules.set == 6 and not state.awards and state.opening_side is None:
        dealt = [(seat, tile) for seat, tiles in table.held.items() for tile in tiles]
        # The highest double, or else the highest tile.
        return max(dealt, key=lambda each: (each[1][0] == each[1][1], sum(each[1]), each[1]))
    seat = rng.choice(state.possible_openers)
    return seat, rng.choice(table.held[seat])
