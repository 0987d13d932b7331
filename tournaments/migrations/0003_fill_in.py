from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, database: str, **of_club: Any) -> None:
    """What 0.1.0 knew, in the new fields. An export of version 1 goes through this too."""
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    tournaments.filter(finished=True, **of_club).update(shares_group_places=True)
    for tournament in tournaments.filter(**of_club):
        rounds = tournament.rounds.using(database).select_related("stage").order_by("number")
        # A game that is open again after a result was once finished, and play moved past it.
        unplayed = models.Q(matches__finished=False) & models.Q(
            matches__games__game__finished=False, matches__games__game__corrected=False
        )
        to_play = set(rounds.filter(unplayed).values_list("number", flat=True))
        reached = max((round.number for round in rounds if _has_begun(round)), default=1)
        while reached not in to_play and reached < len(rounds):
            reached += 1
        rounds.filter(number__lte=reached).update(reached=True)


def _has_begun(round: Any) -> bool:
    """Its clock was started, or it could only be drawn once all before it were played."""
    options = round.stage.options
    drawn_ahead = options["format"] == "round-robin" or options.get("pairing") == "schedule"
    by_hand = any(note["code"] == "by-hand" for note in round.notes)
    timed = round.clock_ends_at is not None or round.clock_left is not None
    return timed or not (drawn_ahead or by_hand or round.play_off_id)


def forwards(apps: Any, editor: Any) -> None:
    fill_in(apps, editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_round_in_play")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
