"""Giving tables to the matches of a round."""

from tournaments.engine.seating import Claim, assign_tables
from tournaments.models import Appearance, Match, Round, Tournament


def seat_round(tournament: Tournament, round: Round, reopened: Match | None = None) -> None:
    """A `reopened` match goes back to the queue if another has taken its table meanwhile."""
    if reopened and reopened.table:
        rivals = round.matches.filter(table=reopened.table, finished=False).exclude(pk=reopened.pk)
        if rivals.exists():
            Match.objects.filter(pk=reopened.pk).update(table=None)
    if not round.matches.filter(table=None, finished=False).exists():
        return
    keepers = Appearance.objects.filter(round=round, entrant__table__isnull=False)
    kept = dict(keepers.order_by("-id").values_list("match", "entrant__table"))
    matches = list(round.matches.order_by("position").only("table", "finished", "round"))
    claims = [Claim(match.table, match.finished, kept.get(match.pk)) for match in matches]
    moved = []
    for match, at in zip(
        matches, assign_tables(claims, tournament.tables, round.boards), strict=True
    ):
        if at != match.table:
            match.table = at
            moved.append(match)
    Match.objects.bulk_update(moved, ["table"], batch_size=500)
