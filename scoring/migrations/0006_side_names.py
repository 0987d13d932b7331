from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0005_days"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="games_of_no_club",
        ),
        migrations.AddField(
            model_name="game",
            name="side_names",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("club", None)),
                fields=["club", "updated_at"],
                name="games_of_no_club",
            ),
        ),
    ]
