"""What is being played, what has begun, and what may be done now. Services and pages both ask."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from tournaments.engine.facts import Pause
from tournaments.engine.schedule import GamePhase, MatchPhase, RoundPhase, game_phase, match_phase
from tournaments.models import Appearance, Entrant, MatchGame, Report, Round
from tournaments.queries.clock import clock_of
from tournaments.queries.snapshot import MatchSnapshot, Snapshot


class Progress:
    """The phases of some rounds' games and matches.

    They are read apart from the snapshot, which is shared for as long as no result changes.
    """

    def __init__(self, rounds: Sequence[Round]) -> None:
        reported = Exists(Report.standing().filter(game=OuterRef("game")))
        links = MatchGame.objects.filter(match__round__in=rounds).annotate(reported=reported)
        # By the match's id, then by the game's.
        self.games: dict[str, dict[str, GamePhase]] = defaultdict(dict)
        for match, game, started, finished, waits in links.values_list(
            "match", "game", "game__started", "game__finished", "reported"
        ):
            self.games[match][game] = game_phase(started=started, finished=finished, reported=waits)
        cards = Report.objects.filter(game=None, match__round__in=[r for r in rounds if r.card])
        self._sent = set(cards.values_list("match", flat=True))

    def of(self, match: MatchSnapshot) -> MatchPhase:
        games = self.games[match.id].values()
        how = {"conceded": match.conceded, "card_sent": match.id in self._sent}
        return match_phase(match.meeting, games, seated=bool(match.table), **how)


def begun_matches(snapshot: Snapshot, rounds: Sequence[Round]) -> list[MatchSnapshot]:
    progress = Progress(rounds)
    return [match for match in snapshot.matches_in(*rounds) if progress.of(match).begun]


def rounds_in(snapshot: Snapshot, *phases: RoundPhase) -> list[Round]:
    return [round for round, phase in snapshot.phases.items() if phase in phases]


def owed(snapshot: Snapshot, among: Sequence[MatchSnapshot] | None = None) -> list[MatchSnapshot]:
    """The matches whose results are missing from rounds that play has left behind."""
    playable = (m for m in (snapshot.matches if among is None else among) if m.meeting.playable)
    return [match for match in playable if snapshot.phases[match.round] == RoundPhase.OWING]


def round_on_show(snapshot: Snapshot) -> Round | None:
    """The round at which a page opens. No service may ask this.

    It is the one in play; but a league has many, and shows the one with a clock or else the latest
    whose day has come, so that a postponed match does not hold the rest back.
    """
    today, playing = snapshot.tournament.club.day_of(), rounds_in(snapshot, RoundPhase.IN_PLAY)
    due = [r for r in playing if snapshot.is_ahead(r) and r.date and r.date <= today]
    return [snapshot.in_play, *due, *filter(clock_of, playing)][-1]


def open_to_change(snapshot: Snapshot, *, in_play_too: bool = False) -> list[Round]:
    """The last rounds that would be drawn again if the field changed.

    The round in play has no results until its sheets come in, so only the organizer can say that
    it has not begun.
    """
    later = snapshot.onward[0 if in_play_too else 1 :]
    if not later or not snapshot.current.format.redraws:
        return []
    fixed = {match.round.pk for match in begun_matches(snapshot, later)}
    fixed |= set() if in_play_too else _arranged(later)
    found: list[Round] = []
    for round in reversed(later):
        if round.pk in fixed or round.play_off_id or round.stage_id != snapshot.current.pk:
            break
        found.insert(0, round)
    return found


def _arranged(rounds: Sequence[Round]) -> set[int]:
    """The ids of rounds that the desk has seated by hand, named a stand-in for, or timed."""
    stand_ins = Appearance.objects.filter(round__in=rounds, lineup__isnull=False)
    by_hand = (r for r in rounds if {"by-hand", "table-added"} & {n["code"] for n in r.notes})
    others = {round.pk for round in (*by_hand, *filter(clock_of, rounds))}
    return others.union(stand_ins.values_list("round", flat=True))


def spoilt_by_leaving(snapshot: Snapshot, *entrants: str, in_play_too: bool = False) -> list[Round]:
    """The rounds to draw again without them, since a forfeit would also be that of a partner."""
    spoilt = open_to_change(snapshot, in_play_too=in_play_too)
    seated = Appearance.objects.filter(round__in=spoilt, entrant__in=entrants)
    return spoilt if seated.exists() else []


def can_redraw_in_play(snapshot: Snapshot, entrant: Entrant) -> bool:
    spoilt = [] if entrant.gone else spoilt_by_leaving(snapshot, entrant.pk, in_play_too=True)
    return snapshot.in_play in spoilt


def can_annul(snapshot: Snapshot) -> bool:
    return snapshot.current.started and snapshot.current.format.can_annul


def can_sit_out(snapshot: Snapshot) -> bool:
    format = snapshot.current.format
    return format.late_entry and not format.exhausted(snapshot.facts(snapshot.current))


def takes_entries(snapshot: Snapshot) -> bool:
    stage = snapshot.current
    late = stage.number == 1 and stage.format.late_entry
    return not snapshot.tournament.locked and (late or not snapshot.rounds)


def can_add_match(snapshot: Snapshot, round: Round) -> bool:
    stage = snapshot.current
    return stage.format.late_entry and round.stage_id == stage.pk and not round.play_off_id


def unseated(snapshot: Snapshot, round: Round) -> list[Entrant]:
    """Those with no match in the round, if they are enough for one more table."""
    facts, seats = snapshot.facts(snapshot.current), 2 * snapshot.current.format.side_size
    away = facts.gone.union(*(match.meeting.entrants for match in snapshot.matches_in(round)))
    enough = any(len(set(group) - away - {None}) >= seats for group in facts.groups)
    if not (enough and can_add_match(snapshot, round)):
        return []
    return [snapshot.entrants[each] for each in facts.entrants if each not in away]


def byes_held(snapshot: Snapshot, entrant: Entrant) -> list[Round]:
    """The rounds from the one in play on in which they win by a bye."""
    return [each for each in snapshot.onward if (entrant.pk, Pause.BYE) in snapshot.pauses[each.pk]]
