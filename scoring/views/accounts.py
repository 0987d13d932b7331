from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.access import account_of, install_owner
from scoring.errors import Throttled
from scoring.forms import accounts as forms
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Install, User
from scoring.services import accounts
from scoring.services.passwords import change_password
from scoring.services.throttle import Limit, count_attempt, discount
from scoring.services.tokens import issue_token, revoke_token
from scoring.views.pages import done, not_needed, page, shown_once
from scoring.views.phones import address_of
from scoring.wording.passwords import password_changed

# The tight limit is by name and address together, so that a stranger cannot lock an owner out.
BY_NAME_HERE = Limit("login by name and address", 10, 15)
BY_NAME = Limit("login by name", 100, 60)
BY_ADDRESS = Limit("login by address", 200, 5)
SIGN_UPS = Limit("sign-up by address", 30, 60)
# By a setting of the install, and its new value.
NOW_SO = {
    ("quick_games", True): gettext_lazy("Anyone may now score a game without an account."),
    ("quick_games", False): gettext_lazy(
        "Games without an account are off, and the links to them no longer open."
    ),
    ("open_signup", True): gettext_lazy("Anyone may now create an account."),
    ("open_signup", False): gettext_lazy("Sign-up is closed. Invitations still make accounts."),
}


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


class Logout(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            messages.success(request, _("You have logged out."))
        return super().post(request, *args, **kwargs)


def page_of_link(
    request: HttpRequest,
    template: str,
    use_link: Callable[..., object],
    saying: str,
    then: str,
    **context: Any,
) -> HttpResponse:
    """Calls `use_link(user=…)` and goes to `then`. A visitor with no account makes one here."""
    if request.user.is_authenticated:
        if request.method != "POST":
            return render(request, template, context)
        use_link(user=request.user)
        return done(request, saying, then)
    form = forms.AccountForm(posted(request))
    if form.is_valid():
        with attempt(form):
            login(request, user := accounts.sign_up_by_link(use_link=use_link, **form.credentials))
            return done(request, f"{_account_made(user)} {saying}", then)
    return render(request, template, context | {"form": form}, status=status_of(form))


def _account_made(user: User) -> str:
    return _("Your account “%(name)s” was created.") % {"name": user}


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        message = _("You are logged in as %(name)s. To create another account, log out first.")
        return not_needed(request, message % {"name": request.user}, "account")
    accounts.check_signup_open()
    form = forms.AccountForm(posted(request))
    if form.is_valid():
        with attempt(form):
            count_attempt((SIGN_UPS, address_of(request)))
            login(request, user := accounts.create_account(**form.credentials))
            return done(request, _account_made(user), "home")
    return page(request, "scoring/accounts/signup", form)


def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    """The one-time link. Someone who has signed up already keeps that account."""
    accounts.check_setup_secret(secret=secret)
    claim, saying = partial(accounts.claim_install, secret=secret), _("You now own this site.")
    return page_of_link(request, "scoring/accounts/setup.html", claim, saying, "home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = account_of(request.user)
    form = forms.PasswordForm(user, posted(request))
    if form.is_valid():
        password, revoke = form.cleaned_data["new_password1"], form.cleaned_data.get("revoke")
        revoked = change_password(user=user, password=password, revoke=bool(revoke))
        update_session_auth_hash(request, user)
        return done(request, password_changed(revoked=revoked, kept=user.tokens.count()), "account")
    return page(request, "scoring/accounts/account", form, by_mail=settings.SENDS_MAIL)


@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = account_of(request.user)
    form = forms.EmailForm(user, posted(request))
    if not form.is_valid():
        return page(request, "scoring/accounts/email", form, by_mail=settings.SENDS_MAIL)
    if (address := form.cleaned_data["email"]) == user.email:
        return not_needed(request, _("There was nothing new to save."), "account")
    accounts.set_email(user=user, email=address)
    message = _("Your e-mail is now %(address)s.") if address else _("Your e-mail was removed.")
    return done(request, message % {"address": address}, "account")


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    form = forms.TokenForm(posted(request))
    if not (token := submit(form, issue_token, user=request.user)):
        return page(request, "scoring/accounts/tokens", form)
    return shown_once(
        page(request, "scoring/accounts/tokens", forms.TokenForm(), token=token),
        _(
            "The token was made, and cannot be shown again. If you did not copy it, revoke it "
            "below and make another."
        ),
    )


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := revoke_token(user=account_of(request.user), token_id=token_id):
        message = _("The token “%(name)s” was revoked.")
        return done(request, message % {"name": token.label or _("No name")}, "tokens")
    return redirect("tokens")


def install(request: HttpRequest) -> HttpResponse:
    install_owner(request.user)
    form = forms.InstallForm(posted(request), initial=vars(Install.current()))
    if form.is_valid() and not form.has_changed():
        return not_needed(request, _("There was nothing new to save."), "install")
    if submit(form, accounts.configure_install):
        told = (NOW_SO[name, form.cleaned_data[name]] for name in form.changed_data)
        return done(request, " ".join(map(str, told)), "install")
    return page(request, "scoring/accounts/install", form)
