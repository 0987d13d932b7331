import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError
from django.utils.translation import gettext as _

from scoring.services.accounts import find_user
from scoring.services.passwords import reset_revokes
from scoring.services.tokens import revoke_tokens
from scoring.wording.passwords import password_changed
from tournaments.management.data import open_data


class Command(changepassword.Command):
    help = "Set an account's password. It ends its logins, and revokes its API tokens."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str:
        open_data(must_exist=True)
        name = options["username"] or getpass.getuser()
        if not (user := find_user(username=name)):
            raise CommandError(_("No account is called “%(name)s”.") % {"name": name})
        revoke = reset_revokes(user)
        super().handle(*args, **options | {"username": user.username})
        revoked = revoke_tokens(user=user) if revoke else 0
        return password_changed(revoked=revoked, kept=user.tokens.count())
