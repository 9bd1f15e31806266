import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("game", models.CharField(max_length=32)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("practice", "Practice"),
                            ("archive", "Archive"),
                            ("custom", "Custom"),
                            ("race", "Race"),
                        ],
                        max_length=8,
                    ),
                ),
                ("ranked", models.BooleanField(default=False)),
                ("cards", models.JSONField(null=True)),
                ("number", models.PositiveIntegerField(null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closes_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("log", models.TextField(default="")),
                ("arrivals", models.TextField(default="")),
                ("tips", models.JSONField(default=list)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("checkpoint", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "Playing"), ("won", "Won"), ("ended", "Ended")],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("cards_up", models.PositiveSmallIntegerField()),
                ("helps", models.PositiveSmallIntegerField(default=0)),
                ("moves", models.PositiveSmallIntegerField(default=0)),
                ("time_ms", models.PositiveBigIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KeptReview",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="kept_review",
                        serialize=False,
                        to="games.attempt",
                    ),
                ),
                ("findings", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=32)),
                ("day", models.DateField()),
                ("opens_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                ("settled_at", models.DateTimeField(null=True)),
                ("seed", models.CharField(max_length=64)),
                ("cards", models.JSONField()),
                ("solution", models.TextField()),
                ("tip_version", models.PositiveSmallIntegerField()),
                ("par", models.PositiveSmallIntegerField()),
                ("par_is_fewest", models.BooleanField()),
                ("ease", models.FloatField()),
                ("level", models.CharField(max_length=8)),
            ],
            options={
                "verbose_name_plural": "dailies",
                "constraints": [models.UniqueConstraint(fields=("day", "game"), name="one_deal_a_day")],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="daily",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="attempts", to="games.daily"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("ranked", True), ("status", "playing")),
                fields=["daily", "started_at"],
                name="attempts_being_played",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "playing")), fields=["closes_at"], name="attempts_to_close"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ranked", True)), fields=("player", "daily"), name="one_ranked_try"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("daily__isnull", False), models.Q(("cards__isnull", False), ("ranked", False)), _connector="OR"
                ),
                name="attempt_has_a_deal",
            ),
        ),
    ]
