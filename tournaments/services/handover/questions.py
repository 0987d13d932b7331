"""Asking the organizer who the hall's players are, once the event is back."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.errors import Problem
from scoring.models import Player, User
from scoring.services.players import rename_player
from scoring.services.roster import NEW, Roster
from scoring.services.writing import writing
from tournaments.models import Handover, Tournament
from tournaments.queries.handovers import with_questions
from tournaments.services.club.merging import merge_players
from tournaments.services.handover.players import details_of

# Looking for like names is slow in a large club.
AT_ONCE = 50
CLUBS, HALLS = "club", "hall"


@dataclass(frozen=True)
class Questions:
    # Each with the club's players whom it may be.
    newcomers: list[tuple[Player, list[Player]]]
    # Each of the club's players, with what the hall called them.
    renamed: list[tuple[Player, list[str]]]


def questions_of(handover: Handover) -> Questions:
    tournament = handover.tournament
    here = tournament.club.players.in_bulk()
    # Two who played in one event are two people.
    playing = {*handover.newcomers, *tournament.members.values_list("player", flat=True)}
    roster = Roster(player for pk, player in here.items() if pk not in playing)
    newcomers = [here[pk] for pk in handover.newcomers if pk in here][:AT_ONCE]
    return Questions(
        [(new, _candidates(roster, new)) for new in newcomers],
        [
            (here[pk], said)
            for pk, said in handover.renamed.items()
            if pk in here and said != details_of(here[pk])
        ],
    )


def _candidates(roster: Roster, new: Player) -> list[Player]:
    alike = [*roster.fitting(new.own_key), *roster.alike(new.own_name)]
    alike += roster.fitting(new.nickname_key) if new.nickname_key else []
    return [each for each in dict.fromkeys(alike) if not (each.licence and new.licence)]


def answer(tournament: Tournament, user: User | None, *, answers: Mapping[str, str]) -> None:
    """By the player's id: for a newcomer, `NEW` or the id of who it is; for one of the club's,
    whose name stands. Whoever has no answer is asked about again."""
    club = tournament.club
    with writing(club):
        if not (handover := with_questions(tournament)):
            return
        for pk, chosen in answers.items():
            try:
                if pk in handover.newcomers and chosen != NEW:
                    merge_players(club=club, user=user, player_id=pk, into_id=chosen)
                elif pk in handover.renamed and chosen == HALLS:
                    fields = "name", "nickname", "licence", "home_club"
                    said = dict(zip(fields, handover.renamed[pk], strict=True))
                    rename_player(club=club, user=user, player_id=pk, namesake=True, **said)
            except Problem as problem:
                problem.field = pk
                raise
        left = club.players.exclude(pk__in=list(answers)).in_bulk()
        handover.newcomers = [pk for pk in handover.newcomers if pk in left]
        handover.renamed = {
            pk: said
            for pk, said in handover.renamed.items()
            if pk in left and said != details_of(left[pk])
        }
        handover.save(update_fields=["newcomers", "renamed"])
