"""What a new tournament starts from: a published regulation, a club's own, or another event."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from scoring.engine.codec import read_rules, write_rules
from tournaments.engine.fitting import Open
from tournaments.engine.prizes import Offer
from tournaments.models import Announcement, SavedTemplate, Tournament
from tournaments.queries.settings import Settings, settings_of


@dataclass(frozen=True)
class Stakes:
    """The fields of an announcement that its prizes depend on."""

    fee: int = 0
    currency: str = ""
    categories: tuple[str, ...] = ()
    pot: int | None = None
    one_prize_each: bool = False


@dataclass(frozen=True)
class EventTemplate:
    settings: Settings
    left_open: tuple[Open, ...] = ()
    prizes: tuple[Offer, ...] = ()
    stakes: Stakes = Stakes()
    scoring: str = Tournament.Scoring.ACCEPT
    rulebook_id: str | None = None


@dataclass(frozen=True)
class NamedTemplate:
    # In its address.
    key: str
    name: str
    sentence: str
    template: EventTemplate
    # Which of the club's rules its game is; empty where it holds a copy of its own.
    rules: str = ""
    # Whether it says what a game is played to, whatever the rules.
    sets_target: bool = True
    is_own: bool = False


def template_of(tournament: Tournament) -> EventTemplate:
    told = Announcement.of(tournament)
    return EventTemplate(
        replace(settings_of(tournament), name="", date=None),
        prizes=tuple(prize.offer for prize in tournament.prizes.all()),
        stakes=Stakes(
            told.fee, told.currency, tuple(told.categories), told.pot, told.one_prize_each
        ),
        scoring=tournament.scoring,
        rulebook_id=tournament.rulebook_id,
    )


def write_terms(template: EventTemplate) -> dict[str, Any]:
    terms: dict[str, Any] = _codec().dump_python(template, mode="json", exclude={"rulebook_id"})
    terms["settings"]["rules"] = write_rules(template.settings.rules)
    return terms


def read_saved(saved: SavedTemplate) -> NamedTemplate:
    """A setting that is newer than the template takes its default."""
    settings = saved.terms["settings"] | {"rules": read_rules(saved.terms["settings"]["rules"])}
    terms = saved.terms | {"settings": settings, "rulebook_id": saved.rulebook_id}
    template = _codec().validate_python(terms)
    return NamedTemplate(saved.pk, saved.name, saved.sentence, template, is_own=True)


@cache
def _codec() -> TypeAdapter[EventTemplate]:
    return TypeAdapter(EventTemplate)
