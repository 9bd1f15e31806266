import secrets
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

MAX_NAME_LENGTH = 40
DEAL_OF_THE_DAY = "featured"


def new_invite() -> str:
    return secrets.token_hex(12)


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    invite = models.CharField(max_length=24, unique=True, default=new_invite)
    # The deal of the day, or slugs between spaces. It is empty for every game, which the oldest leagues play.
    games = models.TextField(default=DEAL_OF_THE_DAY, db_default="")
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

    @property
    def plays_featured(self) -> bool:
        return self.games == DEAL_OF_THE_DAY


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"#{self.player_id} in {self.league_id}"


class Removal(models.Model):
    """Word for a removed member, until they have read it. It has the name that they knew the league by."""

    league = models.ForeignKey(League, models.CASCADE, related_name="removals")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="removals")
    league_name = models.CharField(max_length=MAX_NAME_LENGTH)

    def __str__(self) -> str:
        return f"#{self.player_id} out of {self.league_id}"
