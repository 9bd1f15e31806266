"""Answers, and the ratings that follow from them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine.moves import Move
from games.secrecy import may_show
from kabale.refusals import not_found, uuid_or_404
from learning import ratings
from learning.models import Go, Puzzle
from learning.ratings import Rating


def may_be_seen(puzzle: Puzzle) -> bool:
    """Asked each time, since a day that a wrong clock closed is opened again."""
    return puzzle.attempt is None or may_show(puzzle.attempt)


def lock(player: Player) -> None:
    """Until the transaction ends, nobody else changes this player's goes."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()


def answers_of(player: Player) -> QuerySet[Go]:
    """The latest first."""
    return player.puzzle_goes.filter(number__isnull=False).order_by("-number")


def rating_of(player: Player | None) -> Rating:
    latest = answers_of(player).first() if player else None
    return Rating(latest.rating, latest.deviation) if latest else ratings.NEWCOMER


def own_go(player: Player | None, puzzle_id: str) -> Go:
    go = player and player.puzzle_goes.filter(puzzle=uuid_or_404(puzzle_id)).select_related("puzzle").first()
    if not go or not may_be_seen(go.puzzle):
        raise not_found()
    return go


@transaction.atomic
def rate(go: Go, move: Move) -> float:
    """Returns the change in the player's rating. Only the first answer makes one."""
    lock(go.player)
    if not Go.objects.filter(pk=go.pk, player=go.player, number=None).exists():
        return 0
    puzzle, before = Puzzle.objects.select_for_update(no_key=True).get(pk=go.puzzle_id), rating_of(go.player)
    go.number = (answers_of(go.player).values_list("number", flat=True).first() or 0) + 1
    go.answered_at, go.move, go.right = timezone.now(), move, move in puzzle.find.right
    go.puzzle_rating, go.puzzle_deviation = puzzle.strength
    (go.rating, go.deviation), puzzles = ratings.after_answer(before, puzzle.strength, right=go.right)
    go.save()
    if not go.player.is_bot:  # what a program finds easy says nothing of people
        Puzzle.objects.filter(pk=puzzle.pk).update(rating=puzzles.value, deviation=puzzles.deviation)
    return round(go.rating) - round(before.value)


def carry_over(guest: Player, player: Player) -> None:
    """The two histories become one, and are rated again. Where both answered a puzzle, the account's answer stands."""
    if not (guest.puzzle_goes.exists() or guest.own_puzzles.exists()):
        return
    lock(player)
    guest.own_puzzles.update(owner=player)
    player.puzzle_goes.filter(number=None, puzzle__in=answers_of(guest).values("puzzle")).delete()
    guest.puzzle_goes.exclude(puzzle__in=player.puzzle_goes.values("puzzle")).update(player=player)
    rating, answers = ratings.NEWCOMER, list(answers_of(player).order_by("answered_at", "number"))
    for number, go in enumerate(answers, 1):
        rating = ratings.after_answer(rating, Rating(go.puzzle_rating, go.puzzle_deviation), right=go.right)[0]
        go.number, (go.rating, go.deviation) = number, rating
    Go.objects.bulk_update(answers, ["number", "rating", "deviation"], batch_size=500)
