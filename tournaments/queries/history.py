"""The history of a tournament or of a club, as a page, the API or a report shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.models import Change, Club
from scoring.queries.history import score_line, tell
from scoring.queries.listing import games_of_club, summarize
from scoring.queries.sheet import Sheet, sheet_from_json
from tournaments.models import MatchGame, Round, Tournament
from tournaments.queries.sides import names_of, sides_of
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import game_label, versus
from tournaments.wording.history import say_action

PAGE_SIZE = 50

_OF_A_GAME = Q(before__isnull=False)
_MENDING = (
    "hand-changed",
    "hand-deleted",
    "result-cleared",
    "undone",
    "restored",
    "penalty-lifted",
)
_SUBSTITUTING = ("substituted", "lineup-set", "lineup-corrected")
KINDS = {
    "all": (gettext_lazy("Everything"), Q()),
    "corrections": (gettext_lazy("Corrections"), Q(action__in=_MENDING) | Q(before__finished=True)),
    "results": (gettext_lazy("Results"), Q(before__finished=True) | Q(after__finished=True)),
    "substitutions": (gettext_lazy("Substitutions"), Q(action__in=_SUBSTITUTING)),
    "decisions": (gettext_lazy("Decisions"), ~_OF_A_GAME),
}


@dataclass(frozen=True)
class GamePlace:
    """Where a game is played; or was, if its result has been voided."""

    round: int
    table: int | None
    sides: list[str]
    label: str
    # The ids behind each side's name.
    entrants: Sequence[Sequence[str]]


@dataclass(frozen=True)
class HistoryLine:
    change: Change
    sentence: str
    # None for what is not a game's.
    place: GamePlace | None = None
    # For a reader who may undo it: where to post, or why it cannot be done now.
    undo_url: str = ""
    obstacle: str = ""

    @property
    def versus(self) -> str:
        return versus(self.place.sides) if self.place else ""

    @property
    def voided(self) -> bool:
        return "place" in self.change.values

    @property
    def earlier(self) -> Sheet | None:
        """What restoring would put back."""
        if not self.place or not self.change.before or self.change.action == "opener-set":
            return None
        sheet = sheet_from_json(self.change.before)
        return sheet if sheet.started or not self.voided else None

    @property
    def earlier_score(self) -> str:
        """Empty where the game was not yet begun."""
        sheet = self.earlier
        return score_line(sheet, self.place.sides) if self.place and sheet and sheet.started else ""


def changes_of(
    tournament: Tournament, kind: str = "all", round: int | None = None
) -> QuerySet[Change]:
    """The latest first."""
    changes = Change.objects.filter(KINDS[kind][1], club=tournament.club_id, host=tournament.pk)
    if round is not None:
        links = MatchGame.objects.filter(match__tournament=tournament, match__round__number=round)
        changes = changes.filter(
            Q(game__in=links.values("game"))
            | Q(values__place__round=round)
            | Q(values__round=round)
        )
    return changes.select_related("user")


def entries(snapshot: Snapshot, changes: Iterable[Change]) -> list[HistoryLine]:
    """The changes in words, in the same few queries however many there are."""
    changes = list(changes)
    places = places_of(snapshot, {change.game_id or "" for change in changes})
    return [_entry(change, places.get(change.game_id or "")) for change in changes]


def places_of(snapshot: Snapshot, games: Iterable[str]) -> dict[str, GamePlace]:
    links, places = MatchGame.objects.filter(game__in=games), {}
    seated = sides_of(snapshot.tournament, (link.match_id for link in links))
    matches = {match.id: match for match in snapshot.matches}
    for link in links:
        if match := matches.get(link.match_id):
            names = names_of(seated[match.id], link.game_id)
            where = match.round.number, match.table, names, match.label_of(link.board, link.number)
            places[link.game_id] = GamePlace(*where, match.meeting.sides)
    return places


def _entry(change: Change, place: GamePlace | None) -> HistoryLine:
    if change.before is None:
        return HistoryLine(change, say_action(change.action, change.values))
    if filed := change.values.get("place"):
        label = game_label(Round(number=filed["round"]), filed["table"], "", 1, 1)
        place = GamePlace(filed["round"], filed["table"], filed["sides"], label, filed["entrants"])
    sides = place.sides if place else ()
    if change.action == "result-cleared" and change.values.get("by_host"):
        was = score_line(sheet_from_json(change.before), sides)
        return HistoryLine(
            change, _("The result was voided. It was %(was)s.") % {"was": was}, place
        )
    return HistoryLine(change, tell(change, sides), place)


def changes_of_club(club: Club) -> QuerySet[Change]:
    """The latest first. Ordinary hands are left to each game's own page."""
    decided = Q(before__isnull=True) & ~Q(action__in=["game-started", "game-claimed"])
    corrected = Q(game__isnull=False, before__finished=True) | Q(action="game-deleted")
    return club.changes.filter(decided | corrected, host="").select_related("user")


def entries_of_club(club: Club, changes: Iterable[Change]) -> list[HistoryLine]:
    changes = list(changes)
    games = games_of_club(club).filter(pk__in={change.game_id for change in changes})
    sides = {each.game.pk: [side[0] for side in each.sides] for each in summarize(games, club)}

    def sentence(change: Change) -> str:
        if change.before is None:
            return say_action(change.action, change.values)
        names = sides.get(change.game_id or "") or change.values.get("sides", ())
        return f"{versus(names)}. {tell(change, names)}"

    return [HistoryLine(change, sentence(change)) for change in changes]
