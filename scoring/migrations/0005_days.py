import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    """`tournaments.0006_fill_in_days` gives each game its true day."""

    dependencies = [("scoring", "0004_enye")]

    operations = [
        migrations.AddField(
            "game", "day", models.DateField(default=datetime.date(1900, 1, 1)), False
        ),
        migrations.AddField("game", "own_day", models.BooleanField(default=False)),
        migrations.AddField("game", "night", models.CharField(blank=True, max_length=16)),
        migrations.RemoveIndex("game", "scoring_gam_club_id_e0a380_idx"),
        migrations.AddIndex(
            "game", models.Index(fields=["club", "day", "played_at"], name="games_in_order_of_play")
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                fields=["club", "played_at"], condition=models.Q(club=None), name="games_of_no_club"
            ),
        ),
    ]
