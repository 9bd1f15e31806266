from uuid import uuid4

from django.db import models
from django.utils import timezone

from accounts.models.player import Player


class Letter(models.Model):
    """A mail that waits to be sent. Its row goes when the mail server has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="letters")  # whom it is about
    recipient = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.subject
