from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from scoring.errors import Problem
from scoring.services.accounts import create_account, find_user
from scoring.services.tokens import issue_token, revoke_tokens
from scoring.wording.passwords import tokens_revoked
from tournaments.management.data import open_data
from tournaments.services.handover.taking import give_clubs_an_owner


class Command(BaseCommand):
    help = "Print a new API token. Creates the data and the account if they are missing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--revoke", action="store_true", help="first revoke their other tokens")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        open_data()
        user = find_user(username=username)
        if user is None:
            try:
                user = create_account(username=username, password=None)
            except Problem as problem:
                raise CommandError(problem.message) from None
            give_clubs_an_owner()
            message = _(
                "Created the account %(name)s. To log in with it, first run: "
                "doblenueve changepassword %(name)s"
            )
            # On stderr, so that $(doblenueve token NAME) is the token and nothing else.
            self.stderr.write(message % {"name": user}, style_func=str)
        if options["revoke"] and (revoked := revoke_tokens(user=user)):
            self.stderr.write(tokens_revoked(revoked), style_func=str)
        self.stdout.write(issue_token(user=user))
