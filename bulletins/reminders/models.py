from django.conf import settings
from django.db import models
from django.utils import timezone


class SigningKey(models.Model):
    """Its one row proves to the push services that a message is this site's. With another key, every device must ask anew."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "the key for reminders"


class Subscription(models.Model):
    """One device, and what it wants to be reminded of."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    # Those of the request that made it, since a task has none.
    language = models.CharField(max_length=8)
    site_host = models.CharField(max_length=253)

    hour = models.PositiveSmallIntegerField(null=True)  # for today's deal, in `zone`
    zone = models.CharField(max_length=64)
    streak = models.BooleanField()
    tournaments = models.BooleanField()

    reminded_on = models.DateField(null=True)  # the site's day
    told_until = models.DateTimeField(default=timezone.now)  # of the tournaments that start no later

    def __str__(self) -> str:
        return f"subscription {self.pk}"
