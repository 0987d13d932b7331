"""A match: which games it still needs, and who won it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Counted, Partner, Score, decide

# The entrants who score together: one, or two in rotating play. Empty while not yet known.
Side = tuple[str, ...]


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
    # Nobody came, or both were sent off, so both lose.
    deserted: bool = False
    # How it counts for each rotating partner who was sanctioned.
    own: tuple[tuple[Partner, "Verdict"], ...] = ()

    @property
    def drawn(self) -> bool:
        return self.finished and self.winner is None and not self.deserted

    @property
    def forfeited(self) -> bool:
        return all(game.forfeited for game in self.games)

    def of(self, partner: Partner) -> "Verdict":
        return dict(self.own).get(partner, self) if self.own else self

    def sanctioned(self, board: int, number: int) -> Counted | None:
        """That game, if it counts and has sanctions."""
        return next((g for g in self.games if g.sheet and g.sheet[:2] == (board, number)), None)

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
    deserted = boards_deserted == terms.boards or _all_lost(games, due)
    if not (due or lead or deserted or terms.draws_allowed):
        decider = terms.boards + 1
        if _play_board(by_place, decider, Terms(terms.target), system, games, played):
            due.append((decider, 1))
        lead = _lead(games)
        deserted = not lead and not due
    winner = None if due or not lead else 1 if lead > 0 else 2
    places = tuple(score[:2] for score in played)
    verdict = Verdict(not due, winner, tuple(games), places, tuple(due), deserted)
    return with_own_records(verdict, terms.target)


def with_own_records(verdict: Verdict, target: int) -> Verdict:
    """Adds what sanctions make of a match for the rotating partners who were given them."""
    sheets = [game.sheet for game in verdict.games if game.sheet]
    own = []
    for partner in sorted({each for sheet in sheets for each in sheet.partners_sanctioned}):
        games = [decide(g.sheet, target, partner) if g.sheet else g for g in verdict.games]
        winner = verdict.winner
        if verdict.finished and (lead := _lead(games)) != _lead(verdict.games):
            # No more is played for their sake, so level on games is a loss too.
            winner = 3 - partner[0] if not lead else 1 if lead > 0 else 2
        own.append((partner, verdict._replace(winner=winner, games=tuple(games))))
    return verdict._replace(own=tuple(own)) if own else verdict


def _all_lost(games: list[Counted], due: list[tuple[int, int]]) -> bool:
    return not due and all(game.both_lose for game in games)


def _lead(games: Iterable[Counted]) -> int:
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
        games.append(decide(score, terms.target))
        wins[games[-1].winner or 0] += 1
        if abs(wins[1] - wins[2]) > terms.best_of - number:
            break
    return None


def _forfeited(score: Score, wins: list[int], terms: Terms, system: PointSystem) -> list[Counted]:
    """A forfeit covers the match, as the games still needed to win it."""
    won, lost = system.present_credit(terms.target), system.absent_credit(terms.target)
    credits = (lost if 1 in score.absent else won, lost if 2 in score.absent else won)
    needed = terms.games_to_win - (wins[score.winner] if score.winner else 0)
    return [Counted(credits, score.winner, forfeited=True)] * needed
