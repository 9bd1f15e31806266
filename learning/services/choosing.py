"""Which puzzle a player gets next: the open one, one from a game that they lost, or one that suits their rating."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.models import Player
from games.models import Attempt, Status
from games.secrecy import may_show, reveal
from kabale.refusals import RefusalError, too_busy
from kabale.solver_pool import Kind, run_solver
from learning import mining, ratings
from learning.models import Go, Puzzle, Searched
from learning.services import stocking
from learning.services.answering import lock, may_be_seen, rating_of

# A search that is not done by then goes on, and its puzzle comes another time.
SEARCH = Kind("mistake", niceness=10, budget_seconds=60, wait_seconds=2)
LOOKS_BACK = timedelta(days=30)
GAMES_AT_A_TIME = 3


def next_puzzle(player: Player, game: str) -> Puzzle:
    if puzzle := _open_puzzle(player, game):
        return puzzle
    _search_lost_games(player, game)
    puzzle = _own_puzzle(player, game) or _shared_puzzle(player, game)
    with transaction.atomic():
        lock(player)
        if opened := _open_puzzle(player, game):  # by another tab meanwhile
            return opened
        Go.objects.get_or_create(player=player, puzzle=puzzle)
    return puzzle


def _open_puzzle(player: Player, game: str) -> Puzzle | None:
    goes = player.puzzle_goes.filter(number=None, puzzle__game=game).select_related("puzzle").order_by("pk")
    return next((go.puzzle for go in goes if may_be_seen(go.puzzle)), None)


def _own_puzzle(player: Player, game: str) -> Puzzle | None:
    return next(filter(may_be_seen, player.own_puzzles.filter(game=game, goes=None)), None)


def _shared_puzzle(player: Player, game: str) -> Puzzle:
    stocking.add_starters(game)
    unseen = stocking.in_stock(game).exclude(pk__in=player.puzzle_goes.values("puzzle"))
    if not unseen.exists():
        stocking.mine_more(game, player.pk)
    if puzzle := unseen.order_by(Abs(F("rating") - ratings.suited_to(rating_of(player)))).first():
        return puzzle
    raise too_busy(retry_after=1)


def _search_lost_games(player: Player, game: str) -> None:
    """Only games that anybody may see, so a daily or a race waits until it is over for all."""
    lost = player.attempts.filter(game=game, status=Status.ENDED, started_at__gt=timezone.now() - LOOKS_BACK)
    unsearched = lost.filter(searched=None).exclude(closes_at__gt=timezone.now())
    latest = unsearched.exclude(daily__closes_at__gt=timezone.now()).select_related("daily").order_by("-started_at")
    for attempt in filter(may_show, latest[:GAMES_AT_A_TIME]):
        try:
            if _search(attempt):
                return
        except RefusalError:
            return


def _search(attempt: Attempt) -> bool:
    question, key = (reveal(attempt), attempt.legal_entries), str(attempt.pk)
    finds = run_solver(
        mining.losing_moves, *question, kind=SEARCH, game=attempt.game, player=attempt.player_id, key=key
    )
    with transaction.atomic():
        Searched.objects.get_or_create(attempt=attempt)
        for find in finds:
            fields = stocking.fields_of(find) | {"owner_id": attempt.player_id, "attempt": attempt}
            Puzzle.objects.get_or_create(key=key, defaults=fields)
    return bool(finds)
