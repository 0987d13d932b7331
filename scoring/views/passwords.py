"""Forgotten passwords."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy

from scoring.access import install_owner
from scoring.forms.accounts import NewPasswordForm, UsernameForm
from scoring.forms.refusals import attempt, posted, submit
from scoring.services import accounts, passwords
from scoring.services.throttle import Limit, count_attempt
from scoring.views.pages import page
from scoring.views.phones import address_of, link_to_pass_on

BY_NAME = Limit("reset by name", 3, 60)
BY_ADDRESS = Limit("reset by address", 30, 60)


class Reset(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "scoring/accounts/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("home")

    def form_invalid(self, form: Any) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=422)


def forgot(request: HttpRequest) -> HttpResponse:
    """Asks for a link. The answer is the same whether or not the account exists."""
    form, sent = UsernameForm(posted(request)), False
    if form.is_valid():
        with attempt(form):
            typed = form.cleaned_data["username"]
            name = accounts.normal_username(typed)
            count_attempt((BY_NAME, name), (BY_ADDRESS, address_of(request)))
            passwords.send_reset_link(username=typed, port=request.META["SERVER_PORT"])
            sent = True
    ways = {"by_mail": settings.SENDS_MAIL, "in_window": settings.HAS_OWN_WINDOW}
    return page(request, "scoring/accounts/forgot", form, sent=sent, **ways)


def link_for_another(request: HttpRequest) -> HttpResponse:
    install_owner(request.user)
    form = UsernameForm(posted(request))
    user = submit(form, accounts.user_named)
    link = user and link_to_pass_on(request, passwords.reset_path(user))
    return page(request, "scoring/accounts/reset_link", form, link=link)
