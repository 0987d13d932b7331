from django.apps import AppConfig
from django.db.models.signals import pre_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        """Where `scoring` is told what a result sets off, and what else can be undone."""
        from scoring import hosting
        from scoring.services import days, undoable
        from tournaments.services.club.circuits import RestoringCircuit
        from tournaments.services.club.seasons import RestoringSeason
        from tournaments.services.club.unmerging import Unmerging
        from tournaments.services.host import TournamentHost

        hosting.host = TournamentHost()
        pre_save.connect(days.date_if_undated, "scoring.Game")
        undoable.KINDS |= {
            "players-merged": Unmerging,
            "season-deleted": RestoringSeason,
            "circuit-deleted": RestoringCircuit,
        }
