"""Replies are built in `games.replies` and sent as they are: checking them again would cost more than the move."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from ninja import Router

from accounts.visitors import current_player, ensure_player
from games.api.schemas import Append, At, AttemptOut, ReviewOut, Start, TipOut
from games.engine.catalog import rules_for
from games.engine.parsing import read_fields
from games.formats import Record, read_one
from games.models import Attempt
from games.rehearsals import mark_if_rehearsed, remember
from games.replies import show_attempt
from games.services import playing, reviews, starting
from games.services.dailies import offered_games
from games.wording import indexes_of, say
from kabale.api import REFUSALS
from kabale.refusals import RefusalError
from kabale.throttle import throttle

router = Router()


@router.post("", response={200: AttemptOut, 201: AttemptOut, **REFUSALS})
def start_attempt(request: HttpRequest, body: Start) -> JsonResponse:
    """Starts an attempt (201). For a daily that the player has started, returns that one (200)."""
    game = rules_for(body.game).slug
    if game not in offered_games():
        raise RefusalError(404, "not_offered", _("This site does not offer that game."))
    known = current_player(request)
    throttle(request, "start", known.pk if known else None)
    player = known or ensure_player(request)
    is_new = True
    if body.mode == "daily":
        attempt, is_new = starting.start_daily(player, game, body.day)
    elif body.mode == "practice" and body.id:
        attempt, is_new = starting.adopt_practice(player, game, _required(body, "number"), body.id, body.played_ms)
    elif body.mode == "practice":
        attempt = starting.start_practice(player, game, body.number, body.level)
    elif body.mode == "archive":
        attempt = starting.start_archive(player, game, _required(body, "day"))
    else:
        own = _own_deal(_required(body, "deal"), game)
        attempt = starting.start_custom(player, own.deal(game), redeals_known=own.redeals_known)
    mark_if_rehearsed(request, attempt)
    return _reply(request, attempt, show_attempt(attempt), 201 if is_new else 200)


@router.get("/{attempt_id}", response={200: AttemptOut, **REFUSALS})
def get_attempt(request: HttpRequest, attempt_id: str) -> JsonResponse:
    attempt = playing.own_attempt(current_player(request), attempt_id)
    return _reply(request, attempt, show_attempt(attempt))


@router.post("/{attempt_id}/moves", response={200: AttemptOut, **REFUSALS})
def append_moves(request: HttpRequest, attempt_id: str, body: Append) -> JsonResponse:
    """Appends all the entries or none. `at` is the length of the log that the client saw."""
    attempt = _throttled_attempt(request, attempt_id, "move")
    mark_if_rehearsed(request, attempt)
    try:
        attempt = playing.append(attempt, body.at, body.moves, body.played_ms)
    except playing.OutOfStepError as error:
        return _with_current_attempt(request, error)
    return _reply(request, attempt, show_attempt(attempt))


@router.post("/{attempt_id}/tip", response={200: TipOut, **REFUSALS})
def ask_for_tip(request: HttpRequest, attempt_id: str, body: At) -> JsonResponse:
    """One move and its reason. It counts as a help, once for each place in the log."""
    try:
        tip, attempt = playing.give_tip(_throttled_attempt(request, attempt_id, "tip"), body.at)
    except playing.OutOfStepError as error:
        return _with_current_attempt(request, error)
    reason = say(tip.reason, indexes_of(request))
    shown = {"move": tip.move, "reason": reason, "helps": attempt.helps, "lost": tip.lost, "undo": tip.undo}
    return _reply(request, attempt, shown | {"plan": tip.plan, "foundations": tip.foundations})


@router.get("/{attempt_id}/review", response={200: ReviewOut, **REFUSALS})
def get_review(request: HttpRequest, attempt_id: str) -> JsonResponse:
    """Where the game was lost, from the cards that it showed."""
    attempt = _throttled_attempt(request, attempt_id, "review")
    return _reply(request, attempt, reviews.review_of(attempt, indexes_of(request)))


@router.post("/{attempt_id}/retry", response={201: AttemptOut, **REFUSALS})
def try_again(request: HttpRequest, attempt_id: str, body: At) -> JsonResponse:
    """Starts an unranked game from where the first `at` entries of a finished one had led."""
    attempt = _throttled_attempt(request, attempt_id, "start")
    reviews.check_reviewable(attempt)
    return _reply(request, attempt, show_attempt(starting.start_again(attempt, body.at)), 201)


def _throttled_attempt(request: HttpRequest, attempt_id: str, action: str) -> Attempt:
    player = current_player(request)
    throttle(request, action, player.pk if player else None)
    return playing.own_attempt(player, attempt_id)


def _reply(request: HttpRequest, attempt: Attempt, shown: dict[str, Any], status: int = 200) -> JsonResponse:
    remember(request, response := JsonResponse(shown, status=status), attempt)
    return response


def _with_current_attempt(request: HttpRequest, error: playing.OutOfStepError) -> JsonResponse:
    error.beside = {"attempt": show_attempt(error.attempt)}
    remember(request, response := error.response(), error.attempt)
    return response


def _own_deal(given: object, game: str) -> Record:
    return read_one(given, game) if isinstance(given, str) else Record(1, read_fields(given))


def _required(body: Start, field: str) -> Any:
    if (value := getattr(body, field)) is None:
        raise RefusalError(422, "invalid", _("“%(field)s” is missing.") % {"field": field})
    return value
