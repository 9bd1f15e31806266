from uuid import uuid4

from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """A mail that waits to be sent. Its row goes when the mail server has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    recipient = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.subject
