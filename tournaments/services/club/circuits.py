"""A club's circuits. They hold no results, so changing or deleting one loses nothing."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.notes import check_number
from scoring.errors import BadInput
from scoring.models import Change, Role, User
from scoring.names import clean_name
from scoring.services.undoing import Undoing, Undone, fields_of
from scoring.services.writing import record, writing
from tournaments.models import Circuit, CircuitEvent
from tournaments.wording import refusing

MAX_EVENTS = 200
MAX_PLACES = 500
MAX_POINTS = 10_000
MAX_WEIGHT = 100


def save_circuit(
    *,
    circuit: Circuit,
    user: User | None,
    name: str,
    place_points: Sequence[int],
    best: int | None,
    events: Mapping[str, int],
) -> Circuit:
    """`events` gives each tournament's weight in hundredths, by its id."""
    circuit.name, circuit.place_points, circuit.best = clean_name(name), list(place_points), best
    _check(circuit, events)
    with writing(club := circuit.club):
        if unknown := events.keys() - set(club.tournaments.values_list("pk", flat=True)):
            message = _("This club has no tournament “%(id)s”.") % {"id": ascii(min(unknown))[1:-1]}
            raise BadInput(message, "tournaments")
        circuit.save()
        _set_events(circuit, events)
        record(club, user, "circuit-saved", name=circuit.name)
    return circuit


def _check(circuit: Circuit, events: Mapping[str, int]) -> None:
    if not 1 <= len(circuit.place_points) <= MAX_PLACES:
        message = _(
            "Give the points for first place, for second and so on: at most %(most)d places."
        )
        raise BadInput(message % {"most": MAX_PLACES}, "place_points")
    if len(events) > MAX_EVENTS:
        message = _("A circuit has at most %(most)d tournaments.") % {"most": MAX_EVENTS}
        raise BadInput(message, "tournaments")
    if not all(1 <= weight <= 100 * MAX_WEIGHT for weight in events.values()):
        message = _("A weight is more than 0, and at most %(most)d.") % {"most": MAX_WEIGHT}
        raise BadInput(message, "tournaments")
    with refusing():
        for points in circuit.place_points:
            check_number(points, "place_points", 0, MAX_POINTS)
        if circuit.best is not None:
            check_number(circuit.best, "best", 1, MAX_EVENTS)


def _set_events(circuit: Circuit, events: Mapping[str, int]) -> None:
    circuit.events.all().delete()
    CircuitEvent.objects.bulk_create(
        CircuitEvent(circuit=circuit, tournament_id=pk, hundredths=weight)
        for pk, weight in events.items()
    )


def delete_circuit(*, circuit: Circuit, user: User | None) -> Change:
    with writing(club := circuit.club):
        circuit = fetch(club.circuits.all(), pk=circuit.pk)
        events = dict(circuit.events.values_list("tournament", "hundredths"))
        saved = {"row": fields_of(circuit), "events": events}
        circuit.delete()
        return record(club, user, "circuit-deleted", name=circuit.name, undo=saved)


class RestoringCircuit(Undoing):
    needs = Role.ORGANIZER

    def carry_out(self, user: User | None) -> Undone:
        (circuit := self.revived(Circuit, self.saved["row"])).save(force_insert=True)
        events = self.saved["events"]
        left = self.club.tournaments.filter(pk__in=events).values_list("pk", flat=True)
        _set_events(circuit, {pk: events[pk] for pk in left})
        record(self.club, user, "circuit-restored", name=circuit.name)
        return Undone(_("“%(name)s” is back.") % {"name": circuit}, circuit.get_absolute_url())
