from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Attempt, Daily
from leaderboards.models.results import title_of

MAX_REASON_LENGTH = 200


class Verdict(models.TextChoices):
    HIDE = "hide", _("Result hidden")
    CLEAR = "clear", _("Fast win accepted")
    BAR = "bar", _("Player barred")
    RENAME = "rename", _("Player renamed")
    VOID = "void", _("Day voided")
    EXCUSE = "excuse", _("Date excused")


class DecisionQuerySet(models.QuerySet["Decision"]):
    def standing(self, *verdicts: Verdict) -> "DecisionQuerySet":
        return self.filter(verdict__in=verdicts, undone_at=None)


class Decision(models.Model):
    """What staff did. It is both the log and the state: it holds until it is undone, and is never deleted."""

    verdict = models.CharField(_("decision"), max_length=8, choices=Verdict)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="decisions")
    attempt = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="decisions")
    daily = models.ForeignKey(Daily, models.CASCADE, null=True, related_name="decisions")
    day = models.DateField(null=True, db_default=None)  # an excused date, which need have no deal
    old_name = models.CharField(_("old name"), max_length=64, blank=True)
    new_name = models.CharField(_("new name"), max_length=64, blank=True)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH, blank=True)

    made_at = models.DateTimeField(_("made"), default=timezone.now)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("made by")
    )
    undone_at = models.DateTimeField(_("undone"), null=True)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("undone by")
    )

    objects = DecisionQuerySet.as_manager()

    class Meta:
        verbose_name = _("decision")
        verbose_name_plural = _("decisions")
        constraints = [
            models.UniqueConstraint(
                fields=[subject], condition=models.Q(verdict=verdict, undone_at=None), name=f"{verdict}_once"
            )
            for verdict, subject in [
                ("hide", "attempt"),
                ("clear", "attempt"),
                ("bar", "player"),
                ("void", "daily"),
                ("excuse", "day"),
            ]
        ]

    def __str__(self) -> str:
        return f"{self.get_verdict_display()}: {self.subject}"

    @property
    def subject(self) -> str:
        if self.day:
            return date_format(self.day)
        return ", ".join(str(part) for part in (self.player, self.daily and title_of(self.daily)) if part)


class Day(Daily):
    """A daily, as moderators know it."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("day")
        verbose_name_plural = _("days")

    def __str__(self) -> str:
        return title_of(self)


class Competitor(Player):
    """An account, as moderators know it."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("player")
        verbose_name_plural = _("names and bars")
