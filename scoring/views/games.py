"""A club's games: the list, a new one, and changing who played one and when."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.access import club_for, not_found, role_in
from scoring.engine.rules import Rules
from scoring.errors import Conflict
from scoring.forms.days import DayForm
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role, Seat
from scoring.names import fold
from scoring.queries.lineup import seats_of
from scoring.queries.listing import games_of_club
from scoring.queries.sheet import rules_of
from scoring.services.days import change_day
from scoring.services.editing import Edit
from scoring.services.games import change_players, check_own_seats, start_game
from scoring.services.house_rules import rules_choices
from scoring.services.players import search_players
from scoring.views.pad.forms import signed_in
from scoring.views.pad.hands import game_to_score, page_or_form
from scoring.views.pad.table import Table
from scoring.views.pages import done, not_needed, page
from scoring.views.public import Choices, any_write, live_template
from scoring.views.seating_form import RulesForm, SeatingForm


@require_safe
def club_games(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id)
    games = games_of_club(club)
    for word in set(fold(Choices(request).asked.get("search", "")).split()):
        seats = Seat.objects.filter(player__in=search_players(club=club, text=word))
        games = games.filter(pk__in=seats.values("game"))
    if role_in(request.user, club) >= Role.SECRETARY:
        shown = {"club": club, "games": games, "frame": "base.html", "may_score": True}
        return render(request, "scoring/games/list.html", shown)
    shown = {"club": club, "games": games}
    return live_template(request, "scoring/games/list", club, any_write, lambda: shown)


@page_or_form
def new_game(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    sent = request.POST if request.method == "POST" else None
    rules_form = RulesForm(club, sent)
    rules = rules_form.chosen
    # Other rules may seat the players otherwise, which they must see before they start.
    reseated = bool(sent) and request.POST.get("shape") != _shape_of(rules)
    seated = sent if not reseated and "change_rules" not in request.POST else None
    form = SeatingForm(club, rules, seated, initial=request.POST.dict())
    when = DayForm(club, sent)
    if all([rules_form.is_valid(), when.is_valid(), form.is_valid()]) and not form.strangers:
        with attempt(form):
            game = start_game(
                club=club,
                user=signed_in(request),
                rules=rules,
                sides=form.sides,
                day=when.day,
                hour=when.hour,
            )
            return redirect("game-totals" if "totals" in request.POST else "game", game.pk)
    context = {
        "club": club,
        "form": form,
        "when": when,
        "rules_form": rules_form,
        "rules_name": dict(rules_choices(club)).get(rules_form["rules"].value()),
        "shape": _shape_of(rules),
        "reseated": reseated,
        "to_totals": "totals" in request.POST,
    }
    status = max(map(status_of, (form, when, rules_form)))
    return render(request, "scoring/games/new.html", context, status=status)


@page_or_form
def game_players(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    club = check_own_seats(game)
    seated = {f"seat_{seat.number}": seat.player.name for seat in seats_of(game)}
    form = SeatingForm(club, rules_of(game), posted(request), initial=seated)
    if form.is_valid() and not form.strangers:
        with attempt(form):
            changed = change_players(game=game, user=signed_in(request), sides=form.sides)
            if changed.revision == game.revision:
                raise Conflict(_("These are its players already. Nothing was changed."))
            return done(request, _("The players were changed."), game)
    return page(request, "scoring/games/players", form, game=game, table=Table(game))


@page_or_form
def game_day(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    if not game.club or game.table_link:
        raise not_found()
    form = DayForm(game.club, posted(request), game)
    if form.is_valid() and form.day:
        with attempt(form):
            edit = Edit(signed_in(request))
            if (
                change_day(game=game, day=form.day, hour=form.hour, edit=edit).revision
                == game.revision
            ):
                return not_needed(request, _("There was no change to save."), game)
            return done(
                request, _("It now counts on %(day)s.") % {"day": date_format(form.day)}, game
            )
    return page(request, "scoring/games/day", form, game=game, table=Table(game))


def _shape_of(rules: Rules) -> str:
    return f"{rules.players}/{rules.sides}"
