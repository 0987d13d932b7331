"""Keeping one match in step with its games and its sides."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from scoring.models.ids import new_link
from scoring.services.results import set_forfeit
from tournaments.engine.cards import FIRST_LEG, forfeited
from tournaments.engine.match import Side, Verdict, judge
from tournaments.engine.sanctions import Score
from tournaments.models import Appearance, Match
from tournaments.queries.snapshot import MatchSnapshot, read_scores
from tournaments.services.core import games
from tournaments.services.core.action import Action
from tournaments.services.core.tables import seat_round


def follow_games(action: Action, match: Match) -> Verdict:
    """Copies the results, makes the game now due, and drops those no longer needed."""
    links = games.links_of(match)
    scores = [link.score for link in links if link.game.finished]
    written = read_scores(match.card)
    carried = [Score(FIRST_LEG, 1, tuple(match.first_leg), None)] if match.first_leg else []
    verdict = judge(scores + written + carried, match.round.terms, action.tournament.system)
    # A game that is only on the card has no sheet.
    needed = {*verdict.played, *verdict.due} - {score[:2] for score in written}
    undecided = {board for board, _ in verdict.due}
    if undecided:
        undecided.add(match.round.usual_boards + 1)
    # While an earlier game is being mended, a later one that was played is kept.
    spare = [
        link
        for link in links
        if (link.board, link.number) not in needed
        and not (link.game.started and link.board in undecided)
    ]
    games.remove(action, match, spare)
    have = {(link.board, link.number) for link in links}
    games.create_games(action.tournament, [(match, *at) for at in verdict.due if at not in have])
    match.scores = [score for score in scores + written if score[:2] in verdict.played] + carried
    match.finished = verdict.finished
    match.save(update_fields=["scores", "finished", "conceded", "card", "only_total", "first_leg"])
    if match.finished and match.round.card:
        match.reports.filter(game=None).delete()
    return verdict


def follow_result(action: Action, match: Match) -> None:
    """After one of its games has changed: the match follows, and frees or needs its table."""
    was_finished, match.conceded = match.finished, False
    follow_games(action, match)
    reopened = match if was_finished and not match.finished else None
    seat_round(action.tournament, match.round, reopened)


def concede(action: Action, match: Match, absent: Collection[int]) -> None:
    """Forfeits all that is left to play. Games already finished stand."""
    match.conceded = not (match.card or match.games.filter(game__started=True).exists())
    # A match cut short forfeits on its sheets, from which it can be resumed.
    if match.conceded and (card := match.round.card_terms):
        match.card = [forfeited(board, absent) for board in range(1, card.games + 1)]
    while due := follow_games(action, match).due:
        for link in games.links_of(match):
            if (link.board, link.number) in due:
                set_forfeit(game=link.game, absent=sorted(absent), edit=action.edit)


def empty(action: Action, match: Match, *, keep_games: bool = True) -> None:
    """Voids its results and unseats its sides. Its first games keep their ids and links."""
    links = games.links_of(match)
    games.void(action, match, links)
    if match.round.card:
        games.void_card(action, match)
    match.appearances.all().delete()
    boards = match.round.usual_boards if keep_games else 0
    for link in links:
        if link.number > 1 or link.board > boards:
            link.game.delete()
    match.scores, match.finished, match.conceded = [], False, False
    # Those who held its sheet may not be the ones to play it now.
    match.link = new_link()
    match.save(update_fields=["scores", "finished", "conceded", "link"])


def seat(
    action: Action, match: Match, sides: Sequence[Side], lineups: Mapping[str, list[str] | None]
) -> None:
    """Fills an emptied match. With a side not yet known, it has no games."""
    Appearance.objects.bulk_create(
        Appearance(round=match.round, entrant_id=e, match=match, side=number, lineup=lineups.get(e))
        for number, side in enumerate(sides, 1)
        for e in side
    )
    if all(sides):
        games.reseat_unfinished(action.tournament, match, new_sides=True)
        follow_games(action, match)
    else:
        games.remove(action, match, games.links_of(match))


def delete(action: Action, match: Match) -> None:
    empty(action, match, keep_games=False)
    match.delete()


def reseat(action: Action, sides: Mapping[str, list[Side]]) -> None:
    """Gives matches new sides. All are emptied before any is filled, as entrants may move."""
    rows = Match.objects.filter(pk__in=sides).select_related("round")
    changed = list(rows.order_by("round__number", "position"))
    # One who stays in the round keeps their line-up for it.
    lineups: dict[int, dict[str, list[str] | None]] = defaultdict(dict)
    for place in Appearance.objects.filter(match__in=changed, lineup__isnull=False):
        lineups[place.round_id][place.entrant_id] = place.lineup
    for match in changed:
        if set(match.sides()) != set(sides[match.pk]):
            _forget_arrangements(match)
        empty(action, match)
    for match in changed:
        seat(action, match, sides[match.pk], lineups[match.round_id])
        seat_round(action.tournament, match.round, reopened=match)


def _forget_arrangements(match: Match) -> None:
    """They were those of the sides that it had."""
    match.photos.all().delete()
    match.date, match.hour, match.venue, match.postponed = None, None, "", False
    match.save(update_fields=["date", "hour", "venue", "postponed"])


def hand_over(action: Action, drawn: Sequence[MatchSnapshot], heirs: Mapping[str, str]) -> None:
    """Gives each entrant's seats and pauses in the rounds of these matches to its heir."""
    rounds = {match.round for match in drawn}
    pauses = list(Appearance.objects.filter(round__in=rounds, entrant__in=heirs, match=None))
    Appearance.objects.filter(pk__in=[pause.pk for pause in pauses]).delete()
    theirs = (match for match in drawn if not heirs.keys().isdisjoint(match.meeting.entrants))
    sides = {m.id: [tuple(heirs.get(e, e) for e in s) for s in m.meeting.sides] for m in theirs}
    reseat(action, sides)
    for pause in pauses:
        pause.entrant_id = heirs[pause.entrant_id]
    Appearance.objects.bulk_create(pauses)
