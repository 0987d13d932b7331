"""Merging one player into another."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import Conflict
from scoring.models import Change, Club, Player, Seat, Team, User
from scoring.services.players import DETAILS, save_players, saved_player, set_details
from scoring.services.teams import saved_team
from scoring.services.undoing import UNDO
from scoring.services.writing import record, writing
from tournaments.engine.cards import CardTerms
from tournaments.models import Appearance, Attendance, MatchGame, Round
from tournaments.services.club.parts import hand_over, parts_of
from tournaments.services.club.visits import visits_of


def merge_players(*, club: Club, user: User | None, player_id: str, into_id: str) -> Change:
    """The history keeps the name that goes, and by it files still find them."""
    with writing(club):
        gone, kept = (fetch(club.players.all(), pk=pk) for pk in (player_id, into_id))
        if gone == kept or _are_two(gone, kept):
            message = _(
                "%(one)s and %(other)s are in one game or tournament, so they are two people."
            )
            raise Conflict(message % {"one": gone, "other": kept})
        if gone.licence and kept.licence:
            message = _(
                "%(one)s and %(other)s each have a licence. If they are one person, remove the "
                "wrong one first."
            )
            raise Conflict(message % {"one": gone, "other": kept})
        saved: dict[str, Any] = {
            "origins": [gone.origin, kept.origin],
            "player": saved_player(gone),
            **{f"gave_{name}": not getattr(kept, name) for name in DETAILS},
            **_merge_games(gone, kept),
            **_merge_visits(gone, kept),
            **_merge_teams(gone, kept),
        }
        for action, pk in move_deleted(gone, kept):
            saved["games" if action == "game-deleted" else "teams"].append(pk)
        set_details(kept, *(getattr(kept, name) or getattr(gone, name) for name in DETAILS))
        kept.origin = ""
        gone.delete()
        save_players(club, [kept])
        return record(
            club,
            user,
            "players-merged",
            gone=player_id,
            kept=kept.pk,
            undo=saved,
            was=gone.name,
            old_nickname=gone.nickname,
            name=kept.name,
        )


def _are_two(one: Player, other: Player) -> bool:
    """They sat at one table, were entered in one event, or had seats in the same round."""
    rounds = Round.objects.filter(matches__games__game__seats__player=one)
    return (
        Seat.objects.filter(player=one, game__seats__player=other).exists()
        or one.entries.filter(tournament__members__player=other).exists()
        or MatchGame.objects.filter(match__round__in=rounds, game__seats__player=other).exists()
        or one.entries.filter(tournament__league__tournaments__members__player=other).exists()
        or _met_on_cards(one, other)
    )


def _met_on_cards(one: Player, other: Player) -> bool:
    """As partners, or for two teams in one round. Games with no sheet have no seats to tell."""
    places = Appearance.objects.filter(
        round__tournament__club=one.club_id, round__card__isnull=False, lineup__isnull=False
    )
    teams: dict[tuple[int, str], str] = {}
    for round, entrant, lineup, card in places.values_list(
        "round", "entrant", "lineup", "round__card"
    ):
        if card and lineup and (both := {one.pk, other.pk}.intersection(lineup)):
            terms = CardTerms(**card)
            pairs = (set(terms.seated(lineup, board)) for board in range(1, terms.most_games + 1))
            if {one.pk, other.pk} in pairs:
                return True
            teams |= {(round, player): entrant for player in both}
    return any(
        teams.get((round, other.pk), team) != team
        for (round, who), team in teams.items()
        if who == one.pk
    )


def _merge_games(gone: Player, kept: Player) -> dict[str, Any]:
    held = parts_of(gone, gone.club.tournaments.values_list("pk", flat=True))
    others = parts_of(kept, {part.tournament for part, _pk in held})
    hand_over(held, gone, kept)
    games = list(gone.seats.order_by("game").values_list("game", flat=True))
    gone.seats.update(player=kept)
    return {
        "games": games,
        "parts": [part for part, _pk in held],
        "others": [part for part, _pk in others],
    }


def _merge_visits(gone: Player, kept: Player) -> dict[str, Any]:
    visits, theirs = visits_of(gone), Attendance.objects.filter(player=gone)
    theirs.filter(night__attendance__player=kept).delete()
    nights = list(theirs.values_list("night", flat=True))
    theirs.update(player=kept)
    return {"visits": visits, "nights": nights}


def _teams_of(player: Player) -> list[Team]:
    return list(Team.objects.filter(Q(first=player) | Q(second=player)))


def _merge_teams(gone: Player, kept: Player) -> dict[str, Any]:
    with_partner = {pk: team for team in _teams_of(kept) for pk in (team.first_id, team.second_id)}
    moved, dropped = [], []
    for team in _teams_of(gone):
        partner = team.second_id if team.first_id == gone.pk else team.first_id
        if twin := with_partner.get(partner):
            takes_name = partner != kept.pk and not twin.name
            dropped.append(saved_team(team) | {"named": twin.pk if takes_name else None})
            team.delete()
            if takes_name:
                Team.objects.filter(pk=twin.pk).update(name=team.name)
        else:
            moved.append(team.pk)
            move_team(team, gone, kept)
    return {"teams": moved, "dropped_teams": dropped}


def move_team(team: Team, giver: Player, taker: Player) -> None:
    setattr(team, "first" if team.first_id == giver.pk else "second", taker)
    team.save()


def move_deleted(
    giver: Player, taker: Player, among: Collection[str] | None = None
) -> list[tuple[str, str]]:
    """Deleted games and teams follow too, for when they are brought back. Gives each one's action
    and id."""
    moved = []
    lines = giver.club.changes.filter(game=None, action__in=["game-deleted", "team-deleted"])
    for line in lines.filter(values__has_key=UNDO):
        players, pk = line.values[UNDO]["players"], line.values[UNDO]["row"]["id"]
        if giver.pk in players and taker.pk not in players and (among is None or pk in among):
            players[players.index(giver.pk)] = taker.pk
            line.save(update_fields=["values"])
            moved.append((line.action, pk))
    return moved
