"""All that an organizer settles about a tournament, as one value."""

import datetime
from dataclasses import asdict, dataclass, field

from scoring.engine.codec import write_rules
from scoring.engine.rules import Rules
from tournaments.engine.discipline import Discipline
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.models import Stage, Tournament
from tournaments.queries.snapshot import Snapshot


@dataclass(frozen=True)
class Settings:
    """A club's templates store these fields by name, so a new one needs a default."""

    name: str
    rules: Rules
    plans: tuple[Plan, ...]
    kind: str = Tournament.Kind.PAIRS
    system: PointSystem = field(default_factory=PointSystem)
    draws_allowed: bool = False
    tables: int | None = None
    # Today at the club, if not given.
    date: datetime.date | None = None
    round_minutes: int | None = None
    one_more_hand: bool = False
    discipline: Discipline = field(default_factory=Discipline)
    # After a round's start; with none, five minutes before its end.
    warning_minutes: int | None = None


# Those that a tournament keeps just as they are, under the same name.
COLUMNS = ("kind", "draws_allowed", "tables", "round_minutes", "warning_minutes", "one_more_hand")


def settings_of(tournament: Tournament) -> Settings:
    return Settings(
        name=tournament.name,
        rules=tournament.game_rules,
        plans=tuple(stage.plan for stage in tournament.stages.all()),
        system=tournament.system,
        date=tournament.date,
        discipline=tournament.discipline,
        **{name: getattr(tournament, name) for name in COLUMNS},
    )


def fill_in(tournament: Tournament, settings: Settings) -> None:
    """All but its name, date and stages. It is left unsaved."""
    tournament.rules = write_rules(settings.rules)
    tournament.points = asdict(settings.system)
    tournament.refereeing = asdict(settings.discipline)
    for name in COLUMNS:
        setattr(tournament, name, getattr(settings, name))


def stages_for(tournament: Tournament, settings: Settings) -> list[Stage]:
    return [
        Stage(tournament=tournament, number=number, options=asdict(plan))
        for number, plan in enumerate(settings.plans, 1)
    ]


def as_it_would_be(settings: Settings) -> Snapshot:
    """A tournament that is not saved, so that it can be described before it is made."""
    tournament = Tournament()
    fill_in(tournament, settings)
    snapshot = Snapshot(tournament)
    snapshot.stages = stages_for(tournament, settings)
    return snapshot
