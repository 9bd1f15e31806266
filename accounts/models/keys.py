"""What lets somebody in: a browser's session, a script's token, an invitation."""

from hashlib import sha256

from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone

from accounts.models.player import Player


def digest_of(secret: str) -> str:
    """Our secrets are long and random, so a fast hash is as safe as a slow one."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Session(AbstractBaseSession):
    """Django's session with its account beside it, so that one query finds both."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="sessions")


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)  # to within a day

    def __str__(self) -> str:
        return self.label


class Invitation(models.Model):
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    places = models.PositiveSmallIntegerField()  # sign-ups left
    for_organiser = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.label
