"""A match: which games it still needs, and who won it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.engine.cards import FIRST_LEG, CardTerms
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
    # With one, `boards` is only how many of its games are played at once.
    card: CardTerms | None = None

    @property
    def usual_boards(self) -> int:
        """Any after these is a deciding game."""
        return self.card.games if self.card else self.boards

    @property
    def is_one_game(self) -> bool:
        return self.best_of * self.usual_boards == 1 and not self.card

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
    # In a return leg, the games won over both. `winner` is then the tie's.
    aggregate: tuple[int, int] | None = None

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
    if terms.card:
        return _judge_card(by_place, terms.card, terms.target, system)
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


def _judge_card(
    scores: dict[tuple[int, int], Score], card: CardTerms, target: int, system: PointSystem
) -> Verdict:
    """Games alone decide. A side that forfeits every one of them loses by the set score."""
    games: list[Counted] = []
    played: list[Score] = []

    def is_due(board: int) -> bool:
        return bool(_play_board(scores, board, Terms(target), system, games, played))

    due = [(board, 1) for board in range(1, card.games + 1) if is_due(board)]
    deserted = _all_lost(games, due) or (not due and all(len(s.absent) == 2 for s in played))
    nobody_came = {score.absent for score in played} in ({(1,)}, {(2,)}) and not due
    if nobody_came and system.forfeit_games:
        given = Counted(((0, 0), (0, 0)), played[0].absent[0], forfeited=True)
        games[:] = [games[0]] * system.forfeit_games[0] + [given] * system.forfeit_games[1]
    before = scores[FIRST_LEG, 1].totals if (FIRST_LEG, 1) in scores else None
    # No lead takes through a side that does not come to the return.
    carried = before[0] - before[1] if before and not nobody_came else 0
    if not (due or deserted or card.may_be_level or _lead(games) + carried):
        due += [(card.games + 1, 1)] if is_due(card.games + 1) else []
        deserted = not (due or _lead(games) + carried)
    lead = _lead(games) + carried
    winner = None if due or deserted or not lead else 1 if lead > 0 else 2
    places = tuple(score[:2] for score in played)
    verdict = Verdict(not due, winner, tuple(games), places, tuple(due), deserted)
    if before:
        both = before[0] + verdict.games_won(1), before[1] + verdict.games_won(2)
        return verdict._replace(aggregate=both)
    return verdict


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
