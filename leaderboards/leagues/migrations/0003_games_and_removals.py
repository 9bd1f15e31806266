from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def keep_games(apps: Any, schema_editor: Any) -> None:
    apps.get_model("leagues", "League").objects.filter(featured_only=False).update(games="")
    apps.get_model("leagues", "League").objects.filter(featured_only=True).update(games="featured")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_featured_only"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.AddField("league", "games", models.TextField(db_default="", default="featured")),
        migrations.RunPython(keep_games, migrations.RunPython.noop),
        migrations.RemoveField("league", "featured_only"),
        migrations.CreateModel(
            name="Removal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("league_name", models.CharField(max_length=40)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="removals", to="leagues.league"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
