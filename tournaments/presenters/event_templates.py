"""What a template will do, in plain words."""

from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tournaments.engine.prizes import Offer
from tournaments.presenters.regulations import regulations
from tournaments.queries.event_templates import EventTemplate, Stakes
from tournaments.queries.prizes import money
from tournaments.queries.settings import as_it_would_be


def what_it_does(template: EventTemplate) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences: those that the event's own page will have, and prizes."""
    game, event, *order = regulations(as_it_would_be(template.settings))
    stakes, lines = template.stakes, []
    if stakes.fee:
        lines.append(_("The fee is %(fee)s.") % {"fee": money(stakes.fee, stakes.currency)})
    if stakes.pot is not None:
        lines.append(_("The pot is %(pot)s.") % {"pot": money(stakes.pot, stakes.currency)})
    elif any(offer.share for offer in template.prizes):
        lines.append(_("The pot is the sum of the fees paid, unless you set another."))
    lines += (_prize(offer, stakes) for offer in template.prizes)
    return [event, *order, *([(_("Prizes"), lines)] if lines else []), game]


def _prize(offer: Offer, stakes: Stakes) -> str:
    share = number_format(Decimal(offer.share) / 100)
    parts = (
        offer.amount and money(offer.amount, stakes.currency),
        offer.share and _("%(share)s in 100 of the pot") % {"share": share},
        offer.thing,
    )
    values = {"place": offer.place, "prize": " + ".join(str(part) for part in parts if part)}
    if offer.category:
        return _("%(category)s, place %(place)d: %(prize)s.") % (values | vars(offer))
    return _("Place %(place)d: %(prize)s.") % values
