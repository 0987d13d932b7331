"""The templates that every club has. docs/regulations.md says which regulation each follows."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.models import Club
from tournaments.engine.discipline import Discipline
from tournaments.engine.fitting import Open
from tournaments.engine.formats.registry import format_of
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.engine.prizes import Offer
from tournaments.models import Tournament
from tournaments.queries.event_templates import EventTemplate, NamedTemplate
from tournaments.queries.settings import Settings


def published_templates(club: Club, usual: Rules) -> list[NamedTemplate]:
    """`usual` are the club's rules. Each plays by them, unless they do not suit its target."""

    def named(
        key: str, name: str, sentence: str, template: EventTemplate, pays: str | None = "pips"
    ) -> NamedTemplate:
        """`pays` is what a hand must pay for its target to make sense; None if it sets none."""
        source, choice = template.settings.rules, template.settings.rules.preset
        if usual.partners and (not pays or (usual.pays == pays and not usual.in_a_row)):
            rules = replace(usual, target=source.target) if pays else usual
            template = replace(template, settings=replace(template.settings, rules=rules))
            choice = club.default_rules
        return NamedTemplate(key, name, sentence, template, choice, sets_target=bool(pays))

    return [
        named(
            "afternoon",
            _("A club's afternoon"),
            _(
                "Fixed pairs play five games, to 100 or 30 minutes. "
                "The first four share the pot, and a second foul expels."
            ),
            AFTERNOON,
        ),
        named(
            "open",
            _("An open in Swiss with finals"),
            _(
                "Winners meet winners, to 200. "
                "The best go on to finals to 300, with a match for third place."
            ),
            OPEN,
        ),
        named(
            "partners",
            _("Rotating partners by effectiveness"),
            _(
                "Each enters alone and has a new partner every round. "
                "Wins count, then effectiveness; with sanctions and cards."
            ),
            ROTATING,
        ),
        named(
            "to-40",
            _("A round robin to 40"),
            _(
                "Every pair meets every other once, to 40 or for an hour. "
                "A tie goes to whoever won their meeting."
            ),
            TO_40,
            pays="tens",
        ),
        named(
            "cup",
            _("A knockout"),
            _("Whoever loses goes home, until one pair is left."),
            CUP,
            pays=None,
        ),
    ]


def _settings(preset: str, target: int, *plans: Plan, **more: Any) -> Settings:
    return Settings("", replace(PRESETS[preset], target=target), plans, **more)


_SWISS = PointSystem(format_of(Plan("swiss")).criteria)

# After an open in Mexico.
AFTERNOON = EventTemplate(
    _settings(
        "double-six",
        100,
        Plan("swiss", rounds=5),
        system=_SWISS,
        round_minutes=30,
        discipline=Discipline(expel_at=2),
    ),
    prizes=tuple(
        Offer("", place, share=percent * 100) for place, percent in enumerate((45, 27, 18, 10), 1)
    ),
)
# After Yecla.
OPEN = EventTemplate(
    _settings(
        "spanish",
        200,
        Plan("swiss", advance=4),
        Plan("knockout", target=300, third_place=True),
        system=replace(_SWISS, capped=True),
        warning_minutes=40,
    ),
    left_open=(Open.ROUNDS, Open.CUT),
)
# After a Venezuelan tournament program.
ROTATING = EventTemplate(
    _settings(
        "venezuelan",
        200,
        Plan("rotating"),
        kind=Tournament.Kind.INDIVIDUALS,
        discipline=Discipline(sanctions=(40, 80), card_at=80),
    ),
    left_open=(Open.ROUNDS,),
)
# After the Real Club Mediterráneo, Málaga.
TO_40 = EventTemplate(
    _settings(
        "spanish",
        40,
        Plan("round-robin"),
        system=PointSystem(("wins", "head_to_head", "head_to_head_points"), forfeit_loss=(20, 40)),
        round_minutes=60,
    )
)
CUP = EventTemplate(_settings("cuban", 200, Plan("knockout")))
