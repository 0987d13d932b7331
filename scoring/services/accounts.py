"""Accounts, and the install that one of them owns."""

import re
from collections.abc import Callable

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from scoring.errors import BadInput, NotFound
from scoring.models import Club, Install, Membership, Role, User
from scoring.names import tidy
from scoring.services.tokens import digest_of, new_secret

MAX_USERNAME = 150


def normal_username(username: str) -> str:
    """The name as stored: in lower case, since SQLite knows the case of no accented letter."""
    return User.normalize_username(tidy(username[: 2 * MAX_USERNAME])).lower()


def find_user(*, username: str) -> User | None:
    return User.objects.filter(username__iexact=normal_username(username)).first()


def user_named(*, username: str) -> User:
    if not (user := find_user(username=username)):
        message = _("No account is called “%(name)s”. They must sign up first.")
        raise BadInput(message % {"name": username}, "username")
    return user


def create_account(*, username: str, password: str | None) -> User:
    """Makes an account. With no password, it can use only the API."""
    user = User(username=normal_username(username))
    if not re.fullmatch(rf"[\w.@+-]{{1,{MAX_USERNAME}}}", user.username):
        message = _("A username is up to %(limit)d letters, digits or . @ + - _ with no spaces.")
        raise BadInput(message % {"limit": MAX_USERNAME}, "username")
    if password is not None:
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise BadInput(" ".join(error.messages), "password") from None
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise BadInput(_("That username is taken. Choose another."), "username") from None
    return user


@transaction.atomic
def sign_up_by_link(*, username: str, password: str, use_link: Callable[..., object]) -> User:
    """Makes an account and calls `use_link(user=…)`. A used-up link leaves no account behind."""
    user = create_account(username=username, password=password)
    use_link(user=user)
    return user


def set_email(*, user: User, email: str) -> None:
    User.objects.filter(pk=user.pk).update(email=email)


def check_signup_open() -> None:
    if not Install.current().open_signup:
        raise NotFound(_("Sign-up is closed here. Ask whoever runs this site."))


def needs_setup() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def issue_setup_secret() -> str:
    """A new secret for the link that names the install's owner. It replaces any earlier one."""
    secret = new_secret()
    Install.objects.update_or_create(pk=1, defaults={"setup_digest": digest_of(secret)})
    return secret


def check_setup_secret(*, secret: str) -> None:
    if Install.current().setup_digest != digest_of(secret):
        raise _spent_link()


def _spent_link() -> NotFound:
    return NotFound(_("This link was already used, or the server has printed a newer one."))


@transaction.atomic
def claim_install(*, secret: str, user: User) -> None:
    if not Install.objects.filter(setup_digest=digest_of(secret)).update(setup_digest=""):
        raise _spent_link()
    User.objects.filter(pk=user.pk).update(is_superuser=True)
    adopt_clubs()


def adopt_clubs() -> None:
    """Gives the install's owner the clubs with no members, as the command line makes them."""
    if owner := User.objects.filter(is_superuser=True).first():
        Membership.objects.bulk_create(
            Membership(club=club, user=owner, role=Role.OWNER)
            for club in Club.objects.filter(memberships=None)
        )


def configure_install(*, quick_games: bool, open_signup: bool) -> None:
    choices = {"quick_games": quick_games, "open_signup": open_signup}
    Install.objects.update_or_create(pk=1, defaults=choices)
