"""“Otra” copies the rules of the game before it. The club may have changed them since."""

from dataclasses import dataclass, replace

from django.db.models import Min
from django.utils.translation import gettext as _

from scoring.engine.codec import read_rules, write_rules
from scoring.engine.rules import Rules
from scoring.errors import Conflict
from scoring.models import Club, Game, User
from scoring.queries.sheet import rules_of
from scoring.services.editing import holding
from scoring.services.house_rules import rules_choices, rules_for
from scoring.services.writing import record
from scoring.wording import describe_rules


@dataclass(frozen=True)
class PresentRules:
    name: str
    rules: Rules
    # The game's own.
    kept: Rules

    @property
    def news(self) -> list[str]:
        old = describe_rules(self.kept)
        return [sentence for sentence in describe_rules(self.rules) if sentence not in old]

    @property
    def fit_the_table(self) -> bool:
        return (self.rules.players, self.rules.sides) == (self.kept.players, self.kept.sides)


def present_rules(game: Game) -> PresentRules | None:
    """What has taken the place of its rules since its players sat down, until its first hand.

    A game has only a copy of its rules, so the history is asked what replaced the likes of them.
    """
    if game.started or not game.follows_id or not (club := game.club):
        return None
    kept = rules_of(game)
    choice, usual_targets = _successor(club, game, kept)
    if (name := dict(rules_choices(club)).get(choice)) is None:
        return None
    rules = rules_for(club, choice)
    # A target that the table chose for itself stays.
    if kept.target not in usual_targets:
        rules = replace(rules, target=kept.target)
    return PresentRules(name, rules, kept) if rules != kept else None


def _successor(club: Club, game: Game, kept: Rules) -> tuple[str, set[int]]:
    """The choice that replaced `kept`, if any, and the targets that came with such rules."""
    began = club.games.filter(sitting=game.sitting).aggregate(at=Min("played_at"))["at"]
    changes = club.changes.filter(action__in=["rules-saved", "rules-default"], at__gte=began)
    choice, targets = "", set()
    for values in changes.order_by("pk").values_list("values", flat=True):
        if values.get("replaces"):
            old = read_rules(values["replaces"])
            if replace(old, target=kept.target) == kept:
                choice = values["choice"]
                targets.add(old.target)
    return choice, targets


def take_present_rules(*, game: Game, user: User | None) -> bool:
    """False if it has them already."""
    with holding(game) as game:
        if game.started:
            raise Conflict(_("The rules can only be changed before the first hand."))
        if not game.club or not (present := present_rules(game)):
            return False
        if not present.fit_the_table:
            raise Conflict(_("They seat the players otherwise. To use them, start a new game."))
        # The gap in its revisions keeps Undo from bringing back hands scored by the old rules.
        game.rules, game.revision = write_rules(present.rules), game.revision + 1
        game.save(update_fields=["rules", "revision"])
        record(game.club, user, "rules-renewed", game=game)
    return True
