from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0007_logos"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="words",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
