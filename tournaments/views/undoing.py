"""For each thing done to a tournament, the page on which it is undone."""

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.models import Change
from tournaments.queries.snapshot import Snapshot

Link = tuple[str, str]

OF_AN_ENTRANT = (
    "entrant-edited",
    "table-kept",
    "withdrawn",
    "disqualified",
    "returned",
    "sits-out",
    "substituted",
    "penalised",
    "penalty-lifted",
)
OF_THE_LIST = (
    "entered",
    "entered-late",
    "entrant-removed",
    "seeded",
    "seeded-by-lot",
    "checked-in",
)
PAGES = {
    **dict.fromkeys(OF_AN_ENTRANT + OF_THE_LIST, "entrants"),
    "tournament-created": "tournament-settings",
    "settings-changed": "tournament-settings",
    "tie-settled": "unsettle-tie",
    "length-changed": "tournament-length",
}


class UndoLinks:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.entrants = {entrant.name: key for key, entrant in snapshot.entrants.items()}

    def of(self, change: Change) -> Link | None:
        """None for a game's change, which is restored instead, and for a round no longer there."""
        action, values, tournament = change.action, change.values, self.snapshot.tournament.pk
        round, last = values.get("round"), len(self.snapshot.rounds)
        if change.before is not None:
            return None
        if action in OF_AN_ENTRANT and (entrant := self.entrants.get(values["name"])):
            return _("Open the entrant"), reverse("entrant", args=[entrant])
        if action in PAGES:
            return _("Change"), reverse(PAGES[action], args=[tournament])
        if round and round > last:
            return None
        if action in ("round-drawn", "round-set") and round == last:
            return _("Take this round back"), reverse("take-back", args=[tournament, round])
        if action == "swapped":
            return _("Change"), reverse("swap", args=[tournament, round])
        query = f"?round={round}" if round else ""
        return _("Open the desk"), reverse("desk", args=[tournament]) + query
