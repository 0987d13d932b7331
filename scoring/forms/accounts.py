"""The forms for accounts. The services check what is typed in them."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import name_field, tick
from scoring.models import User
from scoring.services.accounts import MAX_USERNAME, find_user

USERNAME_HELP = _("One word, such as ana.perez.")
PASSWORD_HELP = _("At least 8 characters, and not a very common one.")


def username_field(attrs: dict[str, str], **options: Any) -> forms.CharField:
    widget = forms.TextInput(attrs | {"autocapitalize": "none"})
    return forms.CharField(label=_("Username"), max_length=MAX_USERNAME, widget=widget, **options)


def _password_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, strip=False, max_length=500, widget=widget, **options)


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match. Try again."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Username")

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        user = find_user(username=typed)
        return user.username if user else typed


class AccountForm(forms.Form):
    username = username_field({"autocomplete": "username"}, help_text=USERNAME_HELP)
    password = _password_field(_("Password"), help_text=PASSWORD_HELP)
    again = _password_field(_("The password again"))

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError(_("The two passwords are not the same."))

    @property
    def credentials(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("username", "password")}


class NewPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"] = _password_field(_("New password"), help_text=PASSWORD_HELP)
        self.fields["new_password2"] = _password_field(_("The password again"))


class PasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].label = _("Current password")
        self.fields["old_password"].widget.attrs.pop("autofocus")
        if self.user.tokens.exists():
            self.fields["revoke"] = tick(
                _("Also revoke my API tokens"),
                help_text=_("Do so if someone else may have had your password."),
            )


class UsernameForm(forms.Form):
    username = username_field({})


class EmailForm(forms.Form):
    """Sets the address. It asks for the password, since whoever sets it can take the account."""

    email = forms.EmailField(
        label=_("E-mail"),
        help_text=_("Used only if you forget your password."),
        max_length=254,
        required=False,
    )
    password = forms.CharField(label=_("Current password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class TokenForm(forms.Form):
    label = name_field(_("What is it for?"))


class InstallForm(forms.Form):
    quick_games = tick(
        _("Anyone may score a game without an account"),
        help_text=_("This is the button on the front page."),
    )
    open_signup = tick(
        _("Anyone may create an account"),
        help_text=_("An account can create its own clubs, and changes no other."),
    )
