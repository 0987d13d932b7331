"""A match: which games it still needs, and who won it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.engine.points import Credit, PointSystem

# The entrants who score together: one, or two in rotating play. Empty while not yet known.
Side = tuple[str, ...]


class Score(NamedTuple):
    """A finished game of a match. Squads play on several boards; everyone else on the first."""

    board: int
    number: int
    totals: tuple[int, int]
    winner: int | None
    pollona: bool = False
    absent: tuple[int, ...] = ()


class Counted(NamedTuple):
    """A game as the table counts it. After a forfeit the two credits do not mirror each other."""

    credits: tuple[Credit, Credit]
    winner: int | None
    pollona: bool = False
    forfeited: bool = False


@dataclass(frozen=True)
class Terms:
    target: int
    best_of: int = 1
    boards: int = 1
    draws_allowed: bool = False

    @property
    def games_to_win(self) -> int:
        return self.best_of // 2 + 1


class Verdict(NamedTuple):
    finished: bool
    winner: int | None
    games: tuple[Counted, ...]
    # Board and number of the games that count, and of those now due.
    played: tuple[tuple[int, int], ...]
    due: tuple[tuple[int, int], ...]
    # Nobody came, so both lose.
    deserted: bool = False

    @property
    def drawn(self) -> bool:
        return self.finished and self.winner is None and not self.deserted

    @property
    def forfeited(self) -> bool:
        return all(game.forfeited for game in self.games)

    def games_won(self, side: int) -> int:
        return sum(game.winner == side for game in self.games)


def judge(scores: Iterable[Score], terms: Terms, system: PointSystem) -> Verdict:
    """More games win; between squads level on games, more points; else a deciding game."""
    by_place = {score[:2]: score for score in scores}
    games: list[Counted] = []
    played: list[Score] = []
    due = []
    for board in range(1, terms.boards + 1):
        if number := _play_board(by_place, board, terms, system, games, played):
            due.append((board, number))
    lead = _lead(games)
    if not lead and terms.boards > 1:
        lead = sum(game.credits[0][0] - game.credits[1][0] for game in games)
    boards_deserted = sum(len(score.absent) == 2 for score in played)
    deserted = boards_deserted == terms.boards
    if not (due or lead or deserted or terms.draws_allowed):
        decider = terms.boards + 1
        if _play_board(by_place, decider, Terms(terms.target), system, games, played):
            due.append((decider, 1))
        lead = _lead(games)
        deserted = not lead and not due
    winner = None if due or not lead else 1 if lead > 0 else 2
    places = tuple(score[:2] for score in played)
    return Verdict(not due, winner, tuple(games), places, tuple(due), deserted)


def _lead(games: list[Counted]) -> int:
    return sum(1 if game.winner == 1 else -1 for game in games if game.winner)


def _play_board(
    scores: dict[tuple[int, int], Score],
    board: int,
    terms: Terms,
    system: PointSystem,
    games: list[Counted],
    played: list[Score],
) -> int | None:
    """Adds one board's games to the two lists. Answers the number of the game now due."""
    wins = [0, 0, 0]
    first_game = len(games)
    for number in range(1, terms.best_of + 1):
        if (score := scores.get((board, number))) is None:
            return number
        played.append(score)
        if score.absent:
            if len(score.absent) == 2:
                # Both lose the whole of it, whoever was ahead.
                del games[first_game:]
            games.extend(_forfeited(score, wins, terms, system))
            return None
        first, second = score.totals
        games.append(Counted(((first, second), (second, first)), score.winner, score.pollona))
        wins[score.winner or 0] += 1
        if abs(wins[1] - wins[2]) > terms.best_of - number:
            break
    return None


def _forfeited(score: Score, wins: list[int], terms: Terms, system: PointSystem) -> list[Counted]:
    """A forfeit covers the match, as the games still needed to win it."""
    won, lost = system.present_credit(terms.target), system.absent_credit(terms.target)
    credits = (lost if 1 in score.absent else won, lost if 2 in score.absent else won)
    needed = terms.games_to_win - (wins[score.winner] if score.winner else 0)
    return [Counted(credits, score.winner, forfeited=True)] * needed
