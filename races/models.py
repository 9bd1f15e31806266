from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Attempt
from leaderboards.leagues.models import MAX_NAME_LENGTH, League


class Phase(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    OVER = "over"


class Tournament(models.Model):
    """Its id is the secret in its link, and each of its rounds is a `Race`."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    planner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="tournaments")
    listed = models.BooleanField(default=False)  # the organiser's, for everybody on the site
    games = models.JSONField()  # a slug for each round
    minutes = models.PositiveSmallIntegerField()  # a round's longest time
    weekly = models.BooleanField(default=False)
    series = models.UUIDField(default=uuid4, db_index=True)  # the same for a weekly one's every week
    starts_at = models.DateTimeField()

    deals = models.JSONField(default=list)  # found shortly before the start, and secret
    rounds_dealt = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True)  # none from when a round is dealt until it has been scored
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["starts_at"], condition=models.Q(ended_at=None), name="tournaments_to_come")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])


class Entrant(models.Model):
    """A place in a tournament. It gets a seat in each round that is dealt while it is there."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    # Null for a guest who has been swept away, or turned out to be another entrant's account.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entrants")
    alias = models.CharField(max_length=40, default="")  # a guest's generated name
    has_left = models.BooleanField(default=False)  # and keeps the points so far

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_place")]

    def __str__(self) -> str:
        return f"entrant {self.pk} in {self.tournament_id}"


class Race(models.Model):
    """Its id is the secret in its link. Its deal is in its attempts, and does not exist before they do."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.CharField(max_length=32)
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="races")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    removed = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="races_removed_from")  # by the host
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="rounds", db_index=False)
    round = models.PositiveSmallIntegerField(null=True, db_default=None)  # from 1

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    starts_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)  # the time limit
    ended_at = models.DateTimeField(null=True)  # when the last attempt ended

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "round"], name="one_race_a_round")]
        indexes = [models.Index(fields=["closes_at"], condition=models.Q(ended_at=None), name="races_under_way")]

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
    # In a tournament's round.
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="racers")
    set_aside = models.BooleanField(default=False, db_default=False)  # a win that was too fast for a hand
    points = models.SmallIntegerField(null=True, db_default=None)  # once the round has been scored

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat")]

    def __str__(self) -> str:
        return f"seat {self.pk} in {self.race_id}"
