"""What was done to a tournament, in a sentence. `scoring` words a game's changes."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring.models import Role
from tournaments.models import Tournament
from tournaments.wording.club_history import CLUB_SENTENCES
from tournaments.wording.discipline import CARDS
from tournaments.wording.labels import clock_face, listed

Values = Mapping[str, Any]

SETTINGS = {
    "name": gettext_lazy("the name"),
    "rules": gettext_lazy("the rules of play"),
    "plans": gettext_lazy("the format"),
    "kind": gettext_lazy("who plays"),
    "system": gettext_lazy("the points and tiebreaks"),
    "discipline": gettext_lazy("the sanctions and cards"),
    "draws_allowed": gettext_lazy("whether draws are allowed"),
    "tables": gettext_lazy("the number of tables"),
    "date": gettext_lazy("the date"),
    "warning_minutes": gettext_lazy("when the warning sounds"),
    "round_minutes": gettext_lazy("the length of a round"),
    "one_more_hand": gettext_lazy("what happens when time is up"),
}


def say_action(action: str, values: Values) -> str:
    """An action that this version does not know is shown by its code."""
    sentence = SENTENCES.get(action) or CLUB_SENTENCES.get(action, action)
    if callable(sentence):
        sentence = sentence(values)
    shown = {**values, "names": listed(values.get("names", ()))}
    if values.get("role"):
        shown["role"] = Role(values["role"]).label
    if "between" in values:
        shown["match"] = " – ".join(values["between"])
    if "left" in values:
        shown["left"] = clock_face(values["left"])
    if "changed" in values:
        shown["changed"] = listed([str(SETTINGS.get(name, name)) for name in values["changed"]])
    if "count" in values and (more := values["count"] - len(values.get("names", ()))):
        shown["names"] = listed([*values.get("names", ()), _("%(count)d more") % {"count": more}])
    days = [
        [day and date_format(date.fromisoformat(day)) for day in move]
        for move in values.get("days", ())
    ]
    moves = "; ".join(
        f"{was or '—'} → {now or '—'}" for was, now in (*days, *values.get("moves", ()))
    )
    return str(sentence) % shown + (f" ({moves})" if moves else "")


def _entered(values: Values) -> str:
    return _("Given a place: %(names)s.") if values.get("queued") else _("Entered: %(names)s.")


def _removed(values: Values) -> str:
    fee = " " + _("The fee that they paid has left the sum taken.") if values.get("paid") else ""
    return _("Removed from the list: %(name)s.") + fee


def _erased(values: Values) -> str:
    if "contacts" not in values:
        return _("The contact details were erased.")
    return _("Contacts erased: %(contacts)s. Registrations with no place erased: %(outside)s.")


def _edited(values: Values) -> str:
    if values["name"] == values["was"]:
        return _("The club of %(name)s was changed.")
    return _("Name changed from %(was)s to %(name)s.")


def _tie_settled(values: Values) -> str:
    if values["method"] == "lot":
        return _("A tie was settled by lot, in this order: %(names)s.")
    return _("A tie was settled by a play-off, in this order: %(names)s.")


def _played(values: Values) -> str:
    if values["played"] == "annul":
        return _("Their results in this stage were annulled.")
    return _("What they played stands.")


def _sits_out(values: Values) -> str:
    if values["round"] is None:
        return _("%(name)s: no longer sitting out the next round.")
    return _("%(name)s: sitting out round %(round)d.")


def _substituted(values: Values) -> str:
    if values["leaves"] and values["joins"]:
        return _("Substitution in %(name)s: %(joins)s for %(leaves)s, from now on.")
    if values["joins"]:
        return _("Added to %(name)s: %(joins)s.")
    if values["leaves"]:
        return _("No longer in %(name)s: %(leaves)s.")
    return _("The players of %(name)s were put in another order.")


def _penalised(values: Values) -> str:
    points = values["points"]
    if points:
        sentence = ngettext(
            "Penalty of %(points)d point for %(name)s.",
            "Penalty of %(points)d points for %(name)s.",
            points,
        )
    else:
        sentence = _("Warning for %(name)s.")
    more = [
        values.get("game_of_round") and _("On their game of round %(game_of_round)d."),
        values.get("card") and f"{CARDS[values['card']]}.",
        values["player"] and _("At fault: %(player)s."),
    ]
    return " ".join([sentence, *filter(None, more)])


def _penalty_lifted(values: Values) -> str:
    if not values["points"]:
        return _("The warning for %(name)s was lifted.")
    return ngettext(
        "The penalty of %(points)d point for %(name)s was lifted.",
        "The penalty of %(points)d points for %(name)s was lifted.",
        values["points"],
    )


def _scoring_chosen(values: Values) -> str:
    return f"{Tournament.Scoring(values['scoring']).label}."


def _card(values: Values) -> str:
    return {
        "desk": _("The card of %(match)s was entered: %(score)s."),
        "confirmed": _("The card of %(match)s was confirmed: %(score)s."),
        "accepted": _("The card of %(match)s was accepted: %(score)s."),
        "unanswered": _("The card of %(match)s stands, since nobody answered it: %(score)s."),
    }[values["how"]]


def _match_moved(values: Values) -> str:
    if values["postponed"]:
        return _("%(match)s was postponed, with no new date.")
    return _("%(match)s was moved.")


def _table_kept(values: Values) -> str:
    if values["table"] is None:
        return _("No table is kept for %(name)s any more.")
    return _("Table %(table)d is kept for %(name)s.")


SENTENCES: dict[str, Any | Callable[[Values], str]] = {
    "tournament-created": gettext_lazy("The tournament was created as “%(name)s”."),
    "settings-changed": gettext_lazy("Settings changed: %(changed)s."),
    "length-changed": gettext_lazy("The length of the stage was set to %(rounds)d."),
    "closed": gettext_lazy("The tournament was closed."),
    "reopened": gettext_lazy("The tournament was reopened."),
    "laptop-given-up": gettext_lazy(
        "The event was taken back from its laptop. "
        "Results that the laptop had not sent are missing."
    ),
    "entered": _entered,
    "entered-late": gettext_lazy("Entered after play began: %(names)s."),
    "entrant-removed": _removed,
    "entrant-put-back": gettext_lazy("Back on the list, in the same place: %(name)s."),
    "registration-approved": gettext_lazy("The registration of %(name)s was approved."),
    "registration-declined": gettext_lazy("The registration of %(name)s was declined."),
    "registration-cancelled": gettext_lazy("The registration of %(name)s was cancelled."),
    "registration-paired": gettext_lazy("A pair was made: %(name)s."),
    "registration-restored": gettext_lazy("The registration of %(name)s stands again."),
    "registration-requeued": gettext_lazy(
        "The registration of %(name)s stands again, but its place is no longer free."
    ),
    "entrant-edited": _edited,
    "renumbered": gettext_lazy("A new number for %(name)s."),
    "table-kept": _table_kept,
    "seeded": gettext_lazy("The seeding was changed."),
    "seeded-by-lot": gettext_lazy("The seeding was drawn by lot."),
    "moved-up": gettext_lazy("Moved up to number %(seed)s: %(name)s."),
    "seeding-restored": gettext_lazy("The earlier seeding was put back."),
    "checked-in": gettext_lazy(
        "Check-in was closed with %(count)d of %(of)d present. The rest were withdrawn."
    ),
    "round-drawn": gettext_lazy("Round %(round)d was drawn."),
    "round-set": gettext_lazy("Round %(round)d was set by hand."),
    "round-taken-back": gettext_lazy("Round %(round)d was taken back."),
    "table-added": gettext_lazy("One more table in round %(round)d: %(names)s."),
    "bye-dropped": gettext_lazy("The bye of %(name)s in round %(round)d was taken away."),
    "swapped": gettext_lazy("%(names)s changed places in round %(round)d."),
    "tie-settled": _tie_settled,
    "tie-unsettled": gettext_lazy("The tie between %(names)s was opened again."),
    "play-off-set": gettext_lazy("A play-off was set between %(names)s."),
    "withdrawn": lambda values: _("Withdrawal of %(name)s.") + " " + _played(values),
    "disqualified": lambda values: _("Disqualification of %(name)s.") + " " + _played(values),
    "expelled": gettext_lazy("Expelled for their fouls: %(name)s."),
    "returned": gettext_lazy("Back in the tournament: %(name)s."),
    "sits-out": _sits_out,
    "substituted": _substituted,
    "lineup-set": gettext_lazy("Playing for %(name)s in round %(round)d: %(names)s."),
    "lineup-corrected": gettext_lazy("Corrected: who played for %(name)s in round %(round)d."),
    "rounds-dated": gettext_lazy("The dates of the rounds were changed."),
    "game-dated": gettext_lazy("The day of a game was changed from %(was)s to %(now)s."),
    "night-dated": gettext_lazy("The club night of %(was)s was moved to %(now)s."),
    "announced": gettext_lazy("The announcement was changed."),
    "paid": gettext_lazy("Fee marked as paid: %(name)s."),
    "unpaid": gettext_lazy("Fee marked as not paid: %(name)s."),
    "fees-counted": gettext_lazy("Payments ticked earlier now count at the fee: %(entrants)d."),
    "category-renamed": gettext_lazy(
        "The category “%(was)s” is now “%(name)s”, with the same entrants and prizes."
    ),
    "category-dropped": gettext_lazy("The category “%(name)s” was dropped."),
    "categories-set": gettext_lazy("The entrants' categories were changed."),
    "prizes-set": gettext_lazy("The prize list was changed."),
    "sponsor-added": gettext_lazy("New sponsor: %(name)s."),
    "sponsor-removed": gettext_lazy("No longer a sponsor: %(name)s."),
    "rulebook-added": gettext_lazy("The PDF of the regulations was added."),
    "rulebook-replaced": gettext_lazy("The PDF of the regulations was replaced."),
    "rulebook-removed": gettext_lazy("The PDF of the regulations was removed."),
    "contacts-erased": _erased,
    "scoring-chosen": _scoring_chosen,
    "links-revoked": gettext_lazy("The links of all unfinished matches were revoked."),
    "link-revoked": gettext_lazy("The link of table %(table)s in round %(round)d was revoked."),
    "result-reported": gettext_lazy("Table %(table)s reported %(score)s in round %(round)d."),
    "result-disputed": gettext_lazy("Table %(table)s disputed %(score)s in round %(round)d."),
    "report-withdrawn": gettext_lazy(
        "The report of %(score)s at table %(table)s in round %(round)d was taken back."
    ),
    "report-set-aside": gettext_lazy(
        "The report of %(score)s at table %(table)s in round %(round)d was set aside "
        "by a change at the desk."
    ),
    "card-entered": _card,
    "card-cleared": gettext_lazy("The card of %(match)s was cleared."),
    "card-sent": gettext_lazy("%(name)s sent the card of %(match)s: %(score)s."),
    "card-disputed": gettext_lazy("%(name)s disputed the card of %(match)s: %(score)s."),
    "card-dropped": gettext_lazy("The card sent for %(match)s, %(score)s, was set aside."),
    "card-named": gettext_lazy("The line-ups of %(match)s were saved."),
    "lineup-allowed": gettext_lazy("The line-up of %(name)s in %(match)s was allowed."),
    "photo-added": gettext_lazy("A photo was added to %(match)s."),
    "match-moved": _match_moved,
    "signed": gettext_lazy("Registered for %(name)s: %(names)s."),
    "released": gettext_lazy("No longer registered for %(name)s: %(names)s."),
    "transferred": gettext_lazy("%(player)s moved from %(was)s to %(name)s."),
    "signing-undone": gettext_lazy("The last change of team of %(player)s was undone."),
    "team-edited": gettext_lazy("The details of %(name)s were changed."),
    "captain-linked": gettext_lazy("A captain's link was made for %(names)s."),
    "captain-revoked": gettext_lazy("The captain's link of %(name)s was revoked."),
    "calendar-dropped": gettext_lazy("The calendar was taken back."),
    "penalised": _penalised,
    "penalty-lifted": _penalty_lifted,
    "round-clock-started": gettext_lazy(
        "The clock of round %(round)d was started, with %(minutes)d min."
    ),
    "round-clock-paused": gettext_lazy("The clock of round %(round)d was paused at %(left)s."),
    "round-clock-resumed": gettext_lazy("The clock of round %(round)d went on from %(left)s."),
    "round-clock-extended": gettext_lazy("Round %(round)d was given %(minutes)d min more."),
    "round-clock-stopped": gettext_lazy("The clock of round %(round)d was stopped at %(left)s."),
}
