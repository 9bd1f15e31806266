from django.conf import settings
from django.db import models

from games.models import Daily
from leaderboards.models.results import Listing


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
    """A player's line in a season's table."""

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


class StaleDay(models.Model):
    """A note that a day's points must be worked out again. It is written with the change, so no crash loses it."""

    day = models.DateField()

    def __str__(self) -> str:
        return str(self.day)
