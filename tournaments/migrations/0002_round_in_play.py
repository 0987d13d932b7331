import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoring", "0001_initial"), ("tournaments", "0001_initial")]

    operations = [
        migrations.AddField("round", "reached", models.BooleanField(default=False)),
        migrations.AddField(
            "tournament", "shares_group_places", models.BooleanField(default=False)
        ),
        migrations.AddField(
            "entrant",
            "stand_in",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="scoring.player",
            ),
        ),
    ]
