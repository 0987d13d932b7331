import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_registration_links")]

    operations = [
        migrations.AddField(
            "night", "day", models.DateField(default=datetime.date(1900, 1, 1)), False
        ),
        migrations.AlterModelOptions("night", {"ordering": ["-day", "-started_at"]}),
    ]
