"""The engine and the solvers confirm each lesson."""

from collections import Counter

import pytest

from games.engine.catalog import GAMES
from games.engine.parsing import read_sight
from learning.judging.verdicts import choices_in, confirmed, explain, right_moves
from learning.lessons.guided import GUIDED_GAMES
from learning.lessons.one_move import LESSONS
from tests.support.playing import Visitor, refusal


def is_sound(position):
    return read_sight(position.to_json()).position == position


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_short_guided_game_that_the_engine_wins(game):
    played = list(GUIDED_GAMES[game].played())
    assert all(is_sound(before) for _step, before, _after in played)
    assert played[-1][2].won
    assert len(played) <= 10


@pytest.mark.parametrize("slug", LESSONS)
def test_the_solver_finds_a_lessons_answer_and_no_other(slug):
    lesson = LESSONS[slug]
    assert is_sound(lesson.position)
    assert right_moves(lesson.position) == lesson.right
    assert confirmed(lesson.position, lesson.right) is not None
    assert lesson.right in choices_in(lesson.position)
    for move in GAMES[lesson.position.game].legal_moves(lesson.position):
        end = explain(lesson.position, move, lesson.right, {}).line.end(lesson.position)
        assert end.won == (move in lesson.right and not lesson.position.redeals)


def test_every_family_has_a_few_lessons():
    counts = Counter(GAMES[lesson.position.game].family for lesson in LESSONS.values())
    assert all(counts[rules.family] >= 3 for rules in GAMES.values())


def test_a_lesson_is_answered_in_the_players_language_and_stores_nothing(db, django_user_model):
    visitor, path = Visitor(), "/lessons/most-before-a-redeal/answer"
    early = visitor.post(path, {"move": "redeal"}).json()
    assert (early["right"], early["line"]["moves"]) == (False, [])
    assert early["reason"].startswith("more cards could go up before the redeal")
    right = visitor.post(path, {"move": early["best"][0]}, {"X-Language": "da"}).json()
    assert right["right"]
    assert "omlægning" in right["reason"]
    assert refusal(visitor.post(path, {"move": "t1-t2"})) == (422, "illegal")
    assert refusal(visitor.get("/lessons/none")) == refusal(visitor.get("/guided/none")) == (404, "not_found")
    assert not django_user_model.objects.exists()


@pytest.mark.parametrize(
    ("game", "rule"),
    [("trefoil", "stays empty"), ("la-belle-lucie", "stays empty"), ("calculation", "from there it can only go up")],
)
def test_a_guided_game_tells_the_rule_that_none_of_its_moves_can_show(game, rule):
    assert rule in " ".join(str(step.why) for step in GUIDED_GAMES[game].steps)
