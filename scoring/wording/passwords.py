"""What a new password has done."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def password_changed(*, revoked: int, kept: int) -> str:
    """The numbers are of the account's API tokens."""
    told = [_("The password was changed, and the account's other logins have ended.")]
    if revoked:
        told.append(tokens_revoked(revoked))
    if kept:
        left = ngettext(
            "%(count)d API token still works.", "%(count)d API tokens still work.", kept
        )
        told.append(left % {"count": kept})
    return " ".join(told)


def tokens_revoked(count: int) -> str:
    told = ngettext("%(count)d API token was revoked.", "%(count)d API tokens were revoked.", count)
    return told % {"count": count}
