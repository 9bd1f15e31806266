"""`Decision`, `FixedListing`, `Champion` and who has a `LeagueAward` are records.

All the rest follows from them and the attempts.
"""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.catalog import GAMES
from games.engine.score import Score
from games.models import Attempt, Daily
from games.wording import say
from leaderboards.leagues.models import League
from leaderboards.scoring import score_of


def title_of(daily: Daily) -> str:
    return f"{say(GAMES[daily.game].name)}, {date_format(daily.day)}"


class Listing(models.IntegerChoices):
    """Where a result is shown. Leagues show their members' results, unless these are unlisted or set aside."""

    NOWHERE = 0, _("Not listed")  # a guest's, or carried over after the close
    LEAGUES = 1, _("Leagues only")
    PEOPLE = 2, _("The board")
    BOTS = 3, _("The bots’ board")
    ASIDE = 4, _("Set aside")  # from leagues, by a player who stays off the public boards


class SetAside(models.TextChoices):
    TOO_FAST = "too_fast", _("Too fast")
    COPIED = "copied", _("The same as Tip’s game")
    REHEARSED = "rehearsed", _("Rehearsed")


# Where a win is listed when it is set aside, by where it would be otherwise.
LISTING_ASIDE = {Listing.PEOPLE: Listing.BOTS, Listing.LEAGUES: Listing.ASIDE, Listing.NOWHERE: Listing.NOWHERE}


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
    set_aside = models.CharField(_("set aside"), max_length=9, choices=SetAside, blank=True, db_default="", default="")
    listing = models.SmallIntegerField(_("listed on"), choices=Listing)
    hidden = models.BooleanField(_("hidden"))  # by staff, alone or with all of its player's

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        indexes = [
            models.Index(fields=["daily", "listing", "key", "time_ms", "player"], name="board_order"),
            models.Index(fields=["player", "day", "won"], name="results_of_a_player"),
            models.Index(fields=["day"], condition=models.Q(too_fast=True), name="fast_wins"),
            models.Index(fields=["day"], condition=~models.Q(set_aside=""), name="wins_set_aside"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {title_of(self.daily)}"

    @property
    def score(self) -> Score:
        return score_of(self.key)

    @property
    def own_listing(self) -> Listing:
        """Where it would be listed if it were not set aside."""
        before = {aside: listing for listing, aside in LISTING_ASIDE.items()} if self.set_aside else {}
        return before.get(Listing(self.listing), Listing(self.listing))


class FastWin(Result):
    class Meta:
        proxy = True
        verbose_name = _("win to review")
        verbose_name_plural = _("wins to review")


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


MAX_REASON_LENGTH = 200


class Verdict(models.TextChoices):
    HIDE = "hide", _("Result hidden")
    CLEAR = "clear", _("Win accepted")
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


class Pool(models.IntegerChoices):
    """Among whom a placing is reckoned."""

    ACCOUNTS = 1  # all of them, for leagues, whose members need not be on a public board
    PEOPLE = 2
    BOTS = 3

    @property
    def listings(self) -> list[Listing]:
        return [Listing.LEAGUES, Listing.PEOPLE, Listing.BOTS] if self is Pool.ACCOUNTS else [Listing[self.name]]


class Award(models.Model):
    """The points for a placing on a closed board."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="+", db_constraint=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="awards", db_constraint=False, db_index=False
    )
    day = models.DateField()
    game = models.CharField(max_length=32)
    pool = models.SmallIntegerField(choices=Pool)
    points = models.SmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "day"], name="awards_of_a_player")]

    def __str__(self) -> str:
        return f"{self.game} {self.day} #{self.player_id}: {self.points}"


class SeasonTotal(models.Model):
    """A player's row in a season's table."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="season_totals", db_constraint=False, db_index=False
    )
    period = models.CharField(max_length=8)
    game = models.CharField(max_length=32)
    pool = models.SmallIntegerField(choices=Pool)
    points = models.IntegerField()
    days = models.IntegerField()  # that count

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "period", "game", "pool"], name="one_season_line")]
        indexes = [models.Index(fields=["period", "game", "pool", "-points", "player"], name="season_order")]

    def __str__(self) -> str:
        return f"{self.game} {self.period} #{self.player_id}: {self.points}"


class SeasonStep(models.Model):
    """How many in a season's table have just these points, and how many have more. It spares counting them."""

    period = models.CharField(max_length=8)
    game = models.CharField(max_length=32)
    pool = models.SmallIntegerField(choices=Pool)
    points = models.IntegerField()
    players = models.IntegerField()
    ahead = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["period", "game", "pool", "points"], name="one_season_step")]
        indexes = [models.Index(fields=["period", "game", "pool", "ahead"], name="season_places")]

    def __str__(self) -> str:
        return f"{self.game} {self.period}: {self.points}"


class LeagueAward(models.Model):
    """A member's go at a daily, noted when it closed, so that those who come or go later change nobody's points."""

    league = models.ForeignKey(League, models.CASCADE, related_name="awards", db_index=False)
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="league_awards", db_constraint=False
    )
    day = models.DateField()
    counts = models.BooleanField()  # the league played this game that day
    among_all = models.BooleanField()  # from before leagues had points of their own: it gets the player's `Award`
    points = models.SmallIntegerField(null=True)  # none for a result that is not listed, or on a voided day

    class Meta:
        constraints = [models.UniqueConstraint(fields=["daily", "league", "player"], name="one_league_award")]
        indexes = [models.Index(fields=["league", "day"], name="awards_of_a_league")]

    def __str__(self) -> str:
        return f"{self.day} #{self.player_id} in {self.league_id}: {self.points}"


class Champion(models.Model):
    """The winner of a league's week, or one of those who tied. The title outlasts the membership."""

    league = models.ForeignKey(League, models.CASCADE, related_name="champions", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="titles", db_constraint=False)
    monday = models.DateField(db_index=True)
    points = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "monday", "player"], name="one_title_a_week")]

    def __str__(self) -> str:
        return f"#{self.player_id} in {self.league_id}, week of {self.monday}"


class StaleDay(models.Model):
    """A note that a day's points must be worked out again. It is written with the change, so no crash loses it."""

    day = models.DateField()

    def __str__(self) -> str:
        return str(self.day)
