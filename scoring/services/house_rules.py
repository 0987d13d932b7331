"""A club's saved rules. Games and tournaments keep a copy, so editing these rescores nothing."""

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.engine.codec import read_rules, write_rules
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.errors import BadInput
from scoring.models import Change, Club, HouseRules, Role, User
from scoring.names import clean_name, fold
from scoring.services.undoing import Undoing, Undone, fields_of, name_taken
from scoring.services.writing import record, writing
from scoring.wording import preset_label


def rules_choices(club: Club | None) -> list[tuple[str, str]]:
    """The club's own rules, then the presets."""
    own = list(club.house_rules.values_list("pk", "name")) if club else []
    return own + [(name, preset_label(name)) for name in PRESETS]


def rules_for(club: Club | None, choice: str) -> Rules:
    """`choice` is a preset's name or the id of some house rules."""
    if choice in PRESETS:
        return PRESETS[choice]
    saved = club.house_rules.filter(pk=choice).first() if club and choice.isalnum() else None
    if saved is None:
        raise BadInput(_("Those rules do not exist, or were deleted. Choose others."), "rules")
    return read_rules(saved.rules)


def save_house_rules(
    *, club: Club, user: User, name: str, rules: Rules, saved: HouseRules | None = None
) -> HouseRules:
    """Creates them, or changes those given as `saved`."""
    name = clean_name(name, "name")
    with writing(club):
        row = fetch(club.house_rules.all(), pk=saved.pk) if saved else HouseRules(club=club)
        if club.house_rules.filter(key=fold(name)).exclude(pk=row.pk).exists():
            message = _("The club already has rules called “%(name)s”. Choose another name.")
            raise BadInput(message % {"name": name}, "name")
        replaces = row.rules if saved else None
        row.name, row.key, row.rules = name, fold(name), write_rules(rules)
        row.save()
        record(
            club, user, "rules-saved", name=name, rules=row.rules, choice=row.pk, replaces=replaces
        )
    return row


def delete_house_rules(*, club: Club, user: User, saved: HouseRules) -> Change:
    """If they were the club's default, the preset that they started from takes their place."""
    with writing(club):
        row = fetch(club.house_rules.all(), pk=saved.pk)
        club.refresh_from_db(fields=["default_rules"])
        undo = {"row": fields_of(row, "key"), "usual": club.default_rules == row.pk}
        if undo["usual"]:
            club.default_rules = row.rules["preset"]
            club.save(update_fields=["default_rules"])
        row.delete()
        return record(club, user, "rules-deleted", name=row.name, rules=row.rules, undo=undo)


class RestoringRules(Undoing):
    needs = Role.ORGANIZER

    def check(self) -> None:
        if self.club.house_rules.filter(key=fold(name := self.saved["row"]["name"])).exists():
            raise name_taken(name)

    def carry_out(self, user: User | None) -> Undone:
        """They are the usual rules again, unless others have been chosen since."""
        club, row = self.club, self.revived(HouseRules, self.saved["row"])
        row.key = fold(row.name)
        row.save(force_insert=True)
        chosen = club.changes.filter(action="rules-default", pk__gt=self.change.pk)
        if self.saved["usual"] and not chosen.exists():
            club.default_rules = row.pk
            club.save(update_fields=["default_rules"])
        record(club, user, "rules-restored", name=row.name)
        message = _("“%(name)s” is back.") % {"name": row}
        return Undone(message, reverse("house-rules", args=[club.pk]))


def set_default_rules(*, club: Club, user: User, choice: str) -> None:
    with writing(club):
        rules_for(club, choice)
        club.refresh_from_db(fields=["default_rules"])
        replaces = write_rules(rules_for(club, club.default_rules))
        club.default_rules = choice
        club.save(update_fields=["default_rules"])
        name = dict(rules_choices(club))[choice]
        record(club, user, "rules-default", name=name, choice=choice, replaces=replaces)
        # Its words may follow its rules.
        hosting.host.club_changed(club)
