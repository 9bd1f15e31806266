"""A stored game that no longer replays, or cannot be read at all, harms no other."""

from datetime import timedelta

import pytest
from django.db.models import F, Value
from django.db.models.functions import Concat

from games.engine.moves import read_log
from games.engine.playthrough import replay
from games.models import Attempt, Daily
from leaderboards.services.rebuilding import rebuild
from tests.support.boards import account, board_of, close, points, visitor_as
from tests.support.playing import Visitor, make_daily


@pytest.mark.parametrize("entry", ["t1-t1", "nonsense"])
def test_a_log_is_scored_and_shown_as_far_as_it_is_legal(daily, clock, caplog, entry):
    bo, legal = visitor_as(account("Bo")), read_log(daily.solution)[:-3]
    pk = bo.play(bo.start("fan"), *legal)["id"]
    Attempt.objects.update(log=Concat(F("log"), Value(f" {entry} undo")), cards_up=51)
    close(clock, daily)
    assert board_of(daily)["entries"][0]["cards_up"] == replay(daily.deal, legal).score().cards_up
    assert points() == [("Bo", 490 + 240)]
    assert f"Entry {len(legal)} of attempt {pk}" in caplog.text
    assert Attempt.objects.get().entries == [*legal, entry, "undo"]
    assert list(rebuild()) == [f"attempt {pk}: entry {len(legal)} of its log is illegal, which cannot be mended"]
    assert bo.get(f"/replays/{pk}").json()["moves"] == legal
    for page in (f"/replays/{pk}/", f"/boards/fan/{daily.day}/deal.json", f"/review/{pk}/"):
        assert bo.client.get(page).status_code == 200, page
    for route in (f"/attempts/{pk}", f"/attempts/{pk}/review", "/me/export"):
        assert bo.get(route).status_code == 200, route


def test_a_rebuild_scores_a_win_where_its_log_is_last_legal(daily, clock):
    visitor_as(account("Ada")).win(daily)
    close(clock, daily)
    Attempt.objects.update(log="t1-t1")
    assert "cards_up was 52, not 0" in " ".join(rebuild())
    assert (board_of(daily)["won"], len(list(rebuild()))) == (0, 1)


def test_a_row_that_cannot_be_read_stops_no_later_day_and_no_rebuild(daily, clock, caplog):
    broken = Visitor().start("fan")["id"]
    Daily.objects.update(cards={})
    clock.shift(timedelta(days=1))
    later = make_daily("fan")
    visitor_as(account("Ada")).start("fan")
    close(clock, later)
    assert points() == [("Ada", 240)]
    assert f"Skipped attempt {broken}" in caplog.text
    assert [line.split(":")[0] for line in rebuild()] == [f"attempt {broken}", f"daily {daily}"]
