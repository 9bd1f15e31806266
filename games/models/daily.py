from hashlib import sha256

from django.db import models
from django.utils import timezone

from games.engine.deal import Deal


class Daily(models.Model):
    """One game's deal on one day. `seed`, `cards` and `solution` are secret until it closes."""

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

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "game"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.game} {self.day}"

    @property
    def deal(self) -> Deal:
        return Deal.from_json(self.cards)

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def commitment(self) -> str:
        return sha256(f"{self.game}/{self.day}/{self.seed}".encode()).hexdigest()
