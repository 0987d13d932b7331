"""Whether tables keep their own score, and the links by which they do."""

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.models import User
from scoring.models.ids import new_link
from tournaments.models import Match, Tournament
from tournaments.services.core.changing import changing


def choose_scoring(*, tournament: Tournament, user: User | None, scoring: str) -> None:
    if scoring not in Tournament.Scoring.values:
        raise BadInput(_("Choose desk, accept or confirm."), "scoring")
    with changing(tournament, user) as action:
        if action.tournament.scoring != scoring:
            action.tournament.scoring = scoring
            action.tournament.save(update_fields=["scoring"])
            action.record("scoring-chosen", scoring=scoring)


def revoke_links(*, tournament: Tournament, user: User | None, match_id: str | None = None) -> None:
    """Of one match, or of all that are unfinished. Sheets printed afterwards carry new ones."""
    with changing(tournament, user) as action:
        matches = action.tournament.matches.select_related("round")
        if match_id is None:
            revoked = list(matches.filter(finished=False))
            action.record("links-revoked")
        else:
            revoked = [match := fetch(matches, pk=match_id)]
            action.record("link-revoked", round=match.round.number, table=match.table or "–")
        for match in revoked:
            match.link = new_link()
        Match.objects.bulk_update(revoked, ["link"], batch_size=500)
