"""Forgotten passwords."""

from typing import Any, cast

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.access import install_owner
from scoring.errors import Conflict
from scoring.forms.accounts import NewPasswordForm, UsernameForm
from scoring.forms.refusals import attempt, posted, submit
from scoring.models import User
from scoring.services import accounts, passwords
from scoring.services.throttle import Limit, count_attempt, discount
from scoring.views.links import link_to_pass_on
from scoring.views.pages import done, page, shown_once
from scoring.views.phones import address_of
from scoring.wording.passwords import password_changed

BY_NAME = Limit("reset by name", 3, 60)
BY_ADDRESS = Limit("reset by address", 30, 60)


class Reset(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "scoring/accounts/reset.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        user = cast(User, self.user)
        revokes = self.validlink and passwords.reset_revokes(user) and user.tokens.exists()
        return super().get_context_data(revokes=revokes, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        user, password = form.user, form.cleaned_data["new_password1"]
        revoke = passwords.reset_revokes(user)
        revoked = passwords.change_password(user=user, password=password, revoke=revoke)
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        login(self.request, user)
        message = password_changed(revoked=revoked, kept=user.tokens.count())
        return done(self.request, message, "home")

    def form_invalid(self, form: Any) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=422)


def forgot(request: HttpRequest) -> HttpResponse:
    """Asks for a link. The answer is the same whether or not the account exists."""
    form = UsernameForm(posted(request))
    if form.is_valid():
        with attempt(form):
            _ask_for_link(request, form.cleaned_data["username"])
            return done(request, _where_to_look(), "password-forgot")
    has_way = settings.SENDS_MAIL or settings.HAS_OWN_WINDOW
    return page(request, "scoring/accounts/forgot", form, has_way=has_way)


def _ask_for_link(request: HttpRequest, typed: str) -> None:
    name = accounts.normal_username(typed)
    by_name, _by_address = count_attempt((BY_NAME, name), (BY_ADDRESS, address_of(request)))
    try:
        passwords.send_reset_link(username=typed, port=request.META["SERVER_PORT"])
    except Conflict:
        # Nothing was sent, so they keep their few tries for when mail is back.
        discount([by_name])
        raise


def _where_to_look() -> str:
    if settings.SENDS_MAIL:
        return _(
            "If that account has an e-mail, the mail server was asked to send it a link. If none "
            "comes in a few minutes, look in your spam, or ask the owner of this site for one."
        )
    return _(
        "If that account exists, a link is now in Doble Nueve's own window, on the computer that "
        "runs it."
    )


@never_cache
def link_for_another(request: HttpRequest) -> HttpResponse:
    install_owner(request.user)
    form = UsernameForm(posted(request))
    template = "scoring/accounts/reset_link"
    if not (user := submit(form, accounts.user_named)):
        return page(request, template, form, link=link_to_pass_on(request, ""))
    link = link_to_pass_on(request, passwords.reset_path(user))
    return shown_once(
        page(request, template, UsernameForm(), link=link, made=link.address, whose=user),
        _("The link was made, and cannot be shown again. If you did not copy it, make another."),
    )
