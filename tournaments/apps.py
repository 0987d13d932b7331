from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        """Where `scoring` is told what a result sets off, and what else can be undone."""
        from scoring import hosting
        from scoring.services import undoable
        from tournaments.services.club.seasons import RestoringSeason
        from tournaments.services.club.unmerging import Unmerging
        from tournaments.services.host import TournamentHost

        hosting.host = TournamentHost()
        undoable.KINDS |= {"players-merged": Unmerging, "season-deleted": RestoringSeason}
