from typing import Any

from django.core.management.base import BaseCommand

from tournaments.services.demo import add_demo_club


class Command(BaseCommand):
    help = "Adds a demo club, played by the simulator, unless it is already there."

    def handle(self, *args: Any, **options: Any) -> None:
        club = add_demo_club()
        self.stdout.write(f"{club.name}: {club.get_absolute_url()}")
