"""What referees did to one game, as every page that shows the game says it."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from tournaments.engine.sanctions import Counted, Score, decide
from tournaments.models import MatchGame, Penalty, Stage
from tournaments.queries.fouls import Foul, place_of
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.wording.discipline import say_given


def rulings(snapshot: Snapshot, match: MatchSnapshot, game: str, first: int = 1) -> tuple[str, ...]:
    """Each foul, then the score that counts. Scores begin with that of the side `first`."""
    if not (fouls := snapshot.fouls_by_game.get(game)):
        return ()
    lines = [say_foul(snapshot, foul) for foul in fouls]
    counted = match.meeting.verdict.sanctioned(*fouls[0].penalty.place)
    if counted and counted.sheet:
        offenders = dict.fromkeys(foul.penalty.entrant_id for foul in fouls if foul.penalty.points)
        lines += say_counted(snapshot, match, counted.sheet, offenders, first)
    return tuple(lines)


def say_foul(snapshot: Snapshot, foul: Foul) -> str:
    penalty = foul.penalty
    who = penalty.player or snapshot.name([penalty.entrant_id])
    return f"{who}: {say_given(penalty, foul.brings)} · {penalty.reason}"


def say_counted(
    snapshot: Snapshot, match: MatchSnapshot, sheet: Score, offenders: Iterable[str], first: int = 1
) -> Iterator[str]:
    sides, target, order = match.meeting.sides, match.round.target, 1 if first == 1 else -1

    def scores(counted: Counted) -> dict[str, str]:
        both = {"sheet": sheet.totals, "counted": counted.totals}
        return {name: score_text(totals[::order]) for name, totals in both.items()}

    if not sheet.partners_sanctioned:
        counted = decide(sheet, target)
        yield _("On the sheet, %(sheet)s. It counts as %(counted)s.") % scores(counted)
        if counted.both_lose:
            yield _("Both sides lose the game.")
        elif counted.winner and counted.winner != sheet.winner:
            yield _("The game goes to %(name)s.") % {
                "name": snapshot.name(sides[counted.winner - 1])
            }
        return
    for entrant in offenders:
        if partner := place_of(entrant, sides):
            counted = decide(sheet, target, partner)
            if counted.winner == partner[0]:
                words = _("On the sheet, %(sheet)s. For %(name)s alone, a win by %(counted)s.")
            else:
                words = _("On the sheet, %(sheet)s. For %(name)s alone, a loss by %(counted)s.")
            yield words % (scores(counted) | {"name": snapshot.name([entrant])})


def wins_taken_away(snapshot: Snapshot, stage: Stage | None) -> dict[str, list[int]]:
    """For each offender, the rounds in which a sanction cost a game that the sheet gave them."""
    rounds: dict[str, list[int]] = {}
    for match in snapshot.stage_matches(stage) if stage else snapshot.matches:
        meeting = match.meeting
        for at, game in enumerate(meeting.verdict.games):
            if game.sheet and (won := game.sheet.winner):
                for entrant in meeting.sides[won - 1]:
                    if meeting.verdict_for(entrant).games[at].winner != won:
                        rounds.setdefault(entrant, []).append(match.round.number)
    return rounds


def rulings_on(link: MatchGame) -> tuple[tuple[str, ...], bool]:
    """With whether they overturn its sheet. Only a game with a foul reads the tournament."""
    if Penalty.objects.filter(game=link.game_id).exists():
        snapshot = Snapshot(link.match.tournament)
        for match in (each for each in snapshot.matches if each.id == link.match_id):
            counted = match.meeting.verdict.sanctioned(link.board, link.number)
            overruled = bool(counted and (counted.both_lose or counted.winner != link.game.winner))
            return rulings(snapshot, match, link.game_id), overruled
    return (), False
