from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("leaderboards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="day",
            field=models.DateField(db_default=None, null=True),
        ),
        migrations.AlterField(
            model_name="decision",
            name="verdict",
            field=models.CharField(
                choices=[
                    ("hide", "Result hidden"),
                    ("clear", "Fast win accepted"),
                    ("bar", "Player barred"),
                    ("rename", "Player renamed"),
                    ("void", "Day voided"),
                    ("excuse", "Date excused"),
                ],
                max_length=8,
                verbose_name="decision",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("undone_at", None), ("verdict", "excuse")), fields=("day",), name="excuse_once"
            ),
        ),
    ]
