from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Attempt
from leaderboards.leagues.models import League


class Phase(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    OVER = "over"


class Race(models.Model):
    """Its id is the secret in its link. Its deal is in its attempts, and does not exist before they do."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.CharField(max_length=32)
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="races")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    starts_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)  # the time limit
    ended_at = models.DateTimeField(null=True)  # when the last attempt ended

    def __str__(self) -> str:
        return f"{self.game} race {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.pk])

    @property
    def phase(self) -> Phase:
        now = timezone.now()
        if self.starts_at is None or self.closes_at is None:
            return Phase.LOBBY
        if self.ended_at or now >= self.closes_at:
            return Phase.OVER
        return Phase.COUNTDOWN if now < self.starts_at else Phase.RUNNING


class Racer(models.Model):
    """A seat in a race. The one that was taken first is the host's, so a host who leaves hands over by leaving."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    # Null for a guest who turned out to be another racer's account.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="racers")
    alias = models.CharField(max_length=40, default="")  # a guest's generated name
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="racer")
    seen_at = models.DateTimeField(default=timezone.now)  # in the lobby

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat")]

    def __str__(self) -> str:
        return f"seat {self.pk} in {self.race_id}"
