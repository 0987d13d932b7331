"""Adding up each entrant's record."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from tournaments.engine.facts import Facts, Meeting, Pause, Rest
from tournaments.engine.match import Terms
from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Counted
from tournaments.engine.unplayed import adjusted_buchholz


@dataclass(slots=True)
class Tally:
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    games_won: int = 0
    games_lost: int = 0
    points_for: int = 0
    points_against: int = 0
    effectiveness: int = 0
    difference: int = 0
    match_points: int = 0
    game_points: int = 0
    pollonas: int = 0
    buchholz: float = 0
    # Worked out only where it is a criterion.
    buchholz_adjusted: float = 0
    penalty: int = 0
    opponents: list[str] = field(default_factory=list)

    @property
    def wins(self) -> float:
        return self.won + self.drawn / 2

    @property
    def game_difference(self) -> int:
        return self.games_won - self.games_lost

    @property
    def win_rate(self) -> float:
        return self.wins / self.played if self.played else 0

    @property
    def average(self) -> float:
        return self.points_for / self.played if self.played else 0


WON, DRAWN, LOST = range(3)


def tally_stage(facts: Facts) -> dict[str, Tally]:
    tallies = tally_meetings(facts.entrants, facts.counted, facts.system)
    for rest in facts.counted_rests:
        if rest.entrant in tallies:
            _add_rest(tallies[rest.entrant], rest, facts.system)
    for entrant, points in facts.penalties.items():
        if tally := tallies.get(entrant):
            tally.penalty = points
            tally.points_for -= points
            tally.effectiveness -= points
            tally.difference -= points
    wins = {entrant: tally.wins for entrant, tally in tallies.items()}
    for tally in tallies.values():
        tally.buchholz = buchholz(tally, wins)
    for entrant, rounds in adjusted_buchholz(facts, wins).items():
        tallies[entrant].buchholz_adjusted = sum(rounds.values())
    return tallies


def buchholz(tally: Tally, wins: Mapping[str, float]) -> float:
    return sum(map(wins.get, tally.opponents, repeat(0)))


def tally_meetings(
    entrants: Iterable[str], meetings: Iterable[Meeting], system: PointSystem
) -> dict[str, Tally]:
    """The records of `entrants` over finished meetings."""
    tallies = {entrant: Tally() for entrant in entrants}
    for meeting in meetings:
        add_meeting(tallies, meeting, system)
    return tallies


def add_meeting(tallies: Mapping[str, Tally], meeting: Meeting, system: PointSystem) -> None:
    """Adds a finished meeting to those of its entrants who have a tally."""
    for side in (1, 2):
        for place, entrant in enumerate(meeting.sides[side - 1]):
            if tally := tallies.get(entrant):
                verdict = meeting.verdict.of((side, place))
                outcome = WON if verdict.winner == side else DRAWN if verdict.drawn else LOST
                tally.opponents += meeting.sides[2 - side]
                _add_match(tally, side, outcome, verdict.games, meeting.terms, system)


def _add_rest(tally: Tally, rest: Rest, system: PointSystem) -> None:
    target = rest.terms.target
    if rest.kind == Pause.BYE:
        outcome, credit, winner = WON, system.bye_credit(target), 1
    elif rest.kind == Pause.LOSS:
        outcome, credit, winner = LOST, system.absent_credit(target), 2
    elif rest.kind == Pause.HALF:
        outcome, credit, winner = DRAWN, (target // 2, target // 2), None
    else:
        return
    game = Counted((credit, credit), winner, forfeited=outcome == LOST)
    games = [game] * (rest.terms.games_to_win * rest.terms.usual_boards)
    _add_match(tally, 1, outcome, games, rest.terms, system)


def _add_match(
    tally: Tally,
    side: int,
    outcome: int,
    games: Sequence[Counted],
    terms: Terms,
    system: PointSystem,
) -> None:
    tally.played += 1
    tally.won += outcome == WON
    tally.drawn += outcome == DRAWN
    tally.lost += outcome == LOST
    match_points, won, lost = system.match_points[outcome], tally.games_won, tally.games_lost
    for credits, winner, pollona, forfeited, both_lose, _sheet in games:
        scored, conceded = credits[side - 1]
        capped_for, capped_against = min(scored, terms.target), min(conceded, terms.target)
        tally.effectiveness += capped_for - capped_against
        tally.difference += scored - conceded
        tally.points_for += capped_for if system.capped else scored
        tally.points_against += capped_against if system.capped else conceded
        if winner == side:
            tally.games_won += 1
            tally.pollonas += pollona
            if outcome == WON or not system.game_points.match_winner_only:
                tally.game_points += system.game_points.for_win(scored - conceded, pollona)
            if pollona and outcome == WON and system.pollona_match_points is not None:
                match_points = system.pollona_match_points
        elif winner or forfeited or both_lose:
            tally.games_lost += 1
            tally.pollonas -= pollona
    won, lost = tally.games_won - won, tally.games_lost - lost
    is_narrow = outcome == LOST and lost - won == 1 and not all(game.forfeited for game in games)
    if is_narrow and system.narrow_loss_points is not None:
        match_points = system.narrow_loss_points
    tally.match_points += match_points + won * system.match_points_per_game


def ledger(facts: Facts, entrant: str) -> list[tuple[Meeting | Rest, Tally]]:
    """What each round adds to an entrant's record. With their penalty, these are all of it."""
    if entrant in facts.annulled:
        return []
    lines: list[tuple[Meeting | Rest, Tally]] = [
        (meeting, tally_meetings([entrant], [meeting], facts.system)[entrant])
        for meeting in facts.counted
        if entrant in meeting.entrants
    ]
    for rest in facts.counted_rests:
        if rest.entrant == entrant:
            lines.append((rest, Tally()))
            _add_rest(lines[-1][1], rest, facts.system)
    return sorted(lines, key=lambda line: line[0].round)


def games_in_hand(facts: Facts) -> dict[str, int]:
    """How many fewer matches each has played than whoever of its group has played most, as far as
    it has them still to play. A match given ahead by a team that left is not yet played."""
    last = max((each.round for each in facts.counted if not each.conceded), default=0)
    played = Counter(e for m in facts.counted if m.round <= last for e in m.entrants)
    left = Counter(e for m in facts.meetings if m.playable for e in m.entrants)
    in_hand: dict[str, int] = {}
    for group in facts.groups:
        teams = [team for team in group if team and team not in facts.gone]
        most = max((played[team] for team in teams), default=0)
        in_hand |= {team: min(left[team], most - played[team]) for team in teams}
    return in_hand
