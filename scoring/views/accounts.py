from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.access import account_of, install_owner
from scoring.errors import Throttled
from scoring.forms import accounts as forms
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Install
from scoring.services import accounts
from scoring.services.throttle import Limit, count_attempt, discount
from scoring.services.tokens import issue_token, revoke_tokens
from scoring.views.pages import done, page
from scoring.views.phones import address_of

# The tight limit is by name and address together, so that a stranger cannot lock an owner out.
BY_NAME_HERE = Limit("login by name and address", 10, 15)
BY_NAME = Limit("login by name", 100, 60)
BY_ADDRESS = Limit("login by address", 200, 5)
SIGN_UPS = Limit("sign-up by address", 30, 60)


class Login(LoginView):
    form_class = forms.LoginForm
    template_name = "scoring/accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(install=Install.current(), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed, address = request.POST.get("username", ""), address_of(request)
        name = accounts.normal_username(typed)
        try:
            tries = count_attempt(
                (BY_NAME_HERE, f"{name} {address}"), (BY_NAME, name), (BY_ADDRESS, address)
            )
        except Throttled as problem:
            form = forms.LoginForm(request, initial={"username": typed})
            context = self.get_context_data(form=form, throttled=problem.message)
            return self.render_to_response(context, status=429)
        response = super().post(request, *args, **kwargs)
        if response.status_code == 302:
            discount(tries)
        return response

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=422)


def page_of_link(
    request: HttpRequest, template: str, use_link: Callable[..., object], then: str, **context: Any
) -> HttpResponse:
    """Calls `use_link(user=…)` and goes to `then`. A visitor with no account makes one here."""
    if request.user.is_authenticated:
        if request.method != "POST":
            return render(request, template, context)
        use_link(user=request.user)
        return redirect(then)
    form = forms.AccountForm(posted(request))
    if form.is_valid():
        with attempt(form):
            login(request, accounts.sign_up_by_link(use_link=use_link, **form.credentials))
            return redirect(then)
    return render(request, template, context | {"form": form}, status=status_of(form))


def sign_up(request: HttpRequest) -> HttpResponse:
    accounts.check_signup_open()
    form = forms.AccountForm(posted(request))
    if form.is_valid():
        with attempt(form):
            count_attempt((SIGN_UPS, address_of(request)))
            login(request, accounts.create_account(**form.credentials))
            return redirect("home")
    return page(request, "scoring/accounts/signup", form)


def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    """The one-time link. Someone who has signed up already keeps that account."""
    accounts.check_setup_secret(secret=secret)
    claim = partial(accounts.claim_install, secret=secret)
    return page_of_link(request, "scoring/accounts/setup.html", claim, "home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = forms.PasswordForm(request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        return done(request, _("Your password has been changed."), "account")
    return page(request, "scoring/accounts/account", form, by_mail=settings.SENDS_MAIL)


@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = account_of(request.user)
    form = forms.EmailForm(user, posted(request))
    if form.is_valid():
        accounts.set_email(user=user, email=form.cleaned_data["email"])
        return done(request, _("Saved."), "account")
    return page(request, "scoring/accounts/email", form)


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    form = forms.TokenForm(posted(request))
    token = submit(form, issue_token, user=request.user)
    return page(request, "scoring/accounts/tokens", form, token=token)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_tokens(user=account_of(request.user), token_id=token_id)
    return redirect("tokens")


def install(request: HttpRequest) -> HttpResponse:
    install_owner(request.user)
    form = forms.InstallForm(posted(request), initial=vars(Install.current()))
    if submit(form, accounts.configure_install):
        return done(request, _("Saved."), "install")
    return page(request, "scoring/accounts/install", form)
