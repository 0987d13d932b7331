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

logger = logging.getLogger(__name__)


def reset_path(user: User) -> str:
    """Good for three days, and until the password changes or its owner logs in."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password-reset", args=[who, default_token_generator.make_token(user)])


def mail_reset_link(*, user: User) -> None:
    """The link takes the public address, never one that the request names."""
    body = _(
        "To choose a new password for %(name)s, open this link. If you did not ask, ignore it."
    )
    text = f"{body % {'name': user.username}}\n\n{settings.PUBLIC_URL}{reset_path(user)}\n"
    try:
        send_mail(_("A new password for Doble Nueve"), text, None, [user.email])
    except (OSError, SMTPException):
        # Saying so on the page would tell a stranger that the account exists.
        logger.exception("A password link could not be mailed")
