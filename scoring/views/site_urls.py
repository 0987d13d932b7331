from django.contrib.auth.views import LogoutView
from django.urls import path

from scoring.views import accounts, invitations, passwords, site

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.health, name="health"),
    path("language/<slug:code>/", site.switch_language, name="language"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", accounts.sign_up, name="signup"),
    path("setup/<slug:secret>/", accounts.set_up, name="setup"),
    path("account/", accounts.account, name="account"),
    path("account/email/", accounts.email, name="email"),
    path("account/tokens/", accounts.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="token-revoke"),
    path("invitation/<slug:secret>/", invitations.accept, name="invitation"),
    path("password/", passwords.forgot, name="password-forgot"),
    path("password/<slug:uidb64>/<slug:token>/", passwords.Reset.as_view(), name="password-reset"),
    path("install/password/", passwords.link_for_another, name="password-link"),
    path("install/", accounts.install, name="install"),
]
