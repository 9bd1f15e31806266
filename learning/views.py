"""The list of lessons and puzzles, and the three pages with a table. Looking at one stores nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player, introduce
from games.engine.catalog import GAMES
from games.services.dailies import offered_games
from games.wording import say
from kabale.refusals import not_found, or_404
from learning.lessons.one_move import LESSONS, lessons_for
from learning.services.answering import answers_of


@require_safe
@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    families: dict[str, dict[str, Any]] = {}
    for game in offered_games():
        lessons = [(slug, say(LESSONS[slug].title)) for slug in lessons_for(game)]
        family = families.setdefault(GAMES[game].family, {"games": [], "lessons": lessons})
        family["games"].append((game, say(GAMES[game].name)))
    player = current_player(request)
    latest = player and answers_of(player).first()
    context = {"families": families.values(), "rating": latest and round(latest.rating)}
    return render(request, "learning/learn.html", context)


@require_safe
def guided(request: HttpRequest, game: str) -> HttpResponse:
    context = _table_of(game)
    return render(request, "learning/guided.html", context | {"first_lesson": lessons_for(game)[0]})


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    """A site shows a family's lessons if it offers any game in it."""
    found = or_404(LESSONS.get(slug))
    game = found.position.game
    relatives = [other for other in offered_games() if GAMES[other].family == GAMES[game].family]
    context = _table_of(game if game in relatives or not relatives else relatives[0])
    course = lessons_for(game)
    later = course[course.index(slug) + 1 :]
    context |= {"game": game, "name": say(GAMES[game].name), "rules": GAMES[game], "heading": say(found.title)}
    return render(request, "learning/lesson.html", context | {"lesson": slug, "next_lesson": next(iter(later), None)})


@require_safe
@never_cache
def puzzles(request: HttpRequest, game: str) -> HttpResponse:
    introduce(request)
    return render(request, "learning/puzzles.html", _table_of(game))


def _table_of(game: str) -> dict[str, Any]:
    """`offered` is the game that the page's links lead to."""
    if game not in offered_games():
        raise not_found()
    name = say(GAMES[game].name)
    return {"game": game, "offered": game, "name": name, "heading": name, "rules": GAMES[game]}
