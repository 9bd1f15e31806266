from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.catalog import GAMES, practice_deal
from games.engine.moves import piles_of
from games.engine.playthrough import Playthrough
from games.models import Daily
from games.solvers.answers import Level
from games.solvers.catalog import solver_for
from games.solvers.house import house_games
from games.solvers.practice import practice_numbers
from kabale.refusals import too_busy
from learning import mining, replies
from learning.judging import calculation
from learning.judging.verdicts import judge_for, right_moves
from learning.models import Go, Puzzle
from learning.services import choosing, stocking
from learning.tasks import mine_puzzles
from races.services import TIME_LIMIT
from tests.support.accounts import close, member
from tests.support.playing import PASSWORD, Visitor, make_daily, refusal
from tests.support.social import Group, known_race_deals

pytestmark = pytest.mark.django_db


def next_for(visitor, game="fan"):
    response = visitor.post("/puzzles/next", {"game": game})
    assert response.status_code == 200, response.content
    return response.json()


def answer(visitor, puzzle, *, right):
    best = Puzzle.objects.get(pk=puzzle["id"]).find.right
    move = next(move for move in puzzle["legal"] if (move in best) == right)
    response = visitor.post(f"/puzzles/{puzzle['id']}/answer", {"move": move})
    assert response.status_code == 200, response.content
    return response.json()


def solve(visitor, *rights):
    return [answer(visitor, next_for(visitor), right=right)["rating"] for right in rights]


def way_to_lose(deal):
    """Tip's moves up to the first place where a build loses, that build, and the position before it."""
    game = Playthrough.start(deal)
    while judge_for(deal.game).settled(game.position) != game.position or not right_moves(game.position):
        game = game.extended([solver_for(deal.game).tip(game.sight()).move])
    wrong = next(move for move in game.legal_moves() if move not in right_moves(game.position))
    return [*game.standing, wrong, "resign"], game.position.to_json()


def lose_a_practice_deal(visitor):
    number = practice_numbers("fan", Level.HARD)[0]
    log, position = way_to_lose(practice_deal("fan", number))
    visitor.play(visitor.start("fan", "practice", number=number), *log)
    return log[-2], position


@pytest.mark.parametrize("game", GAMES)
def test_a_new_site_has_a_puzzle_at_once_and_it_holds_no_answer(game):
    guest = Visitor()
    puzzle = next_for(guest, game)
    assert puzzle.keys() == {"id", "game", "position", "legal", "rating", "own", "one_answer"}
    assert (puzzle["game"], puzzle["rating"]) == (game, 1200)
    assert next_for(guest, game) == puzzle
    reply = answer(guest, puzzle, right=True)
    assert reply["right"]
    assert set(reply["best"]) < set(puzzle["legal"])
    assert reply["rating"] == 1200 + reply["change"] > 1200
    assert next_for(guest, game)["id"] != puzzle["id"]


def test_only_the_first_answer_is_rated():
    guest = Visitor()
    puzzle = next_for(guest)
    was = Puzzle.objects.get(pk=puzzle["id"]).rating
    first = answer(guest, puzzle, right=False)
    rated = Puzzle.objects.get(pk=puzzle["id"]).rating
    assert (first["right"], first["rating"] < 1200, rated > was) == (False, True, True)
    second = answer(guest, puzzle, right=True)
    assert (second["right"], second["rating"], second["change"]) == (True, first["rating"], 0)
    assert Puzzle.objects.get(pk=puzzle["id"]).rating == rated


def test_what_is_refused_is_not_an_answer(monkeypatch, settings):
    guest = Visitor()
    puzzle = next_for(guest)
    path = f"/puzzles/{puzzle['id']}/answer"
    for move, code in [("f1-t1", "illegal"), ("t99-t1", "illegal"), ("undo", "illegal"), ("turn", "illegal")]:
        assert refusal(guest.post(path, {"move": move})) == (422, code)
    assert refusal(guest.post(path, {"move": "up!"})) == (422, "invalid")
    assert refusal(guest.post("/puzzles/next", {"game": "chess"})) == (422, "invalid")
    assert refusal(guest.post("/puzzles/1/answer", {"move": "t1-t2"})) == (404, "not_found")

    def busy(*_, **__):
        raise too_busy()

    monkeypatch.setattr(replies, "run_solver", busy)
    assert refusal(guest.post(path, {"move": puzzle["legal"][0]})) == (503, "busy")
    assert next_for(guest) == puzzle
    settings.KABALE_GAMES = ["trefoil"]
    assert refusal(guest.post("/puzzles/next", {"game": "fan"})) == (404, "not_offered")


def test_the_next_puzzle_suits_the_player():
    strong, weak = Visitor(), Visitor()
    solve(strong, *[True] * 4)
    solve(weak, *[False] * 4)
    harder, easier = (Puzzle.objects.get(pk=next_for(player)["id"]).rating for player in (strong, weak))
    assert harder > easier + 200


def test_a_bot_does_not_change_a_puzzles_rating():
    bot = member("Robot", is_bot=True)
    puzzle = next_for(bot)
    before = Puzzle.objects.get(pk=puzzle["id"]).strength
    assert answer(bot, puzzle, right=True)["change"] > 0
    assert Puzzle.objects.get(pk=puzzle["id"]).strength == before


@pytest.fixture
def known_seeds(monkeypatch):
    monkeypatch.setattr(stocking.secrets, "token_bytes", bytes)


def test_a_player_who_has_seen_every_puzzle_gets_a_new_one(monkeypatch, known_seeds):
    first = mining.starters("fan")[:1]
    monkeypatch.setattr(mining, "starters", lambda game: first)
    guest = Visitor()
    solve(guest, True, True)
    assert Go.objects.values("puzzle").distinct().count() == 2


def test_the_task_mines_until_the_stock_is_full(settings, known_seeds):
    settings.KABALE_GAMES, counts = ["fan"], []
    for settings.KABALE_PUZZLES in (0, 21, 21, 21):
        mine_puzzles()
        counts.append(Puzzle.objects.count())
    assert counts[:2] == [0, 20]
    assert 20 < counts[2] == counts[3] <= 20 + stocking.PUZZLES_AT_A_TIME


def test_a_guests_rating_is_carried_over():
    guest = Visitor()
    *_, rating = solve(guest, True, False, True)
    waiting = next_for(guest)
    assert next_for(guest.sign_up("Ada")) == waiting
    assert waiting["rating"] == rating


def test_a_guests_answers_join_an_accounts_and_the_accounts_stand():
    ada, guest = member("Ada"), Visitor()
    shared = next_for(guest)
    assert next_for(ada)["id"] == shared["id"]
    own = answer(ada, shared, right=False)["rating"]
    solve(guest, True, True)
    guest.sign_in("Ada")
    goes = list(ada.player.puzzle_goes.order_by("number"))
    assert [(go.number, go.right) for go in goes] == [(1, False), (2, True)]
    assert round(goes[0].rating) == own < next_for(ada)["rating"] == round(goes[1].rating)


def test_a_losing_move_comes_back_once_and_to_its_player_alone():
    ada = Visitor()
    lost_by, position = lose_a_practice_deal(ada)
    puzzle = next_for(ada.sign_up("Ada"))
    assert (puzzle["own"], puzzle["position"]) == (True, position)
    assert not ada.post(f"/puzzles/{puzzle['id']}/answer", {"move": lost_by}).json()["right"]
    assert not next_for(ada)["own"]
    assert not stocking.in_stock("fan").filter(pk=puzzle["id"]).exists()
    assert [record["own"] for record in ada.get("/me/export").json()["puzzles"]] == [True, False]
    ada.submit("/accounts/delete/", password=PASSWORD)
    assert not Puzzle.objects.filter(pk=puzzle["id"]).exists()
    assert not Go.objects.exists()


def test_a_search_that_takes_long_keeps_nobody_waiting(monkeypatch):
    def busy(*_, **__):
        raise too_busy()

    ada = Visitor()
    lose_a_practice_deal(ada)
    with monkeypatch.context() as patch:
        patch.setattr(choosing, "run_solver", busy)
        meanwhile = next_for(ada)
    answer(ada, meanwhile, right=True)
    assert (meanwhile["own"], next_for(ada)["own"]) == (False, True)


@pytest.mark.parametrize("game", ["calculation", "trefoil", "grandfathers-clock"])
def test_a_beginners_losses_give_puzzles_in_the_other_families_too(game, monkeypatch):
    monkeypatch.setattr(calculation, "ORDERS_PLAYED", 3)

    def finds():
        for number in practice_numbers(game, Level.HARD)[:20]:
            deal = practice_deal(game, number)
            for played in house_games(deal)[1:]:
                yield from mining.losing_moves(deal, played.log)

    find = next(finds())
    assert set(find.right) < set(GAMES[game].legal_moves(find.position))
    assert all(piles_of(move)[1] for move in GAMES[game].legal_moves(find.position))


def test_a_daily_gives_no_puzzle_while_it_is_open():
    deal = practice_deal("fan", practice_numbers("fan", Level.HARD)[0])
    daily, ada = make_daily("fan", cards=deal.to_json()), member("Ada")
    log, position = way_to_lose(deal)
    ada.play(ada.start("fan"), *log)
    ada.play(ada.start("fan", "archive", day=str(daily.day)), *log)
    meanwhile = next_for(ada)
    assert not meanwhile["own"]
    answer(ada, meanwhile, right=True)
    close(daily)
    puzzle = next_for(ada)
    assert puzzle["position"] == position

    Daily.objects.update(closes_at=timezone.now() + timedelta(hours=1))  # as when a wrong clock is put right
    assert refusal(ada.post(f"/puzzles/{puzzle['id']}/answer", {"move": log[-2]})) == (404, "not_found")
    assert not next_for(ada)["own"]
    assert position not in [record["position"] for record in ada.get("/me/export").json()["puzzles"]]


def test_a_race_gives_no_puzzle_while_it_runs(monkeypatch):
    known_race_deals(monkeypatch)
    monkeypatch.setattr(mining, "losing_moves", lambda *_: mining.starters("fan")[:1])
    group = Group(game="fan")
    group.host.play(group.begin()[0], "resign")
    meanwhile = next_for(group.host)
    assert not meanwhile["own"]
    answer(group.host, meanwhile, right=True)
    group.let_pass(TIME_LIMIT)
    assert next_for(group.host)["own"]
