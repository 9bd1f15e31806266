"""A puzzle, and a player's go at it."""

from uuid import uuid4

from django.conf import settings
from django.db import models

from games.models import Attempt
from learning.mining import Find
from learning.ratings import Rating


class Puzzle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.CharField(max_length=32)
    key = models.CharField(max_length=64, unique=True)  # so that storing it twice does no harm
    question = models.JSONField()  # a `Find`
    rating = models.FloatField()
    deviation = models.FloatField()

    # A puzzle from a player's own game is theirs alone.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="own_puzzles")
    attempt = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["game"], condition=models.Q(owner=None), name="puzzles_in_stock")]

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"

    @property
    def find(self) -> Find:
        return Find.from_json(self.question)

    @property
    def strength(self) -> Rating:
        return Rating(self.rating, self.deviation)


class Go(models.Model):
    """It is open until its first answer. A player's rating is that of their latest answer."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_goes")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="goes")

    number = models.PositiveIntegerField(null=True)  # among the player's answers, from 1
    answered_at = models.DateTimeField(null=True)
    move = models.CharField(max_length=8, default="")
    right = models.BooleanField(default=False)
    puzzle_rating = models.FloatField(default=0)  # before the answer
    puzzle_deviation = models.FloatField(default=0)
    rating = models.FloatField(default=0)  # the player's, after it
    deviation = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_go_at_a_puzzle")]
        indexes = [models.Index(fields=["player", "number"], name="goes_in_order")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.puzzle_id}"


class Searched(models.Model):
    """A lost game that has been searched for a puzzle, whether or not it gave one."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="searched")

    def __str__(self) -> str:
        return f"search of {self.pk}"
