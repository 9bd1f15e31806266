"""The routes of puzzles and lessons. Only the site's own pages use those of lessons."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema

from accounts.visitors import current_player, ensure_player
from games.api.schemas import PositionOut
from games.engine.catalog import rules_for
from games.services.dailies import offered_games
from games.wording import indexes_of, say
from kabale.api import REFUSALS
from kabale.refusals import RefusalError, or_404
from kabale.throttle import throttle
from learning import replies
from learning.lessons.guided import GUIDED_GAMES
from learning.lessons.one_move import LESSONS
from learning.mining import Find
from learning.services import answering, choosing

router = Router(tags=["puzzles"])


class NextPuzzle(Schema):
    game: str


class PuzzleOut(Schema):
    id: UUID
    game: str
    position: PositionOut
    legal: list[str]
    rating: int
    own: bool
    one_answer: bool


class Answer(Schema):
    move: str


class PlayedOut(Schema):
    moves: list[str]
    turned: list[str]
    outcome: str
    buried: list[str]


class AnswerOut(Schema):
    right: bool
    best: list[str]
    reason: str
    rating: int
    change: int
    line: PlayedOut


@router.post("/puzzles/next", response={200: PuzzleOut, **REFUSALS})
def next_puzzle(request: HttpRequest, body: NextPuzzle) -> dict[str, Any]:
    """The player's open puzzle in this game, or a new one. `rating` is the player's."""
    game = rules_for(body.game).slug
    if game not in offered_games():
        raise RefusalError(404, "not_offered", _("This site does not offer that game."))
    _throttle(request)
    player = ensure_player(request)
    return replies.show_puzzle(choosing.next_puzzle(player, game), answering.rating_of(player))


@router.post("/puzzles/{puzzle_id}/answer", response={200: AnswerOut, **REFUSALS})
def answer_puzzle(request: HttpRequest, puzzle_id: str, body: Answer) -> dict[str, Any]:
    """Whether the move is right, and why. Only the first answer is rated."""
    _throttle(request)
    go, indexes = answering.own_go(current_player(request), puzzle_id), indexes_of(request)
    find = go.puzzle.find
    move = replies.legal_answer(find.position, body.move, indexes)
    shown = replies.show_answer(find, move, indexes, key=str(go.puzzle_id), player=go.player_id)
    change = answering.rate(go, move)
    return shown | {"rating": round(answering.rating_of(go.player).value), "change": change}


@router.get("/guided/{game}", include_in_schema=False)
def get_guided_game(request: HttpRequest, game: str) -> dict[str, Any]:
    return replies.show_guided_game(or_404(GUIDED_GAMES.get(game)), indexes_of(request))


@router.get("/lessons/{slug}", include_in_schema=False)
def get_lesson(request: HttpRequest, slug: str) -> dict[str, Any]:
    return replies.show_lesson(or_404(LESSONS.get(slug)), indexes_of(request))


@router.post("/lessons/{slug}/answer", include_in_schema=False)
def answer_lesson(request: HttpRequest, slug: str, body: Answer) -> dict[str, Any]:
    player, lesson, indexes = _throttle(request), or_404(LESSONS.get(slug)), indexes_of(request)
    move = replies.legal_answer(lesson.position, body.move, indexes)
    shown = replies.show_answer(Find(lesson.position, lesson.right), move, indexes, key=f"lesson:{slug}", player=player)
    return shown | ({"reason": say(lesson.moral, indexes)} if shown["right"] else {})


def _throttle(request: HttpRequest) -> int | None:
    player = current_player(request)
    throttle(request, "puzzle", player_id := player.pk if player else None)
    return player_id
