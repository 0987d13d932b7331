"""What results are worth in a tournament's table (the organizer's choices)."""

from dataclasses import dataclass

# Points for and against.
Credit = tuple[int, int]

DEFAULT_CRITERIA = ("wins", "effectiveness", "points_for", "head_to_head")


@dataclass(frozen=True)
class GamePoints:
    win: int = 1
    margin: int | None = None
    wide_win: int | None = None
    pollona: int | None = None
    match_winner_only: bool = False

    def for_win(self, lead: int, pollona: bool) -> int:
        if pollona and self.pollona is not None:
            return self.pollona
        if self.margin is not None and self.wide_win is not None and lead >= self.margin:
            return self.wide_win
        return self.win


@dataclass(frozen=True)
class PointSystem:
    criteria: tuple[str, ...] = DEFAULT_CRITERIA
    # For a win, a draw and a loss.
    match_points: tuple[int, int, int] = (3, 1, 0)
    pollona_match_points: int | None = None
    game_points: GamePoints = GamePoints()
    # Whether points for and against stop at the target in each game.
    capped: bool = False
    # Where these are not given they follow the target.
    bye: Credit | None = None
    forfeit_win: Credit | None = None
    forfeit_loss: Credit | None = None
    # How many of a club's entrants count for the table of clubs.
    club_best: int = 3
    # Added to a match's points for each game won in it.
    match_points_per_game: int = 0
    # In place of a loss's points, for losing by one game.
    narrow_loss_points: int | None = None
    # The games of a card given to the team present and to the absent one. Else all to none.
    forfeit_games: Credit | None = None

    def bye_credit(self, target: int) -> Credit:
        return self.bye or (target, target // 2)

    def present_credit(self, target: int) -> Credit:
        return self.forfeit_win or (target, target // 2)

    def absent_credit(self, target: int) -> Credit:
        return self.forfeit_loss or (0, target)
