"""A game, and what was refused in it, as data for the pad's scripts."""

import json
from dataclasses import asdict

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.engine.codec import Json
from scoring.engine.rules import MAX_TARGET, TABLES, Rules
from scoring.presenters.counter import game_data, quick_tables
from scoring.queries.lineup import BETWEEN_PARTNERS, usual_names
from scoring.queries.sheet import Sheet, sheet_from_json
from scoring.services.quick import MAX_SIDE_NAME
from scoring.views.pad.forms import ChangeForm
from scoring.views.pad.table import Table
from scoring.views.pad.words import pad_words
from scoring.wording.labels import EXTRA_LABELS


def wants_data(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def state_of(table: Table) -> Json:
    game, occasion, change = table.game, table.occasion, table.to_undo
    before = change and change.before
    return {
        "id": game.pk,
        "url": game.get_absolute_url(),
        "revision": game.revision,
        "stamp": table.stamp,
        "quick": not game.club_id,
        "atTable": bool(game.table_link),
        "editable": table.editable,
        "corrected": bool(game.corrected and game.host),
        "following": bool(table.following),
        "day": game.day.isoformat() if game.club else None,
        "place": occasion.title if occasion else game.club.name if game.club else "",
        "occasion": occasion.detail if occasion else "",
        "named": game.side_names,
        "sides": table.lineup.sides,
        "seats": table.lineup.seats,
        "sheet": _sheet_data(table.rules, table.sheet),
        "undo": _sheet_data(table.rules, sheet_from_json(before)) if before else None,
        "tally": None if game.host else [asdict(side) for side in table.tally_of_others],
    }


def _sheet_data(rules: Rules, sheet: Sheet) -> Json:
    said = "totals", "finished", "winner", "pollona", "timed", "absent"
    return game_data(rules, sheet) | {"result": {name: getattr(sheet, name) for name in said}}


def refusal_of(form: ChangeForm) -> Json:
    """Each of the `answers` is a button, which sends the change again with more `fields`."""
    sentences, answers = form.messages, []

    def offer(label: str, **fields: str) -> None:
        answers.append({"label": label, "fields": fields})

    if form.doubt:
        sentences.append(form.doubt[0])
        offer(_("Yes, that is right"), confirmed=form.doubt[1])
    if form.offer:
        sentences += [_("If the sheet was signed like this, record its points:"), form.offer[0]]
        offer(_("Record the points as written"), confirmed=form.offer[1])
    if asked := form.later_hands:
        offer(_("Yes, change that too"), agreed=asked.digest)
        if asked.opener:
            label = _("No: %(name)s did open the hand after it") % {"name": asked.opener}
            offer(label, keep_opener="yes")
    if form.offers_void_later:
        offer(_("Go on, and void those results"), void_later="yes")
    return {
        "sentences": sentences,
        "answers": answers,
        "clashed": form.clashed,
        "asksReason": "reason" in form.errors,
    }


def given_to_scripts(table: Table | None = None) -> str:
    """With no table, it says nothing of any game or person."""
    given: Json = {
        "game": state_of(table) if table else None,
        "words": pad_words(),
        "extraLabels": EXTRA_LABELS,
        "home": reverse("home"),
        "addresses": {name: reverse(f"pad-{name}") for name in ("app", "token", "begin")},
    }
    if not (table and table.game.club_id):
        tables = {name: Rules().at_table(name) for name in TABLES}
        given |= {
            "presets": quick_tables(),
            "usualNames": {
                name: usual_names(rules.sides, rules.partners) for name, rules in tables.items()
            },
            "betweenPartners": BETWEEN_PARTNERS.pattern,
            "longestName": MAX_SIDE_NAME,
            "highestTarget": MAX_TARGET,
        }
    return json.dumps(given, separators=(",", ":"))
