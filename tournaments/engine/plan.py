"""What the organizer chooses for one stage."""

from dataclasses import dataclass

MAX_ENTRANTS = 4096
MAX_ROUNDS = 200
MAX_STAGES = 6
MAX_CARD = 48

# The least and the most of each whole-number option.
RANGES = {
    "rounds": (1, MAX_ROUNDS),
    "legs": (1, 10),
    "groups": (1, 256),
    "advance": (1, MAX_ENTRANTS),
    "advance_extra": (0, 256),
    "consolation_size": (2, MAX_ENTRANTS),
    "best_of": (1, 15),
    "target": (1, 10_000),
    "games_each": (1, MAX_ROUNDS),
    "boards": (1, 16),
    "games_per_match": (1, MAX_CARD),
    "return_games": (1, MAX_CARD),
    "singles": (0, MAX_CARD),
}


@dataclass(frozen=True)
class Plan:
    format: str
    rounds: int | None = None
    legs: int = 1
    groups: int = 1
    # How many of each group go on; everyone, if not given.
    advance: int | None = None
    best_of: int = 1
    target: int | None = None
    # A league opens its whole schedule at once.
    league: bool = False
    third_place: bool = False
    replay_final: bool = True
    consolation: bool = False
    pairing: str = "standings"
    # Within a table by standings: "1-3" is 1st and 3rd against 2nd and 4th; else "1-4".
    partners: str = "1-4"
    games_each: int | None = None
    # In a Swiss's rounds, or in different groups.
    clubs_apart: bool = False
    # Tables on which two squads meet; as many as the smallest squad can fill, if not given.
    boards: int | None = None
    # So many of those next in line in their groups go on too: the best of the rest.
    advance_extra: int = 0
    # A bracket's seeds: by place in the "group", or by "record" across the groups.
    seed_by: str = "group"
    # The most who play the consolation; all who are eligible, if not given.
    consolation_size: int | None = None
    # Squads play a card of so many games, of which the first `singles` are one against one.
    games_per_match: int | None = None
    singles: int = 0
    # The games in the second leg of a cup tie, if not as many as in the first.
    return_games: int | None = None
