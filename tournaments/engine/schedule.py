"""The phase of every round, match and game, and which round is in play.

Nothing here knows today's date or what a page shows, so no result can depend on either.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from tournaments.engine.facts import Meeting


class GamePhase(StrEnum):
    DUE = "due"
    IN_PLAY = "in-play"  # it has a hand
    REPORTED = "reported"  # its table's result waits for an answer
    FINISHED = "finished"


class MatchPhase(StrEnum):
    UNDECIDED = "undecided"  # an earlier result must say who plays
    QUEUED = "queued"  # it waits for a table
    DUE = "due"
    IN_PLAY = "in-play"
    REPORTED = "reported"
    FINISHED = "finished"
    CONCEDED = "conceded"  # forfeited by the program, since a side had left

    @property
    def begun(self) -> bool:
        """Whether people have played it or entered its result, so that there is work to lose."""
        return self in (self.IN_PLAY, self.REPORTED, self.FINISHED)


class RoundPhase(StrEnum):
    AHEAD = "ahead"  # drawn, and not yet due
    IN_PLAY = "in-play"
    OWING = "owing"  # play has moved past it, and a result is missing
    DONE = "done"


class RoundFacts(NamedTuple):
    # Stored, because a result that is cleared must not take play back.
    reached: bool
    # In a league, no round waits for another.
    any_order: bool
    meetings: Sequence[Meeting]

    @property
    def playable(self) -> bool:
        return any(meeting.playable for meeting in self.meetings)


def game_phase(*, started: bool, finished: bool, reported: bool) -> GamePhase:
    if finished:
        return GamePhase.FINISHED
    if reported:
        return GamePhase.REPORTED
    return GamePhase.IN_PLAY if started else GamePhase.DUE


def match_phase(
    meeting: Meeting,
    games: Collection[GamePhase],
    *,
    seated: bool,
    conceded: bool,
    card_sent: bool = False,
) -> MatchPhase:
    if meeting.verdict.finished:
        return MatchPhase.CONCEDED if conceded else MatchPhase.FINISHED
    if not meeting.playable:
        return MatchPhase.UNDECIDED
    if card_sent or GamePhase.REPORTED in games:
        return MatchPhase.REPORTED
    if meeting.verdict.played or any(game != GamePhase.DUE for game in games):
        return MatchPhase.IN_PLAY
    return MatchPhase.DUE if seated else MatchPhase.QUEUED


def number_in_play(rounds: Sequence[RoundFacts]) -> int:
    """From the furthest round reached, the first with a match to play; else the last. 0 if none."""
    furthest = max((number for number, each in enumerate(rounds, 1) if each.reached), default=1)
    onward = range(furthest, len(rounds))
    return next((number for number in onward if rounds[number - 1].playable), len(rounds))


def round_phases(rounds: Sequence[RoundFacts]) -> list[RoundPhase]:
    in_play = number_in_play(rounds)

    def phase(number: int, round: RoundFacts) -> RoundPhase:
        if all(meeting.verdict.finished for meeting in round.meetings):
            return RoundPhase.DONE
        if round.playable and (round.any_order or number == in_play):
            return RoundPhase.IN_PLAY
        return RoundPhase.OWING if round.playable and number < in_play else RoundPhase.AHEAD

    return [phase(number, round) for number, round in enumerate(rounds, 1)]
