"""One function decides whether a deal may leave the server, and every way out asks it."""

import ast
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from games import secrecy
from games.engine.catalog import practice_deal
from games.models import Attempt
from games.secrecy import may_show, reveal
from kabale.refusals import RefusalError
from races.services import TIME_LIMIT
from tests.support.playing import Visitor, make_daily
from tests.support.social import Group, known_race_deals

ROOT = Path(secrecy.__file__).parent.parent
SECRETS = {"deal", "cards", "seed", "solution"}


@pytest.fixture(autouse=True)
def _known_deals(db, monkeypatch):
    known_race_deals(monkeypatch)


def stored(attempt):
    return Attempt.objects.get(pk=attempt["id"])


def verdicts(subject, player):
    return may_show(subject), may_show(subject, only_to=player.pk)


def test_an_open_daily_is_shown_only_to_one_who_has_had_their_try():
    daily, ada, bo = make_daily("fan"), Visitor().sign_up("Ada"), Visitor().sign_up("Bo")
    attempt = ada.start("fan")
    assert verdicts(daily, ada.player) == verdicts(stored(attempt), ada.player) == (False, False)
    ada.play(attempt, "resign")
    assert verdicts(daily, ada.player) == verdicts(stored(attempt), ada.player) == (False, True)
    assert verdicts(daily, bo.player) == verdicts(stored(attempt), bo.player) == (False, False)
    with pytest.raises(RefusalError):
        reveal(daily)


@pytest.mark.parametrize(("game", "whole"), [("fan", True), ("calculation", False)])
def test_a_game_without_rivals_keeps_only_its_unseen_cards(game, whole):
    ada = Visitor().sign_up("Ada")
    attempt = ada.start(game, "custom", deal=practice_deal(game, 1).to_json())
    assert verdicts(stored(attempt), ada.player) == (whole, False)
    ada.play(attempt, "resign")
    assert verdicts(stored(attempt), ada.player) == (True, True)


def test_a_race_opens_at_its_time_limit_though_no_sweep_has_ended_its_games():
    group = Group(game="calculation")
    first, _second = group.begin()
    group.host.play(first, "resign")
    assert verdicts(stored(first), stored(first).player) == (False, False)
    replays = [f"{group.path}/replays/{seat}" for (seat,) in group.lines("seat")]
    assert [group.host.get(path).status_code for path in replays] == [409, 409]
    group.let_pass(TIME_LIMIT)
    assert [group.host.get(path).status_code for path in replays] == [200, 200]


def test_every_way_out_shuts_when_the_one_function_says_no(monkeypatch):
    daily, ada = make_daily("fan"), Visitor().sign_up("Ada")
    attempt = ada.play(ada.start("fan"), "resign")["id"]
    closed = make_daily("fan", daily.day - timedelta(days=2))
    Attempt.objects.filter(pk=attempt).update(daily=closed, closes_at=closed.closes_at)
    ada.player.results.update(daily=closed, day=closed.day)
    group = Group(ada, Visitor()).finish()
    seat, board = group.seen_by(ada)["seat"], f"fan/{closed.day}"
    pages = [f"/replays/{attempt}/", f"/replays/{attempt}.json", f"/boards/{board}/deal.json", f"/review/{attempt}/"]
    pages += [f"/api/v1/replays/{attempt}", f"/api/v1/attempts/{attempt}/review"]
    pages += [f"{group.page}replays/{seat}/", f"/api/v1{group.path}/replays/{seat}"]

    def ways_out():
        replies = {page: ada.client.get(page) for page in pages}
        replies["retry"] = ada.post(f"/attempts/{attempt}/retry", {"at": 0})
        replies["archive"] = ada.post("/attempts", {"game": "fan", "mode": "archive", "day": str(closed.day)})
        return {way: reply.status_code < 300 for way, reply in replies.items()} | {
            "daily": "deal" in ada.get(f"/daily/{board}").json(),
            "fair play": closed.seed in ada.client.get(f"/en/fair-play/?day={closed.day}").text,
            "export": bool(ada.get("/me/export").json()["attempts"]),
        }

    assert [way for way, is_open in ways_out().items() if not is_open] == []
    decider = secrecy.may_show
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("may_show") is decider:
            monkeypatch.setattr(module, "may_show", lambda *_, **__: False)
    assert [way for way, is_open in ways_out().items() if is_open] == []


def test_no_new_module_reads_a_stored_deal_without_asking():
    def reads_a_secret(path):
        nodes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Attribute))
        return any(node.attr in SECRETS and ast.unparse(node.value).endswith(("daily", "attempt")) for node in nodes)

    apps = ("accounts", "bulletins", "games", "hosting", "leaderboards", "learning", "pages", "races")
    readers = {
        str(path.relative_to(ROOT)) for app in apps for path in (ROOT / app).rglob("*.py") if reads_a_secret(path)
    }
    dealing = {"games/models.py", *(f"games/services/{name}.py" for name in ("playing", "starting", "stocking"))}
    checking = {"leaderboards/demo.py", "leaderboards/services/rebuilding.py"}
    asking_first = {"games/replies.py", "leaderboards/services/replays.py"}
    assert readers == dealing | checking | asking_first
