"""The blank pad that a phone keeps, and how a game begun on it reaches the server."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.errors import BadInput
from scoring.models import Game
from scoring.services import quick
from scoring.services.games import play_again
from scoring.views.pad.hands import game_to_score
from scoring.views.pad.state import given_to_scripts
from scoring.views.phones import BROWSER_COOKIE, known_or_new_browser, remember


class BeginForm(forms.Form):
    """A first game has the `link` that the phone chose; another `follows` a game's reference."""

    link = forms.CharField(required=False)
    follows = forms.SlugField(required=False, max_length=100)
    # Seconds since it began: the phone's clock may be wrong.
    age = forms.IntegerField(required=False)


@require_safe
def blank_pad(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, so that nothing of the visitor's is in the phone's copy."""
    context = {"given": given_to_scripts()}
    return HttpResponse(render_to_string("scoring/pad/blank.html", context))


@require_safe
@never_cache
def token(request: HttpRequest) -> HttpResponse:
    return HttpResponse(get_token(request), content_type="text/plain")


@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    """Sent twice, it gives the same game."""
    form, browser = BeginForm(request.POST), known_or_new_browser(request)
    if not form.is_valid():
        raise BadInput(_("The request could not be read. Go back and try again."))
    game = _begun(request, browser, **form.cleaned_data)
    answer = JsonResponse({"id": game.pk, "url": game.get_absolute_url()})
    return remember(answer, BROWSER_COOKIE, browser)


def _begun(request: HttpRequest, browser: str, link: str, follows: str, age: int | None) -> Game:
    if not follows:
        quick.start_on_phone(link=link, browser=browser, age=age or 0)
        # If it was begun long ago, a club may have claimed it since.
        return game_to_score(request, link)
    before = game_to_score(request, follows)
    if before.club:
        return play_again(game=before, age=age or 0)
    return quick.play_quick_again(game=before, browser=browser, age=age or 0)
