import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leaderboards.leagues.models import League


def new_secret() -> str:
    return secrets.token_hex(16)


class Wall(models.Model):
    """A league's screen, for anybody who has its link."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="wall")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    shows_invitation = models.BooleanField(default=False)  # as a QR code

    def __str__(self) -> str:
        return f"wall of {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("wall", args=[self.secret])


class WallPermit(models.Model):
    """While its one row is there, a site by invitation allows walls."""

    def __str__(self) -> str:
        return "walls are allowed"


class Chat(models.Model):
    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="chat")
    address = models.TextField()  # whoever has it can post, so no page, reply or log shows it
    service = models.CharField(max_length=8)
    # Those of the request that set it, since a task has none.
    language = models.CharField(max_length=8)
    site_url = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.service} of {self.pk}"


class Event(models.TextChoices):
    DAY = "day"
    WEEK = "week"
    START = "start"
    PODIUM = "podium"
    TRIAL = "trial"


class State(models.TextChoices):
    WAITING = "waiting"
    # Set before it is sent. It stays so after a crash or a lost answer, since the chat may have it.
    UNCERTAIN = "uncertain"
    SENT = "sent"
    FAILED = "failed"
    DROPPED = "dropped"  # there was nothing to say, or no chat any more


class Post(models.Model):
    """An event for a league's chat. Its words are made when it is sent, so it holds no name."""

    league = models.ForeignKey(League, models.CASCADE, related_name="posts", db_index=False)
    event = models.CharField(max_length=8, choices=Event)
    subject = models.CharField(max_length=36)  # a date, or a tournament's id
    state = models.CharField(max_length=9, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "event", "subject"], name="one_post_an_event")]
        indexes = [models.Index(fields=["due_at"], condition=models.Q(state="waiting"), name="posts_to_send")]

    def __str__(self) -> str:
        return f"{self.event} {self.subject}"
