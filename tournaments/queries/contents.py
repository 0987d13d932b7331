"""What would go with a club or a tournament: a label and a count for each kind that it has."""

from django.db.models import Manager, QuerySet
from django.utils.translation import gettext as _

from scoring.models import Club
from tournaments.models import Tournament

Contents = list[tuple[str, int]]


def contents_of_club(club: Club) -> Contents:
    return _counted(
        (_("Players"), club.players),
        (_("Teams"), club.teams),
        (_("Games"), club.games),
        (_("Tournaments"), club.tournaments),
        (_("Leagues"), club.leagues),
        (_("Circuits"), club.circuits),
        (_("Seasons"), club.seasons),
        (_("Club nights"), club.nights),
        (_("House rules"), club.house_rules),
        (_("Templates"), club.event_templates),
        (_("Members"), club.memberships),
    )


def contents_of_tournament(tournament: Tournament) -> Contents:
    return _counted(
        (_("Entrants"), tournament.entrants),
        (_("Registrations"), tournament.registrations),
        (_("Fees marked as paid"), tournament.entrants.exclude(paid=None)),
        (_("Rounds"), tournament.rounds),
        (_("Prizes"), tournament.prizes),
    )


def _counted(*kinds: tuple[str, Manager | QuerySet]) -> Contents:
    return [(label, count) for label, rows in kinds if (count := rows.count())]
