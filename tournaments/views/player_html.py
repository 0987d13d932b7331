"""A player's page, put together from parts.

After a result every phone in the hall needs its own page. The frame is the same for all, and games
and figures are mostly as they were, so each of those is rendered once.
"""

import re
from collections.abc import Hashable
from functools import cache
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from scoring.wording.vocabulary import dialect
from tournaments.models import Round
from tournaments.presenters.player_page import PlayerPage, round_title
from tournaments.queries.cache import Cache

# Letters of rendered parts, and as many of whole lists of games.
BUDGET = 12 * 1024 * 1024
# No name or other text of a user's can hold it.
GAP = "\0"
OWN = ("who", "name", "number", "now", "squads", "place", "needs", "games", "why", "record")
INDENTS = re.compile(r"\s*\n\s*")


class _Cuttings:
    """What the pages of one event share, in one language and until its next result."""

    def __init__(self) -> None:
        # By the player's round and the hall's: text, and the names of its gaps, in turn.
        self.frames: dict[tuple[Round | None, Round | None], list[str]] = {}
        # By entrant, since partners are told the same.
        self.figures: dict[str, dict[str, str]] = {}


_cuttings: Cache[_Cuttings] = Cache(kept=16)


def player_html(me: PlayerPage, base: str) -> str:
    tournament, language = me.snapshot.tournament, dialect()
    key = f"{tournament.pk} {language} {base}"
    shared = _cuttings.get(
        key, f"{tournament.stamp}{tournament.quiet_minutes}", lambda old: _Cuttings()
    )
    if (rounds := (me.round, me.on_show)) not in shared.frames:
        shared.frames[rounds] = _frame(me, base)
    if me.entrant.pk not in shared.figures:
        shared.figures[me.entrant.pk] = _figures(me, language)
    own = shared.figures[me.entrant.pk] | {
        "who": (me.player or me.entrant).pk,
        "name": escape(me.name),
        "now": _kept_part("now", me.now, language).replace(GAP, _chairs(me, language)),
        "games": _games(me, language),
        "record": _kept_part("record", me.record, language),
    }
    return "".join(own[text] if at % 2 else text for at, text in enumerate(shared.frames[rounds]))


def _frame(me: PlayerPage, base: str) -> list[str]:
    context = {
        "tournament": me.snapshot.tournament,
        "snapshot": me.snapshot,
        "base": base,
        "tab": "me",
        "round": me.round,
        "title": round_title(me.snapshot, me.round) if me.round else "",
        "own": {name: f"{GAP}{name}{GAP}" for name in OWN},
    }
    page = render_to_string("tournaments/public/player.html", context)
    return INDENTS.sub("\n", page).split(GAP)


def _chairs(me: PlayerPage, language: str) -> str:
    """These are new for everyone in each round, and a template takes many times as long."""
    return "\n".join(
        f'<p class="{at} {role}"><b>{escape(name)}</b> {_says(role, seat, language)}</p>'
        for at, name, seat, role in me.chairs
    )


@cache
def _says(role: str, seat: int | None, language: str) -> str:
    you = format_html('<span class="if-mine">{},</span> ', _("You")) if role == "me" else ""
    its_role = {"rival": _("rival"), "partner": _("partner")}.get(role)
    its_seat = seat and (_("seat %(seat)d") % {"seat": seat}).replace(" ", "\N{NO-BREAK SPACE}")
    return f"<small>{you}{escape(', '.join(each for each in (its_role, its_seat) if each))}</small>"


def _figures(me: PlayerPage, language: str) -> dict[str, str]:
    ledgers = [_kept_part("ledger", each, language) for each in me.ledgers()]
    return {
        "number": escape(me.entrant.tag),
        "squads": _kept_part("squads", me.squad_score, language),
        "place": _kept_part("place", me.place, language),
        "needs": _kept_part("needs", me.needs, language),
        "why": _part("why", me=me, ledgers=ledgers) if ledgers else "",
    }


@cached(
    LRUCache(BUDGET, lambda text: len(text) + 500),
    lambda me, language: (me.games_key, language),
    Lock(),
)
def _games(me: PlayerPage, language: str) -> str:
    games = [_kept_part("game", game, language) for game in me.games]
    return _part("games", games=games) if games else ""


def _part(name: str, **context: object) -> str:
    return render_to_string(f"tournaments/public/player/{name}.html", context)


@cached(LRUCache(BUDGET, len), lock=Lock())
def _kept_part(name: str, value: Hashable, language: str) -> SafeString:
    """Empty where there is no value."""
    return mark_safe(INDENTS.sub("\n", _part(name, gap=GAP, **{name: value})) if value else "")
