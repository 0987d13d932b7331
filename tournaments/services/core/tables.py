"""Giving tables to the matches of a round."""

from tournaments.engine.seating import Claim, assign_tables
from tournaments.install.bulk_sql import update_each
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
    matches = list(round.matches.order_by("position").values_list("pk", "table", "finished"))
    claims = [Claim(table, finished, kept.get(pk)) for pk, table, finished in matches]
    given = zip(matches, assign_tables(claims, tournament.tables, round.boards), strict=True)
    update_each(Match, "table", {pk: at for (pk, table, _done), at in given if at != table})
