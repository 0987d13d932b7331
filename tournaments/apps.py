from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        """The one place where `scoring` is told what a result sets off."""
        from scoring import hosting
        from tournaments.services.host import TournamentHost

        hosting.host = TournamentHost()
