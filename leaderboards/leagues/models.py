import secrets
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

MAX_NAME_LENGTH = 40


def new_invite() -> str:
    return secrets.token_hex(12)


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    invite = models.CharField(max_length=24, unique=True, default=new_invite)
    # Whether it plays the deal of the day alone. A league from before there was one plays every game.
    featured_only = models.BooleanField(default=True, db_default=False)
    # Removed members know the link, so it does not admit them. A new link forgets them.
    turned_away = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="leagues_turned_away_from")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def invitation_path(self) -> str:
        return reverse("league-invitation", args=[self.invite])


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"#{self.player_id} in {self.league_id}"
