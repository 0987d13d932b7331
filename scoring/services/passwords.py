"""A way back in for whoever forgot their password, with or without mail."""

import logging
from smtplib import SMTPException

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from scoring.models import User
from scoring.services.accounts import find_user

logger = logging.getLogger(__name__)


def reset_path(user: User) -> str:
    """The link's path: good for three days, and until the password changes or they log in."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password-reset", args=[who, default_token_generator.make_token(user)])


def send_reset_link(*, username: str, port: str) -> None:
    """Mails a link, or else prints it in the window that only the install's owner sees."""
    user = find_user(username=username)
    if user and user.email and settings.SENDS_MAIL:
        _mail_reset_link(user)
    elif user and settings.HAS_OWN_WINDOW:
        print(f"{user}: http://127.0.0.1:{port}{reset_path(user)}", flush=True)


def _mail_reset_link(user: User) -> None:
    """Mails the link at the public address, never at one that the request names."""
    body = _(
        "To choose a new password for %(name)s, open this link. If you did not ask, ignore it."
    )
    text = f"{body % {'name': user.username}}\n\n{settings.PUBLIC_URL}{reset_path(user)}\n"
    try:
        send_mail(_("A new password for Doble Nueve"), text, None, [user.email])
    except (OSError, SMTPException):
        # Saying so on the page would tell a stranger that the account exists.
        logger.exception("A password link could not be mailed")
