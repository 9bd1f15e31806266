from django.conf import settings
from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.engine.catalog import GAMES
from games.engine.score import Score
from games.models import Attempt, Daily
from games.wording import say
from leaderboards.scoring.order import score_of


def title_of(daily: Daily) -> str:
    return f"{say(GAMES[daily.game].name)}, {date_format(daily.day)}"


class Listing(models.IntegerChoices):
    """Where a result is shown. Leagues show all but the first."""

    NOWHERE = 0, _("Not listed")  # a guest's, or carried over after the close
    LEAGUES = 1, _("Leagues only")
    PEOPLE = 2, _("The board")
    BOTS = 3, _("The bots’ board")


class Result(models.Model):
    """A ranked attempt that is over. Whoever changes it holds the lock on its attempt."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="result")
    # The attempt vouches for both. A constraint would lock the player after the attempt; a sign-in locks them
    # the other way round.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="results", db_constraint=False, db_index=False
    )
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="results", db_constraint=False, db_index=False)
    day = models.DateField(_("day"))

    key = models.BigIntegerField()  # the score, in a board's order
    time_ms = models.BigIntegerField()
    won = models.BooleanField(_("won"))
    too_fast = models.BooleanField()
    listing = models.SmallIntegerField(_("listed on"), choices=Listing)
    hidden = models.BooleanField(_("hidden"))  # by staff, alone or with all of its player's

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        indexes = [
            models.Index(fields=["daily", "listing", "key", "time_ms", "player"], name="board_order"),
            models.Index(fields=["player", "day", "won"], name="results_of_a_player"),
            models.Index(fields=["day"], condition=models.Q(too_fast=True), name="fast_wins"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {title_of(self.daily)}"

    @property
    def score(self) -> Score:
        return score_of(self.key)


class FastWin(Result):
    class Meta:
        proxy = True
        verbose_name = _("fast win to review")
        verbose_name_plural = _("fast wins to review")


class FixedListing(models.Model):
    """Where an attempt stood when its day closed. It is kept only once its player's settings no longer tell."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="fixed_listing")
    listing = models.SmallIntegerField(choices=Listing)

    def __str__(self) -> str:
        return f"{self.pk}: {self.get_listing_display()}"


class Counted(models.IntegerChoices):
    BAND = 0
    KEY = 1
    MOVES_OF_A_WIN = 2


class Tally(models.Model):
    """A board's count for a value is the sum of its rows. A finish only adds rows, so no two wait for each other."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    listing = models.SmallIntegerField(choices=Listing)
    counted = models.SmallIntegerField(choices=Counted)
    value = models.BigIntegerField()
    count = models.IntegerField()
    folded = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["daily", "listing", "counted", "value"], name="tallies_of_a_board"),
            models.Index(fields=["daily"], condition=models.Q(folded=False), name="tallies_to_fold"),
        ]

    def __str__(self) -> str:
        return f"{self.get_counted_display()} {self.value}: {self.count:+}"
