"""Puzzles, lessons and the answers to them, as the API gives them."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.messages import InputError
from games.engine.moves import RESIGN, TURN, UNDO, Move, read_entry
from games.engine.position import Position
from games.wording import say
from kabale.refusals import RefusalError
from kabale.solver_pool import TIP, run_solver
from learning.judging.verdicts import choices_in, explain
from learning.lessons.kinds import GuidedGame, Lesson
from learning.mining import Find
from learning.models import Puzzle
from learning.ratings import Rating


def show_puzzle(puzzle: Puzzle, rating: Rating) -> dict[str, Any]:
    find = puzzle.find
    return {
        "id": puzzle.pk,
        "game": puzzle.game,
        "position": find.position.to_json(),
        "legal": GAMES[puzzle.game].legal_moves(find.position),
        "rating": round(rating.value),
        "own": puzzle.owner_id is not None,
        "one_answer": find.right in choices_in(find.position),
    }


def show_lesson(lesson: Lesson, indexes: str) -> dict[str, Any]:
    return {"position": lesson.position.to_json(), "question": say(lesson.question, indexes)}


def show_guided_game(game: GuidedGame, indexes: str) -> dict[str, Any]:
    steps = [
        {
            "move": step.move,
            "why": say(step.why, indexes) if step.why else "",
            "how": say(step.how(before), indexes),
            "position": after.to_json(),
        }
        for step, before, after in game.played()
    ]
    return {"position": game.position.to_json(), "steps": steps}


def legal_answer(position: Position, text: str, indexes: str) -> Move:
    rules, move = GAMES[position.game], read_entry(text)
    if move in (UNDO, RESIGN):
        raise RefusalError(422, "illegal", _("Answer with one of the legal moves."))
    if move not in rules.legal_moves(position):
        try:
            rules.play(position, move, Deal(position.game))
        except InputError as error:
            raise RefusalError(422, "illegal", say(error.message, indexes)) from None
    return move


def show_answer(find: Find, move: Move, indexes: str, *, key: str, player: int | None) -> dict[str, Any]:
    """It may be refused as busy, so ask for it before anything is stored."""
    question, right = (find.position, move, find.right, find.shares), find.right
    why = run_solver(explain, *question, kind=TIP, game=find.position.game, player=player, key=f"{key}:{move}")
    return {
        "right": move in right,
        "best": list(right),
        "reason": say(why.reason, indexes),
        "line": {
            "moves": list(why.line.moves),
            "turned": list(why.line.turned[: why.line.moves.count(TURN)]),
            "outcome": say(why.outcome, indexes),
            "buried": list(why.buried),
        },
    }
