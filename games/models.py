"""A daily, an attempt at a deal, and its review."""

from datetime import datetime, timedelta
from functools import cached_property
from hashlib import sha256
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.deal import Deal
from games.engine.moves import REVEALS, Move, read_log
from games.engine.playthrough import Playthrough, legal_part
from games.engine.score import Score
from games.solvers.house import HouseGame, Role


class Edition(models.IntegerChoices):
    """Of the competition's rules. A day keeps those that it opened under."""

    PLACINGS = 1  # points by placing alone
    HOUSE = 2  # house players, points for the score too, and wins set aside


class Daily(models.Model):
    """One game's deal on one day. `seed`, `cards`, `solution` and the logs in `house` are secret until it closes."""

    game = models.CharField(max_length=32)
    day = models.DateField()
    opens_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True)  # when the attempts still open at the close were scored

    seed = models.CharField(max_length=64)
    cards = models.JSONField()
    solution = models.TextField()
    tip_version = models.PositiveSmallIntegerField()  # of the Tip that vouched for it

    par = models.PositiveSmallIntegerField()
    par_is_fewest = models.BooleanField()  # otherwise par is the moves of Tip's line
    ease = models.FloatField()
    level = models.CharField(max_length=8)

    edition = models.PositiveSmallIntegerField(choices=Edition, db_default=Edition.PLACINGS)
    featured = models.BooleanField(db_default=False)  # the deal of the day
    house = models.JSONField(null=True, db_default=None)  # by role, each house player's log, cards up and moves

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "game"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.game} {self.day}"

    @property
    def deal(self) -> Deal:
        return Deal.from_json(self.cards)

    @property
    def house_games(self) -> list[HouseGame]:
        played = self.house or {}
        return [
            HouseGame(role, read_log(game["log"]), Score(game["cards_up"], 0, game["moves"]))
            for role in Role
            if (game := played.get(role))
        ]

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def commitment(self) -> str:
        return sha256(f"{self.game}/{self.day}/{self.seed}".encode()).hexdigest()


class Mode(models.TextChoices):
    DAILY = "daily"
    PRACTICE = "practice"
    ARCHIVE = "archive"
    CUSTOM = "custom"
    RACE = "race"


class Status(models.TextChoices):
    PLAYING = "playing"
    WON = "won"
    ENDED = "ended"


class Attempt(models.Model):
    """One player's go at one deal. The log, its arrivals, its Tips and `rehearsed` are facts; the rest follows."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    game = models.CharField(max_length=32)
    mode = models.CharField(max_length=8, choices=Mode)
    ranked = models.BooleanField(default=False)  # the player's one try at a daily

    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="attempts")
    cards = models.JSONField(null=True)  # the whole deal, unless the daily holds it
    number = models.PositiveIntegerField(null=True)  # of a practice deal

    started_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True)  # a daily's or race's; nothing is appended from then on
    ended_at = models.DateTimeField(null=True)

    log = models.TextField(default="")
    arrivals = models.TextField(default="")  # for each append, "ms since the start:number of entries"
    tips = models.JSONField(default=list)  # for each Tip, [length of the log, ms since the start]
    rehearsed = models.BooleanField(db_default=False)  # its player had seen into this daily in another game

    revision = models.PositiveIntegerField(default=0)  # every write names the revision that it read
    checkpoint = models.JSONField()
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    cards_up = models.PositiveSmallIntegerField()
    helps = models.PositiveSmallIntegerField(default=0)
    moves = models.PositiveSmallIntegerField(default=0)
    time_ms = models.PositiveBigIntegerField(default=0)
    played_ms = models.PositiveBigIntegerField(null=True, db_default=None)  # unranked, by its table: less the pauses

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "daily"], condition=models.Q(ranked=True), name="one_ranked_try"),
            models.CheckConstraint(
                condition=models.Q(daily__isnull=False) | models.Q(cards__isnull=False, ranked=False),
                name="attempt_has_a_deal",
            ),
        ]
        indexes = [
            models.Index(fields=["closes_at"], condition=models.Q(status="playing"), name="attempts_to_close"),
            models.Index(fields=["closes_at"], condition=models.Q(mode="race"), name="attempts_in_races"),
            models.Index(
                fields=["daily", "started_at"],
                condition=models.Q(status="playing", ranked=True),
                name="attempts_being_played",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.mode} {self.pk}"

    @cached_property
    def deal(self) -> Deal:
        return self.daily.deal if self.daily else Deal.from_json(self.cards or {})

    @property
    def entries(self) -> list[Move]:
        return read_log(self.log)

    @property
    def legal_entries(self) -> list[Move]:
        """What counts of the log: all of it, unless it has been damaged. It costs a replay."""
        return legal_part(self.deal, self.entries)[0]

    @property
    def appends(self) -> list[tuple[int, int]]:
        """When each append arrived, in ms since the start, and how many entries it held."""
        return [(int(ms), int(count)) for ms, count in (arrival.split(":") for arrival in self.arrivals.split())]

    @property
    def playthrough(self) -> Playthrough:
        return Playthrough.from_checkpoint(self.deal, self.checkpoint)

    @property
    def score(self) -> Score:
        return Score(self.cards_up, self.helps, self.moves)

    @property
    def time_shown_ms(self) -> int:
        return self.time_ms if self.played_ms is None else self.played_ms

    @property
    def over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def saw_ahead(self) -> bool:
        """Whether playing it showed a win, a Tip or hidden cards."""
        return self.status == Status.WON or bool(self.tips) or not REVEALS.isdisjoint(self.entries)

    @property
    def helps_allowed(self) -> bool:
        return self.mode != Mode.RACE

    @property
    def contested(self) -> bool:
        """Whether others can still play this deal for a rank, which keeps it secret."""
        closes_at = self.daily.closes_at if self.daily else self.closes_at
        return closes_at is not None and timezone.now() < closes_at

    def ms_since_start(self, moment: datetime) -> int:
        # Clocks differ a little between machines, and an attempt's time never runs backwards.
        return max(self.time_ms, (moment - self.started_at) // timedelta(milliseconds=1))


class KeptReview(models.Model):
    """A review, kept so that it is worked out once."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="kept_review")
    findings = models.JSONField()

    def __str__(self) -> str:
        return f"review of {self.pk}"
