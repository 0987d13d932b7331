"""A way back in for whoever forgot their password, with or without mail."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from smtplib import SMTP, SMTPSenderRefused

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import get_connection, send_mail
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import User
from scoring.services.accounts import find_user
from scoring.services.tokens import revoke_tokens

logger = logging.getLogger(__name__)

# SMTP's errors and timeouts are of the first kind; an address that cannot be written, the second.
FAILURES = (OSError, ValueError)


def reset_path(user: User) -> str:
    """The link's path: good for three days, and until the password changes or they log in."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password-reset", args=[who, default_token_generator.make_token(user)])


@transaction.atomic
def change_password(*, user: User, password: str, revoke: bool) -> int:
    """Answers how many API tokens it revoked. Other logins end with the old password."""
    user.set_password(password)
    user.save(update_fields=["password"])
    return revoke_tokens(user=user) if revoke else 0


def reset_revokes(user: User) -> bool:
    """Whoever had the old password may have made a token. A first password replaces none."""
    return user.has_usable_password()


def send_reset_link(*, username: str, port: str) -> None:
    """Mails a link, or else prints it in the window that only the install's owner sees.

    It refuses for every name or for none, so that a stranger learns nothing of an account.
    """
    if not (settings.SENDS_MAIL or settings.HAS_OWN_WINDOW):
        raise Conflict(_("This site sends no mail. Ask its owner for a link."))
    user = find_user(username=username)
    if settings.SENDS_MAIL:
        with _mail_server() as server:
            if user and user.email:
                _mail_reset_link(user, server)
                return
    if user and settings.HAS_OWN_WINDOW:
        print(f"{user}: http://127.0.0.1:{port}{reset_path(user)}", flush=True)


@contextmanager
def _mail_server() -> Iterator[BaseEmailBackend]:
    """Goes as far as it can with no recipient: it connects, logs in and names the sender."""
    server = get_connection()
    try:
        try:
            server.open()
            if smtp := getattr(server, "connection", None):
                _name_sender(smtp)
        except FAILURES:
            logger.exception("The mail server cannot be used")
            message = _(
                "Mail is not working here just now, so no link was sent. Try again later, or ask "
                "the owner of this site for one."
            )
            raise Conflict(message) from None
        yield server
    finally:
        with suppress(*FAILURES):
            server.close()


def _name_sender(smtp: SMTP) -> None:
    sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    smtp.ehlo_or_helo_if_needed()
    code, answer = smtp.mail(sender)
    if code != 250:
        raise SMTPSenderRefused(code, answer, sender)
    smtp.rset()


def _mail_reset_link(user: User, server: BaseEmailBackend) -> None:
    """Mails the link at the public address, never at one that the request names."""
    body = _(
        "To choose a new password for %(name)s, open this link. If you did not ask, ignore it."
    )
    text = f"{body % {'name': user.username}}\n\n{settings.PUBLIC_URL}{reset_path(user)}\n"
    try:
        send_mail(_("A new password for Doble Nueve"), text, None, [user.email], connection=server)
    except FAILURES:
        # Saying so would tell a stranger that the account exists, so the page promises nothing.
        logger.exception("The mail server did not take the password link for %s", user)
